//! A level that draws itself. Make it in `assets/impostors`.
//!
//! ```ignore
//! #[path = "../assets/impostors/impostors.rs"]
//! mod impostors;
//! use impostors::*;
//!
//! app.add_plugins(ImpostorLevelPlugin);
//! static TOWN: ImpostorLevel = include!("../assets/impostors/town.impostor.rs");
//! commands.spawn(TOWN.level(&assets));
//! ```

use super::{
    impostor::{ImpostorMaterial, ImpostorPlugin, STYLE, SolidPass, define, value_steps},
    impostor_mesh::{ImpostorMeshPlugin, Outfits},
    impostor_near::{NearMeshes, place_near_meshes},
    impostor_pack::{ImpostorPack, float_image},
    impostor_placements::{Bounds, Node, Placement, Placements},
};
use bevy::{
    asset::RenderAssetUsages,
    camera::{
        primitives::{Aabb, Frustum, Sphere},
        visibility::{NoAutoAabb, VisibilitySystems},
    },
    ecs::system::SystemParam,
    gltf::GltfMesh,
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline},
    platform::collections::{HashMap, HashSet},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
};

/// Times the distance at which the switch starts.
const FADE_END: f32 = 1.15;
/// Up to this size on screen, a card takes the leanest shader.
const LEAN_PIXELS: f32 = 8.0;
/// With parallel rays, a camera counts as a telescope from this many times its picture's height away.
const HEIGHTS_BEHIND: f32 = 4000.0;
/// A camera that magnifies more than this is a telescope. It gets only what it looks at, what can cast a shadow there,
/// and what is round it.
const TELESCOPE_ZOOM: f32 = 6.0;
const RADII_BESIDE_PICTURE: f32 = 8.0;
const RADII_ROUND_CAMERA: f32 = 24.0;

pub type ImpostorLevelMaterial = ExtendedMaterial<ImpostorMaterial, LevelInputs>;

#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct LevelInputs {
    #[texture(100, filterable = false)]
    table: Handle<Image>,
    #[texture(101, filterable = false)]
    instances: Handle<Image>,
    /// The viewer and its magnification; then the ends of the switch, and those of the far limit.
    #[uniform(102)]
    vectors: [Vec4; 2],
}

impl MaterialExtension for LevelInputs {
    fn specialize(
        _: &MaterialExtensionPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        define(descriptor, "IMPOSTOR_PACK");
        define(descriptor, "IMPOSTOR_LEVEL");
        Ok(())
    }
}

/// What a level's `NAME.impostor.rs` file holds.
pub struct ImpostorLevel {
    pub pack: ImpostorPack,
    pub placements: &'static [u8],
    /// Their files, by asset. There may be none.
    pub near_meshes: &'static [&'static str],
    /// Of a card.
    pub corners: u16,
}

impl ImpostorLevel {
    pub fn level(&'static self, assets: &AssetServer) -> Level {
        let placements = Placements::new(self.placements);
        let texels = (0..placements.count()).flat_map(|index| {
            let Placement { asset, transform, tint: [red, green, blue], rank, grain, group, .. } =
                placements.get(index);
            let [x, y, z, _] = Mat4::from(transform).transpose().to_cols_array_2d();
            let tint = u32::from_be_bytes([0, red, green, blue]);
            [x, y, z, [tint as f32, (placements.assets[asset].slot | rank << 14) as f32, grain, group as f32]]
        });
        let width = (4 * placements.count() as u32).isqrt().next_power_of_two();
        let extension = LevelInputs {
            table: assets.add(float_image(self.pack.table.iter().copied(), self.pack.table_width)),
            instances: assets.add(float_image(texels, width)),
            vectors: default(),
        };
        let full = self.pack.shared.material(assets);
        let mut lean = full.clone();
        lean.parameters[STYLE].x = 0.0;
        let solids =
            (full.alpha_mode() == AlphaMode::Blend).then(|| ImpostorMaterial { is_solid_pass: true, ..full.clone() });
        let add = |base| assets.add(ImpostorLevelMaterial { base, extension: extension.clone() });
        Level {
            camera: None,
            far_limit: f32::INFINITY,
            cull_margin: 0.0,
            export: self,
            placements,
            materials: [full, lean].into_iter().chain(solids).map(add).collect(),
            near: NearMeshes::new(self, assets),
            hidden: default(),
            values: default(),
            runs: default(),
        }
    }
}

/// All its instances as impostors, and those near the camera as meshes too.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Level {
    /// Whose eyes decide the detail. Without one, it is the first active 3D camera.
    pub camera: Option<Entity>,
    /// Nothing is drawn beyond this distance from it.
    pub far_limit: f32,
    /// How far the hooks move anything, so that it is not left out while it is in view. Set it before the level is drawn.
    pub cull_margin: f32,
    export: &'static ImpostorLevel,
    placements: Placements,
    /// The usual one, the lean one, and that of any solid pass.
    materials: Vec<Handle<ImpostorLevelMaterial>>,
    near: NearMeshes,
    hidden: HashSet<usize>,
    values: HashMap<usize, f32>,
    runs: HashMap<RunKey, Run>,
}

/// The first instance of its layer, its height and number, and its halvings.
type RunKey = [usize; 4];

/// The cards of some cells, as one mesh from back to front.
struct Run {
    entity: Entity,
    mesh: Handle<Mesh>,
    /// Nothing if it must be made again.
    sorted_for: Option<Vec3>,
    is_lean: Option<bool>,
}

/// In the level's own space, but for the frustum.
struct Viewer<'a> {
    place: Vec3,
    /// The pixels that a unit has at a distance of 1.
    magnification: f32,
    far_limit: f32,
    cull_margin: f32,
    telescope: Option<(&'a Frustum, &'a GlobalTransform)>,
}

impl Viewer<'_> {
    fn wants(&self, bounds: Bounds, radius: f32) -> bool {
        let distance = bounds.distance_to(self.place);
        let is_in_sight = |(frustum, to_world): (&Frustum, &GlobalTransform)| {
            let reach = bounds.0.distance(bounds.1) / 2.0 + RADII_BESIDE_PICTURE * radius + self.cull_margin;
            let center = to_world.transform_point(bounds.0.midpoint(bounds.1)).into();
            frustum.intersects_sphere(&Sphere { center, radius: reach * to_world.scale().abs().max_element() }, false)
        };
        distance <= self.far_limit && (distance < RADII_ROUND_CAMERA * radius || self.telescope.is_none_or(is_in_sight))
    }
}

/// It must be no more than `impostorStandIn` works out.
fn halvings_at(pixels: f32) -> usize {
    let octaves = if pixels > 0.0 { (2.35 / pixels).log2() } else { -1.0 };
    (2.0 + octaves * if octaves < 0.0 { 3.5 } else { 2.0 }).clamp(0.0, 30.0) as usize
}

impl Level {
    /// Instances are numbered from 0 to one less than this, by where they stand.
    pub fn instance_count(&self) -> usize {
        self.placements.count()
    }

    pub fn mesh_count(&self) -> usize {
        self.near.count()
    }

    /// The instances whose frames hold a point of the level's own space, or come `within` of it. The nearest is first.
    pub fn find(&self, point: Vec3, within: f32) -> Vec<usize> {
        let mut found = vec![];
        self.placements.walk(|node| {
            let may_hold = node.bounds.distance_to(point) <= within + node.layer.radius;
            for index in node.indices(0).take_while(|_| may_hold && node.height == 0) {
                let Placement { center, radius, .. } = self.placements.get(index);
                found.extend((center.distance(point) <= within + radius).then_some((center.distance(point), index)));
            }
            may_hold
        });
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, index)| index).collect()
    }

    pub fn transform_of(&self, index: usize) -> GlobalTransform {
        self.placements.get(index).transform.into()
    }

    pub fn asset_of(&self, index: usize) -> &'static str {
        self.export.pack.assets[self.placements.get(index).asset].0
    }

    pub fn is_visible(&self, index: usize) -> bool {
        !self.hidden.contains(&index)
    }

    pub fn set_visible(&mut self, index: usize, is_visible: bool) {
        let has_changed = if is_visible { self.hidden.remove(&index) } else { self.hidden.insert(index) };
        if has_changed {
            self.renew(index);
        }
    }

    pub fn value_of(&self, index: usize) -> f32 {
        self.values.get(&index).copied().unwrap_or(0.0)
    }

    /// For the hooks, from 0 to 1.
    pub fn set_value(&mut self, index: usize, value: f32) {
        if self.values.insert(index, value).unwrap_or(0.0) != value {
            self.renew(index);
        }
    }

    fn renew(&mut self, index: usize) {
        for (&[first, height, number, _], run) in &mut self.runs {
            if index.checked_sub(first).is_some_and(|place| place >> (8 + height) == number) {
                run.sorted_for = None;
            }
        }
    }

    /// A corner's texture coordinates are its number, with the hooks' value in 256ths, and its instance's. Its position
    /// serves only to sort the runs.
    fn mesh_of(&self, node: Node, halvings: usize, eye: Vec3) -> Mesh {
        let middle = node.bounds.0.midpoint(node.bounds.1);
        let shown = node.indices(halvings).filter(|index| self.is_visible(*index));
        let mut cards: Vec<_> = shown.map(|index| (self.placements.get(index).center, index)).collect();
        // The squared distance less that of the middle, which keeps its precision for a far eye.
        let nearness = |center: Vec3| (center - middle).dot(2.0 * (eye - middle) - (center - middle));
        cards.sort_by(|a, b| nearness(a.0).total_cmp(&nearness(b.0)));
        let corners = self.export.corners;
        let vertices = cards.iter().flat_map(|&(center, index)| {
            let value = value_steps(self.value_of(index), 255) as f32 / 256.0;
            (0..corners).map(move |corner| (center, vec2(f32::from(corner) + value, index as f32)))
        });
        // A last vertex and triangle keep a mesh of no cards valid.
        let (positions, uvs): (Vec<_>, Vec<_>) = vertices.chain([(middle, Vec2::ZERO)]).unzip();
        let fan = |first: u16| (2..corners).flat_map(move |corner| [first, first + corner - 1, first + corner]);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
            .with_inserted_indices(Indices::U16(
                (0..cards.len() as u16).flat_map(|card| fan(card * corners)).chain([0; 3]).collect(),
            ))
    }

    fn choose_runs(&mut self, level: Entity, viewer: &Viewer, commands: &mut Commands, meshes: &mut Assets<Mesh>) {
        let (mut unused, mut kept) = (std::mem::take(&mut self.runs), HashMap::default());
        self.placements.walk(|node| {
            let (layer, distance) = (node.layer, node.bounds.distance_to(viewer.place));
            let pixel = distance / viewer.magnification;
            let halvings = halvings_at(layer.grain / pixel);
            if !viewer.wants(node.bounds, layer.radius) || node.height > halvings + 1 {
                return viewer.wants(node.bounds, layer.radius);
            }
            let key = [layer.first, node.height, node.number, halvings];
            let mut run = unused.remove(&key).unwrap_or_else(|| {
                // A card that stands for others is wider than itself.
                let margin = layer.radius * 6.0 * (0.5 * halvings as f32).exp2() + viewer.cull_margin;
                let (mesh, bounds) =
                    (meshes.reserve_handle(), Aabb::from_min_max(node.bounds.0 - margin, node.bounds.1 + margin));
                let entity = commands.spawn((Mesh3d(mesh.clone()), bounds, NoAutoAabb, ChildOf(level))).id();
                Run { entity, mesh, sorted_for: None, is_lean: None }
            });
            // The order for one eye is right for another near it.
            if run.sorted_for.is_none_or(|eye| eye.distance(viewer.place) > 0.25 * distance + 2.0 * layer.radius) {
                run.sorted_for = Some(viewer.place);
                meshes.insert(&run.mesh, self.mesh_of(node, halvings, viewer.place)).expect("the run holds its handle");
            }
            let is_lean = 2.0 * layer.radius <= LEAN_PIXELS * pixel;
            if run.is_lean.replace(is_lean) != Some(is_lean) {
                let solids = SolidPass(self.materials.get(2).filter(|_| !is_lean).cloned());
                commands
                    .entity(run.entity)
                    .insert((MeshMaterial3d(self.materials[usize::from(is_lean)].clone()), solids));
            }
            kept.insert(key, run);
            false
        });
        unused.values().for_each(|run| commands.entity(run.entity).despawn());
        self.runs = kept;
    }

    /// A mesh stays whole until its impostor is.
    fn near_instances(&self, viewer: &Viewer) -> HashMap<usize, (Placement, f32)> {
        let assets = &self.placements.assets;
        let end = 2.0 * FADE_END * viewer.magnification;
        let least_pixels = assets.iter().map(|asset| asset.switch_pixels).fold(f32::INFINITY, f32::min);
        let mut near = HashMap::default();
        self.placements.walk(|node| {
            let radius = node.layer.radius;
            let may_hold = node.bounds.distance_to(viewer.place) < radius * end / least_pixels
                && viewer.wants(node.bounds, radius);
            for index in node.indices(0).take_while(|_| may_hold && node.height == 0) {
                let each = self.placements.get(index);
                let reach =
                    each.transform.y_axis.length() * assets[each.asset].radius * end / assets[each.asset].switch_pixels;
                if each.center.distance(viewer.place) < reach
                    && self.is_visible(index)
                    && viewer.wants(Bounds(each.center, each.center), radius)
                {
                    near.insert(index, (each, self.value_of(index)));
                }
            }
            may_hold
        });
        near
    }
}

/// What a level reads and adds to.
#[derive(SystemParam)]
pub struct Stores<'w> {
    pub server: Res<'w, AssetServer>,
    pub files: Res<'w, Assets<Gltf>>,
    pub file_meshes: Res<'w, Assets<GltfMesh>>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub outfits: Outfits<'w>,
    cards: ResMut<'w, Assets<ImpostorLevelMaterial>>,
}

fn update_levels(
    mut commands: Commands,
    mut stores: Stores,
    mut levels: Query<(Entity, &mut Level, &GlobalTransform)>,
    cameras: Query<(&Camera, &GlobalTransform, &Frustum), With<Camera3d>>,
) {
    for (entity, mut level, to_world) in &mut levels {
        let first = cameras.iter().filter(|(camera, ..)| camera.is_active).min_by_key(|(camera, ..)| camera.order);
        let Some((camera, eyes, frustum)) = level.camera.and_then(|own| cameras.get(own).ok()).or(first) else {
            continue;
        };
        let Some(viewport) = camera.physical_viewport_size() else { continue };
        let (zoom, is_parallel) = (camera.clip_from_view().y_axis.y, camera.clip_from_view().w_axis.w == 1.0);
        let behind = if is_parallel { 2.0 * HEIGHTS_BEHIND / zoom } else { 0.0 };
        let place = eyes.translation() + eyes.back() * behind;
        let magnification = viewport.y as f32 * zoom * if is_parallel { behind } else { 1.0 } / 2.0;
        let (size, limit) = (to_world.scale().abs().max_element(), level.far_limit.min(1e30));
        let viewer = Viewer {
            place: to_world.affine().inverse().transform_point3(place),
            magnification,
            far_limit: (behind + limit) / size,
            cull_margin: level.cull_margin / size,
            telescope: (is_parallel || zoom > TELESCOPE_ZOOM).then_some((frustum, to_world)),
        };
        level.choose_runs(entity, &viewer, &mut commands, &mut stores.meshes);

        let mut switch = vec2(-2.0, -1.0);
        if level.near.is_ready(&stores.server) {
            let near = level.near_instances(&viewer);
            level.near.show_only(near, viewer.cull_margin, entity, &mut commands, &mut stores);
            let reaches = level.placements.assets.iter().map(|asset| 2.0 * asset.radius / asset.switch_pixels);
            switch = vec2(1.0, FADE_END) * reaches.fold(0.0, f32::max) * magnification;
        }
        let vectors =
            [place.extend(magnification * size), vec4(switch.x, switch.y, behind + 0.9 * limit, behind + limit)];
        for handle in &level.materials {
            if let Some(material) = stores.cards.get(handle).filter(|material| material.extension.vectors != vectors) {
                let changed = ImpostorLevelMaterial {
                    extension: LevelInputs { vectors, ..material.extension.clone() },
                    ..material.clone()
                };
                stores.cards.insert(handle, changed).expect("the level holds its handle");
            }
        }
    }
}

pub struct ImpostorLevelPlugin;

impl Plugin for ImpostorLevelPlugin {
    fn build(&self, app: &mut App) {
        let placing = place_near_meshes.after(TransformSystems::Propagate).before(VisibilitySystems::CheckVisibility);
        app.add_plugins((ImpostorPlugin::<ImpostorLevelMaterial>::default(), ImpostorMeshPlugin))
            .add_systems(Update, update_levels)
            .add_systems(PostUpdate, placing);
    }
}
