//! Wind and the hooks for near meshes. Copy this file into your crate, beside `impostor.rs`.
//!
//! ```ignore
//! app.add_plugins(ImpostorMeshPlugin);
//! commands.spawn((WorldAssetRoot(assets.load("impostors/oak.near.glb#Scene0")), OAK.near_mesh(), transform));
//! ```

use super::impostor::{
    NearMesh, WeatherSystems, Weathered, add_weathered_material, define, shader_among, tag_of, value_steps,
};
use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    ecs::system::SystemParam,
    math::Affine3A,
    mesh::{MeshTag, MeshVertexBufferLayoutRef},
    pbr::{ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
};

/// A near mesh's bounds hold its sway up to a wind of this length.
const STRONGEST_WIND: f32 = 4.0;

pub type NearMaterial = ExtendedMaterial<StandardMaterial, NearInputs>;

#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct NearInputs {
    #[uniform(98)]
    wind: Vec4,
    #[uniform(99)]
    custom: Vec4,
    #[uniform(100)]
    vectors: [Vec4; 3],
    #[uniform(100)]
    to_model: Mat4,
    #[uniform(100)]
    from_model: Mat4,
}

fn shader() -> ShaderRef {
    shader_among("impostors/@@wgsl@@", "impostors/@@wesl@@")
}

impl MaterialExtension for NearInputs {
    fn vertex_shader() -> ShaderRef {
        shader()
    }

    fn fragment_shader() -> ShaderRef {
        shader()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        shader()
    }

    fn deferred_vertex_shader() -> ShaderRef {
        shader()
    }

    fn deferred_fragment_shader() -> ShaderRef {
        shader()
    }

    fn specialize(
        _: &MaterialExtensionPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        for (own, in_prepass) in
            [("IMPOSTOR_SHADES", "DEFERRED_PREPASS"), ("IMPOSTOR_TURNS", "NORMAL_PREPASS_OR_DEFERRED_PREPASS")]
        {
            let is_set = |flag: &'static str| descriptor.vertex.shader_defs.contains(&flag.into());
            if !is_set("PREPASS_PIPELINE") || is_set(in_prepass) {
                define(descriptor, own);
            }
        }
        Ok(())
    }
}

impl Weathered for NearMaterial {
    fn weather(&self) -> [Vec4; 2] {
        [self.extension.wind, self.extension.custom]
    }

    fn set_weather(&mut self, vectors: [Vec4; 2]) {
        [self.extension.wind, self.extension.custom] = vectors;
    }
}

/// By their source, and the bits of their vectors and transform. It does not keep them alive.
#[derive(Resource, Default)]
struct MadeMaterials(HashMap<(AssetId<StandardMaterial>, Vec<u32>), AssetId<NearMaterial>>);

/// What a part of a near mesh has in place of its `StandardMaterial`.
pub type Outfit = (MeshMaterial3d<NearMaterial>, MeshTag, Aabb, NoAutoAabb);

/// Makes each material once, so that like parts are drawn together.
#[derive(SystemParam)]
pub struct Outfits<'w> {
    sources: Res<'w, Assets<StandardMaterial>>,
    materials: ResMut<'w, Assets<NearMaterial>>,
    made: ResMut<'w, MadeMaterials>,
}

impl Outfits<'_> {
    /// Nothing until the source has loaded.
    pub fn get(&mut self, source: AssetId<StandardMaterial>, near: &NearMesh, to_model: Affine3A) -> Option<Outfit> {
        let numbers = near.vectors.iter().flat_map(Vec4::to_array).chain(to_model.to_cols_array());
        let key = (source, numbers.map(f32::to_bits).collect());
        let from_model = to_model.inverse();
        let material = match self.made.0.get(&key).and_then(|id| self.materials.get_strong_handle(*id)) {
            Some(material) => material,
            None => {
                let (vectors, to_model, from_model) = (near.vectors, to_model.into(), from_model.into());
                let extension = NearInputs { wind: Vec4::ZERO, custom: Vec4::ZERO, vectors, to_model, from_model };
                self.materials.add(NearMaterial { base: self.sources.get(source)?.clone(), extension })
            }
        };
        self.made.0.insert(key, material.id());

        let [frame, sway, _] = near.vectors;
        let reach = frame.w + STRONGEST_WIND * sway.y * sway.z + near.cull_margin;
        let center = from_model.transform_point3a(frame.truncate().into());
        let bounds = Aabb { center, half_extents: from_model.matrix3.abs() * Vec3A::splat(reach) };
        let [red, green, blue] = near.tint.to_srgba().to_u8_array_no_alpha().map(|byte| 255 - byte);
        let tag = tag_of(value_steps(near.value, 255) | u32::from_le_bytes([0, red, green, blue]));
        Some((MeshMaterial3d(material), tag, bounds, NoAutoAabb))
    }
}

/// The material that a part came with.
#[derive(Component)]
struct SourceMaterial(Handle<StandardMaterial>);

type Standard = MeshMaterial3d<StandardMaterial>;
type Arrived = (With<Standard>, Or<(Changed<Standard>, Changed<ChildOf>)>);
type Link<'a> = (&'a Transform, Option<&'a ChildOf>, Option<&'a NearMesh>);

/// The near mesh that an entity is a part of, and its transform within that.
fn model_of<'a>(mut entity: Entity, links: &'a Query<Link>) -> Option<(&'a NearMesh, Affine3A)> {
    let mut to_model = Affine3A::IDENTITY;
    loop {
        let (transform, parent, near) = links.get(entity).ok()?;
        if let Some(near) = near {
            return Some((near, to_model));
        }
        (entity, to_model) = (parent?.parent(), transform.compute_affine() * to_model);
    }
}

/// The parts that may need another outfit.
#[derive(SystemParam)]
struct Candidates<'w, 's> {
    arrived: Query<'w, 's, Entity, Arrived>,
    changed: Query<'w, 's, Entity, Changed<NearMesh>>,
    children: Query<'w, 's, &'static Children>,
}

fn dress_near_meshes(
    mut commands: Commands,
    mut outfits: Outfits,
    mut waiting: Local<Vec<Entity>>,
    Candidates { arrived, changed, children }: Candidates,
    links: Query<Link>,
    parts: Query<(Option<&Standard>, Option<&SourceMaterial>)>,
) {
    waiting.extend(arrived.iter().chain(&changed));
    waiting.extend(changed.iter().flat_map(|model| children.iter_descendants(model)));
    waiting.retain(|&part| {
        let source = match parts.get(part) {
            Ok((Some(MeshMaterial3d(source)), _) | (_, Some(SourceMaterial(source)))) => source,
            _ => return false,
        };
        let Some((near, to_model)) = model_of(part, &links) else { return false };
        let Some(outfit) = outfits.get(source.id(), near, to_model) else { return true };
        commands.entity(part).try_remove::<Standard>().try_insert((outfit, SourceMaterial(source.clone())));
        false
    });
}

/// Gives wind and the hooks to every mesh at or below a `NearMesh`. A level's plugin includes it.
pub struct ImpostorMeshPlugin;

impl Plugin for ImpostorMeshPlugin {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<MadeMaterials>() {
            add_weathered_material::<NearMaterial>(app.init_resource::<MadeMaterials>());
            let dressing = dress_near_meshes.before(WeatherSystems);
            app.add_systems(PostUpdate, dressing.before(TransformSystems::Propagate));
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}
