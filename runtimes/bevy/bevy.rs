//! Impostors for Bevy 0.19 and 0.20. Export into `assets/impostors`, and copy this file into your crate.
//!
//! ```ignore
//! app.add_plugins(ImpostorPlugin::<ImpostorMaterial>::default());
//! let oak: ImpostorExport = include!("../assets/impostors/oak.impostor.rs");
//! commands.spawn((oak.bundle(&assets), oak.visibility_range(1080.0, fov), transform));
//! commands.insert_resource(ImpostorWeather { wind: vec2(1.0, 0.0), ..default() });
//! ```

use bevy::{
    asset::{AssetEventSystems, AssetLoader},
    camera::{
        primitives::Aabb,
        visibility::{NoAutoAabb, RenderLayers, VisibilityRange},
    },
    image::{ImageLoaderSettings, ImageSampler},
    light::NotShadowCaster,
    mesh::{MeshTag, MeshVertexBufferLayoutRef},
    pbr::{ExtendedMaterial, MaterialExtension, MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::{
        batching::NoAutomaticBatching,
        render_resource::{AsBindGroup, ColorWrites, RenderPipelineDescriptor, SpecializedMeshPipelineError},
        view::NoIndirectDrawing,
    },
    shader::{ShaderLoader, ShaderRef},
};
use std::{hash::Hash, marker::PhantomData};

pub const FOLDER: &str = "impostors";

/// Places in `parameters`. The shader's `ImpostorParameters` lists them all.
pub const FRAME: usize = @@frame@@;
pub const MAPS: usize = @@maps@@;
pub const STYLE: usize = @@style@@;
const EFFECT_VECTORS: [usize; 3] = [@@effectVectors@@];
const PARAMETERS: usize = @@count@@;

/// Bevy 0.20 took WESL in place of its own dialect of WGSL, and dropped GLSL with it.
pub fn shader_among(wgsl: &'static str, wesl: &'static str) -> ShaderRef {
    let has_dialect = ShaderLoader.extensions().contains(&"frag");
    if has_dialect { wgsl } else { wesl }.into()
}

fn shader() -> ShaderRef {
    shader_among("impostors/@@wgsl@@", "impostors/@@wesl@@")
}

/// Sets a condition of the shader, in both stages.
pub fn define(descriptor: &mut RenderPipelineDescriptor, flag: &'static str) {
    descriptor.vertex.shader_defs.push(flag.into());
    if let Some(fragment) = &mut descriptor.fragment {
        fragment.shader_defs.push(flag.into());
    }
}

/// What all impostors and their near meshes follow. Change it at any time.
#[derive(Resource, Clone, Copy, Default)]
pub struct ImpostorWeather {
    /// Where it blows to, in the world's x and z. A length of 1 is a fresh breeze.
    pub wind: Vec2,
    /// For the hooks, which know it as `custom`.
    pub custom: Vec4,
}

/// A material that holds the two vectors of the weather.
pub trait Weathered: Material<Data: Eq + Hash + Clone> {
    fn weather(&self) -> [Vec4; 2];
    fn set_weather(&mut self, vectors: [Vec4; 2]);
}

/// In `PostUpdate`, it hands the weather to the materials.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WeatherSystems;

pub fn add_weathered_material<M: Weathered>(app: &mut App) {
    app.add_plugins(MaterialPlugin::<M>::default()).init_resource::<ImpostorWeather>();
    app.add_systems(PostUpdate, spread_weather::<M>.in_set(WeatherSystems).before(AssetEventSystems));
}

fn spread_weather<M: Weathered>(weather: Res<ImpostorWeather>, mut materials: ResMut<Assets<M>>) {
    let vectors = [vec4(weather.wind.x, weather.wind.y, 0.0, 0.0), weather.custom];
    let stale = materials.iter().filter(|(_, material)| material.weather() != vectors);
    for (id, mut material) in stale.map(|(id, material)| (id, material.clone())).collect::<Vec<_>>() {
        material.set_weather(vectors);
        materials.insert(id, material).expect("it was just listed");
    }
}

/// Put it on a near mesh, or on the root of its scene, and `ImpostorMeshPlugin` gives that wind and the hooks.
#[derive(Component, Clone, Copy)]
pub struct NearMesh {
    /// The asset's frame, sway and foliage.
    pub vectors: [Vec4; 3],
    /// For the hooks, from 0 to 1.
    pub value: f32,
    pub tint: Color,
    /// How far the hooks move it, in the model's units, so that it is not left out while it is in view.
    pub cull_margin: f32,
}

impl NearMesh {
    /// From an export's parameters, or from a row of a pack's table.
    pub fn new(parameters: &[[f32; 4]]) -> Self {
        let vectors = EFFECT_VECTORS.map(|place| Vec4::from_array(parameters[place]));
        Self { vectors, value: 0.0, tint: Color::WHITE, cull_margin: 0.0 }
    }
}

/// The hooks' value as a whole number from 0 to `most`.
pub fn value_steps(value: f32, most: u32) -> u32 {
    (value.clamp(0.0, 1.0) * most as f32).round() as u32
}

pub fn tag_of(bits: u32) -> MeshTag {
    let mut tag = MeshTag::default();
    *tag = bits;
    tag
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
#[bind_group_data(ImpostorConstants)]
pub struct ImpostorMaterial {
    #[uniform(0)]
    pub parameters: [Vec4; PARAMETERS],
    /// The share of the light behind it that a fully translucent texel passes on.
    #[uniform(0)]
    pub translucency_strength: f32,
    #[texture(1)]
    #[sampler(2)]
    pub diffuse: Handle<Image>,
    #[texture(3)]
    pub normal: Option<Handle<Image>>,
    #[texture(4)]
    pub depth: Option<Handle<Image>>,
    #[texture(5)]
    pub frames: Handle<Image>,
    #[texture(6)]
    pub orm: Option<Handle<Image>>,
    #[texture(7)]
    pub emissive: Option<Handle<Image>>,
    #[texture(8)]
    pub translucency: Option<Handle<Image>>,
    /// The plugin copies these two from `ImpostorWeather`.
    #[uniform(98)]
    pub wind: Vec4,
    #[uniform(99)]
    pub custom: Vec4,
    /// It then draws no colour, and only the depth of what is solid.
    pub is_solid_pass: bool,
}

impl Weathered for ImpostorMaterial {
    fn weather(&self) -> [Vec4; 2] {
        [self.wind, self.custom]
    }

    fn set_weather(&mut self, vectors: [Vec4; 2]) {
        [self.wind, self.custom] = vectors;
    }
}

impl<E: MaterialExtension> Weathered for ExtendedMaterial<ImpostorMaterial, E>
where
    Self: Material<Data: Eq + Hash + Clone>,
{
    fn weather(&self) -> [Vec4; 2] {
        self.base.weather()
    }

    fn set_weather(&mut self, vectors: [Vec4; 2]) {
        self.base.set_weather(vectors);
    }
}

/// What is compiled into the shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImpostorConstants {
    mode: usize,
    alpha: usize,
    flags: [bool; 4],
}

impl From<&ImpostorMaterial> for ImpostorConstants {
    fn from(material: &ImpostorMaterial) -> Self {
        let (style, maps) = (material.parameters[STYLE].min(Vec4::splat(3.0)), material.parameters[MAPS]);
        let flags = [maps.y > 0.0, maps.z > 0.0, maps.w > 0.0, material.is_solid_pass];
        Self { mode: style.x as usize, alpha: style.w as usize, flags }
    }
}

impl Material for ImpostorMaterial {
    fn vertex_shader() -> ShaderRef {
        shader()
    }

    fn fragment_shader() -> ShaderRef {
        shader()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        shader()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        shader()
    }

    // None is `Opaque`, since the shadow pass would then have no fragment stage.
    fn alpha_mode(&self) -> AlphaMode {
        match self.parameters[STYLE].w as u8 {
            1 => AlphaMode::AlphaToCoverage,
            3 if !self.is_solid_pass => AlphaMode::Blend,
            _ => AlphaMode::Mask(0.5),
        }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let ImpostorConstants { mode, alpha, flags } = key.bind_group_data;
        descriptor.primitive.cull_mode = None;
        define(descriptor, ["IMPOSTOR_MODE_0", "IMPOSTOR_MODE_1", "IMPOSTOR_MODE_2", "IMPOSTOR_MODE_3"][mode]);
        define(descriptor, ["IMPOSTOR_ALPHA_0", "IMPOSTOR_ALPHA_1", "IMPOSTOR_ALPHA_2", "IMPOSTOR_ALPHA_3"][alpha]);
        let names = ["IMPOSTOR_ORM", "IMPOSTOR_EMISSIVE", "IMPOSTOR_TRANSLUCENCY", "IMPOSTOR_SOLIDS"];
        for (name, _) in names.into_iter().zip(flags).filter(|&(_, holds)| holds) {
            define(descriptor, name);
        }
        let is_prepass = descriptor.vertex.shader_defs.contains(&"PREPASS_PIPELINE".into());
        if let ([.., true], false, Some(fragment)) = (flags, is_prepass, &mut descriptor.fragment) {
            fragment.targets.iter_mut().flatten().for_each(|target| target.write_mask = ColorWrites::empty());
        }
        Ok(())
    }
}

/// The material of a blended impostor's second pass, if it has one.
#[derive(Component, Clone)]
pub struct SolidPass<M: Material>(pub Option<Handle<M>>);

/// The child that draws that pass.
#[derive(Component)]
struct SolidPassChild(Entity);

/// Marks a card whose mesh is also that of other instances.
#[derive(Component, Clone, Copy)]
pub struct SharedCard;

/// Adds the material. It also gives each blended impostor a child that writes the depth of what is solid, for fog,
/// water and post effects.
pub struct ImpostorPlugin<M>(PhantomData<M>);

impl<M> Default for ImpostorPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: Weathered> Plugin for ImpostorPlugin<M> {
    fn build(&self, app: &mut App) {
        add_weathered_material::<M>(app);
        let following = (follow::<M, MeshTag>, follow::<M, VisibilityRange>, follow::<M, RenderLayers>);
        app.add_systems(PreUpdate, (add_solid_passes::<M>, following, keep_order::<M>).chain());
    }
}

type Card<'a, M> = (Entity, &'a SolidPass<M>, &'a Mesh3d, &'a Aabb, Option<&'a SolidPassChild>);

fn add_solid_passes<M: Material>(mut commands: Commands, cards: Query<Card<M>, Changed<SolidPass<M>>>) {
    for (card, SolidPass(material), mesh, bounds, earlier) in &cards {
        if let Some(SolidPassChild(child)) = earlier {
            commands.entity(*child).try_despawn();
            commands.entity(card).remove::<SolidPassChild>();
        }
        let Some(material) = material else { continue };
        let pass = (mesh.clone(), MeshMaterial3d(material.clone()), *bounds, NoAutoAabb, NotShadowCaster);
        let child = commands.spawn((pass, ChildOf(card))).id();
        commands.entity(card).insert(SolidPassChild(child));
    }
}

type BlendedBatch<M> = (With<SharedCard>, With<SolidPass<M>>, With<SolidPassChild>, Without<NoAutomaticBatching>);

/// Bevy sorts blended cards, but an indirect draw takes a batch's instances in the order that the GPU culled them.
/// That changes from frame to frame, and foliage would flicker.
fn keep_order<M: Material>(
    mut commands: Commands,
    indirect_cameras: Query<(), (With<Camera3d>, Without<NoIndirectDrawing>)>,
    cards: Query<Entity, BlendedBatch<M>>,
) {
    if indirect_cameras.is_empty() {
        return;
    }
    for card in &cards {
        commands.entity(card).try_insert(NoAutomaticBatching);
    }
}

type Renewed<M, C> = (With<SolidPass<M>>, Or<(Changed<C>, Changed<SolidPassChild>)>);

fn follow<M: Material, C: Component + Clone>(
    mut commands: Commands,
    mut removals: RemovedComponents<C>,
    lacking: Query<&SolidPassChild, Without<C>>,
    cards: Query<(&SolidPassChild, &C), Renewed<M, C>>,
) {
    for SolidPassChild(child) in removals.read().filter_map(|card| lacking.get(card).ok()) {
        commands.entity(*child).try_remove::<C>();
    }
    for (SolidPassChild(child), component) in &cards {
        commands.entity(*child).try_insert(component.clone());
    }
}

/// What a `NAME.impostor.rs` file holds. Texts are the names of files.
pub struct ImpostorExport {
    pub parameters: [[f32; 4]; PARAMETERS],
    pub diffuse: &'static str,
    pub normal: Option<&'static str>,
    pub depth: Option<&'static str>,
    pub frames: &'static str,
    pub orm: Option<&'static str>,
    pub emissive: Option<&'static str>,
    pub translucency: Option<&'static str>,
    pub card: &'static str,
    /// Of a sphere round the frame's centre that holds the card at any angle.
    pub bounds_radius: f32,
    /// The size on screen that the impostor was made for.
    pub switch_pixels: f32,
}

impl ImpostorExport {
    /// Clone it for each instance, so that they share a material. Blended instances are drawn together only if all
    /// cameras have `NoIndirectDrawing`.
    pub fn bundle(&self, assets: &AssetServer) -> impl Bundle + Clone + use<> {
        self.bundle_with(assets, |material| material)
    }

    /// The same, with each of its materials changed or wrapped by `adapt`.
    pub fn bundle_with<M: Material, F: Fn(ImpostorMaterial) -> M>(
        &self,
        assets: &AssetServer,
        adapt: F,
    ) -> (Mesh3d, Aabb, NoAutoAabb, MeshMaterial3d<M>, SolidPass<M>, SharedCard) {
        let material = self.material(assets);
        let blends = material.alpha_mode() == AlphaMode::Blend;
        let solids = blends.then(|| assets.add(adapt(ImpostorMaterial { is_solid_pass: true, ..material.clone() })));
        let (mesh, bounds, keeps_bounds) = self.card(assets);
        (mesh, bounds, keeps_bounds, MeshMaterial3d(assets.add(adapt(material))), SolidPass(solids), SharedCard)
    }

    pub fn material(&self, assets: &AssetServer) -> ImpostorMaterial {
        let load = |file: &str, is_srgb: bool| {
            let configure = move |settings: &mut ImageLoaderSettings| {
                settings.is_srgb = is_srgb;
                settings.sampler = ImageSampler::linear();
            };
            assets.load_builder().with_settings(configure).load::<Image>(format!("{FOLDER}/{file}"))
        };
        let linear = |file: Option<&str>| file.map(|file| load(file, false));
        ImpostorMaterial {
            parameters: self.parameters.map(Vec4::from_array),
            translucency_strength: 0.5,
            diffuse: load(self.diffuse, true),
            normal: linear(self.normal),
            depth: linear(self.depth),
            frames: load(self.frames, false),
            orm: linear(self.orm),
            emissive: self.emissive.map(|file| load(file, true)),
            translucency: linear(self.translucency),
            wind: Vec4::ZERO,
            custom: Vec4::ZERO,
            is_solid_pass: false,
        }
    }

    /// With bounds that hold it at any angle.
    pub fn card(&self, assets: &AssetServer) -> (Mesh3d, Aabb, NoAutoAabb) {
        let card = GltfAssetLabel::Primitive { mesh: 0, primitive: 0 }.from_asset(format!("{FOLDER}/{}", self.card));
        let (center, reach) = (Vec3::from_slice(&self.parameters[FRAME]), Vec3::splat(self.bounds_radius));
        (Mesh3d(assets.load(card)), Aabb::from_min_max(center - reach, center + reach), NoAutoAabb)
    }

    /// Gives an instance a value for the hooks, from 0 to 1.
    pub fn tag(&self, value: f32) -> MeshTag {
        tag_of(value_steps(value, 255))
    }

    pub fn near_mesh(&self) -> NearMesh {
        NearMesh::new(&self.parameters)
    }

    /// For an instance of scale 1. Give the real mesh this `start_margin` as its `end_margin`.
    pub fn visibility_range(&self, viewport_height: f32, vertical_fov: f32) -> VisibilityRange {
        let start = self.parameters[FRAME][3] * viewport_height / (self.switch_pixels * (vertical_fov / 2.0).tan());
        VisibilityRange { start_margin: start..1.15 * start, end_margin: 1e9..2e9, use_aabb: false }
    }
}
