//! A level of impostors, with meshes near the camera. `scripts/sample bevy` makes it first.
//! It saves `forest.png`, or with `--features window` shows it.

#[cfg(not(feature = "window"))]
mod headless;
#[allow(dead_code)]
#[path = "../assets/impostors/impostors.rs"]
mod impostors;

use bevy::{core_pipeline::tonemapping::Tonemapping, light::CascadeShadowConfigBuilder, prelude::*};
use impostors::{ImpostorExport, ImpostorLevel, ImpostorLevelPlugin, ImpostorPack, ImpostorWeather};

static FOREST: ImpostorLevel = include!("../assets/impostors/forest.impostor.rs");
const SCREEN: UVec2 = UVec2::new(960, 540);

fn set_the_scene(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(FOREST.level(&assets));
    commands.insert_resource(ImpostorWeather { wind: vec2(1.5, 0.5), ..default() });

    let ground = assets.add(Plane3d::new(Vec3::Y, Vec2::splat(1100.0)).into());
    let grass = assets.add(StandardMaterial { perceptual_roughness: 1.0, ..Color::srgb_u8(124, 138, 72).into() });
    commands.spawn((Mesh3d(ground), MeshMaterial3d(grass)));
    commands.spawn((
        DirectionalLight { illuminance: 3500.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 2, first_cascade_far_bound: 70.0, maximum_distance: 280.0, ..default() }.build(),
        Transform::from_xyz(0.7, 0.62, 0.35).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Camera3d::default(),
        Camera { clear_color: Color::srgb_u8(191, 213, 232).into(), ..default() },
        Projection::from(PerspectiveProjection { far: 4000.0, ..default() }),
        AmbientLight { brightness: 700.0, ..default() },
        Tonemapping::None,
        Transform::from_xyz(0.0, 20.0, 35.0).looking_at(vec3(0.0, 0.0, -55.0), Vec3::Y),
    ));
}

fn with_forest(app: &mut App) -> &mut App {
    app.add_plugins(ImpostorLevelPlugin).add_systems(Startup, set_the_scene)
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
    headless::wait_for_files(&mut app, FOREST.near_meshes);

    let world = app.world_mut();
    let target = headless::target(world, SCREEN);
    let camera = world.query_filtered::<Entity, With<Camera>>().single(world).expect("one camera");
    world.entity_mut(camera).insert(target.clone());
    headless::save(&mut app, &target, "forest.png".into());
}
