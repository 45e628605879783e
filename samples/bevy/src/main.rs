//! A forest of impostors, with meshes near the camera. `scripts/sample bevy` exports its tree first.
//! It saves `forest.png`, or with `--features window` shows it.

#[cfg(not(feature = "window"))]
mod headless;
#[path = "../assets/impostors/impostor.rs"]
mod impostor;

use bevy::{
    camera::visibility::VisibilityRange, core_pipeline::tonemapping::Tonemapping, gltf::GltfMesh,
    light::CascadeShadowConfigBuilder, prelude::*,
};
use impostor::{FRAME, ImpostorExport, ImpostorMaterial, ImpostorPlugin};

const TREE: ImpostorExport = include!("../assets/impostors/tree.impostor.rs");
const SPACING: f32 = 1.9 * TREE.parameters[FRAME][3];
const SCREEN: UVec2 = UVec2::new(960, 540);
const SIDE: i32 = 40; // Trees.

#[derive(Resource)]
struct NearTree(Handle<Gltf>);

/// From 0 to 1, and always the same for one cell.
fn scatter(cell: i32, salt: f32) -> f32 {
    (cell as f32 * 12.9898 + salt).sin().mul_add(43758.5, 5e4).fract()
}

fn plant(
    mut commands: Commands,
    assets: Res<AssetServer>,
    tree: Res<NearTree>,
    files: Res<Assets<Gltf>>,
    meshes: Res<Assets<GltfMesh>>,
) {
    let Some(file) = files.get(&tree.0) else { return };
    commands.remove_resource::<NearTree>();
    let primitives = file.meshes.iter().filter_map(|mesh| meshes.get(mesh)).flat_map(|mesh| &mesh.primitives);
    let parts: Vec<_> = primitives
        .filter_map(|part| {
            let material = assets.load::<StandardMaterial>(format!("{}/std", part.material.as_ref()?.path()?));
            Some((Mesh3d(part.mesh.clone()), MeshMaterial3d(material)))
        })
        .collect();

    let impostor = TREE.bundle(&assets);
    let far = TREE.visibility_range(SCREEN.y as f32, PerspectiveProjection::default().fov);
    let near = VisibilityRange { start_margin: 0.0..0.0, end_margin: far.start_margin.clone(), use_aabb: false };
    for cell in 0..SIDE * SIDE {
        let place = vec3((cell % SIDE - SIDE / 2) as f32, 0.0, -(cell / SIDE) as f32);
        let jitter = vec3(scatter(cell, 0.0), 0.0, scatter(cell, 1.0));
        let transform = Transform::from_translation((place + 0.7 * jitter) * SPACING)
            .with_rotation(Quat::from_rotation_y(std::f32::consts::TAU * scatter(cell, 2.0)));
        commands.spawn((impostor.clone(), far.clone(), transform));
        for part in &parts {
            commands.spawn((part.clone(), near.clone(), transform));
        }
    }
}

fn set_the_scene(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(NearTree(assets.load("impostors/tree.near.glb")));
    let ground = assets.add(Plane3d::new(Vec3::Y, Vec2::splat(SIDE as f32 * SPACING)).into());
    let grass = assets.add(StandardMaterial { perceptual_roughness: 1.0, ..Color::srgb_u8(124, 138, 72).into() });
    commands.spawn((Mesh3d(ground), MeshMaterial3d(grass)));
    commands.spawn((
        DirectionalLight { illuminance: 3500.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 6.0 * SPACING,
            maximum_distance: 25.0 * SPACING,
            ..default()
        }
        .build(),
        Transform::from_xyz(0.7, 0.62, 0.35).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Camera3d::default(),
        Camera { clear_color: Color::srgb_u8(191, 213, 232).into(), ..default() },
        AmbientLight { brightness: 700.0, ..default() },
        Tonemapping::None,
        Transform::from_xyz(0.0, 1.8 * SPACING, 3.0 * SPACING).looking_at(vec3(0.0, 0.0, -5.0 * SPACING), Vec3::Y),
    ));
}

fn with_forest(app: &mut App) -> &mut App {
    app.add_plugins(ImpostorPlugin::<ImpostorMaterial>::default())
        .add_systems(Startup, set_the_scene)
        .add_systems(Update, plant.run_if(resource_exists::<NearTree>))
}

#[cfg(feature = "window")]
fn main() {
    let window = Window { resolution: SCREEN.into(), ..default() };
    with_forest(App::new().add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() })))
        .run();
}

#[cfg(not(feature = "window"))]
fn main() {
    let mut app = headless::app("assets");
    with_forest(&mut app).finish();
    app.cleanup();
    headless::draw(&mut app, 1);
    let near = app.world().resource::<AssetServer>().load::<Gltf>("impostors/tree.near.glb");
    headless::wait_for(&mut app, &[near.untyped()]);
    headless::draw(&mut app, 20); // For the impostor's files.

    let world = app.world_mut();
    let target = headless::target(world, SCREEN);
    let camera = world.query_filtered::<Entity, With<Camera>>().single(world).expect("one camera");
    world.entity_mut(camera).insert(target.clone());
    headless::save(&mut app, &target, "forest.png".into());
}
