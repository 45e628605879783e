//! Draws the shots of tests/support/engines.py. The tests put it into a copy of samples/bevy, as an example.

#[path = "../src/headless.rs"]
mod headless;
#[allow(dead_code)]
#[path = "../assets/impostors/impostor.rs"]
mod impostor;
#[allow(dead_code)]
#[path = "../assets/impostors/impostor_pack.rs"]
mod impostor_pack;

use bevy::{
    anti_alias::taa::TemporalAntiAliasing,
    camera::{Exposure, RenderTarget, ScalingMode, visibility::VisibilityRange},
    core_pipeline::{
        prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass},
        tonemapping::Tonemapping,
    },
    light::CascadeShadowConfigBuilder,
    prelude::*,
};
use impostor::{ImpostorExport, ImpostorMaterial, ImpostorPlugin};
use impostor_pack::{ImpostorPack, ImpostorPackMaterial};
use serde_json::Value;

const SUBJECT: ImpostorExport = include!("../assets/impostors/subject.impostor.rs");
const PACK: ImpostorPack = include!("../assets/impostors/level.impostor.rs");
const AMBIENT_SHARE: f32 = 0.452; // Of its ambient light, Bevy gives any rough surface this much.

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn vector(value: &Value) -> Vec3 {
    vec3(number(&value[0]), number(&value[1]), number(&value[2]))
}

fn spawn_stage(world: &mut World, shot: &Value, target: RenderTarget) -> Vec<Entity> {
    let (eye, aim, width) = (vector(&shot["eye"]), vector(&shot["target"]), number(&shot["width"]));
    let (near, far) = (0.1 * width, eye.distance(aim) + 3.0 * width);
    let projection = match shot["fov"].as_f64() {
        Some(fov) => PerspectiveProjection { fov: fov.to_radians() as f32, near, far, ..default() }.into(),
        None => Projection::from(OrthographicProjection {
            scaling_mode: ScalingMode::Fixed { width, height: width },
            near,
            far,
            ..OrthographicProjection::default_3d()
        }),
    };
    let mut camera = world.spawn((
        Camera3d::default(),
        Camera { clear_color: Color::from(LinearRgba::gray(number(&shot["background"]))).into(), ..default() },
        (target, projection, Tonemapping::None, Exposure { ev100: -1.2_f32.log2() }),
        AmbientLight { brightness: number(&shot["ambient"]) / AMBIENT_SHARE, ..default() },
        Msaa::from_samples(number(&shot["samples"]) as u32),
        Transform::from_translation(eye).looking_at(aim, Vec3::Y),
    ));
    if shot["prepass"] == true {
        camera.insert((DepthPrepass, NormalPrepass, MotionVectorPrepass));
    }
    if shot["deferred"] == true {
        camera.insert((DepthPrepass, DeferredPrepass));
    }
    if shot["temporal"] == true {
        camera.insert(TemporalAntiAliasing::default());
    }
    let mut stage = vec![camera.id()];
    let illuminance = number(&shot["sunlight"]) * std::f32::consts::PI;
    let sun = (
        DirectionalLight { illuminance, shadow_maps_enabled: shot["shadows"] == true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: far, ..default() }.build(),
        Transform::default().looking_to(-vector(&shot["sun"]), Vec3::Y),
    );
    stage.push(world.spawn(sun).id());
    if shot["wall"] == true {
        let mesh = world.add_asset::<Mesh>(Rectangle::from_length(3.0 * width));
        let material = world.add_asset::<StandardMaterial>(StandardMaterial { perceptual_roughness: 1.0, ..default() });
        let transform = Transform::from_translation(aim).looking_to(aim - eye, Vec3::Y);
        stage.push(world.spawn((Mesh3d(mesh), MeshMaterial3d(material), transform)).id());
    }
    stage
}

fn spawn_subject(world: &mut World, bundle: impl Bundle, placement: &Value, fade: &Value) -> Entity {
    let transform = Transform::from_translation(vector(&placement["position"]))
        .with_rotation(Quat::from_rotation_y(number(&placement["yaw"])))
        .with_scale(Vec3::splat(number(&placement["scale"])));
    let mut subject = world.spawn((bundle, transform));
    if fade.is_array() {
        let start_margin = number(&fade[0])..number(&fade[1]);
        subject.insert(VisibilityRange { start_margin, ..SUBJECT.visibility_range(1.0, 1.0) });
    }
    subject.id()
}

fn main() {
    let job: Value = serde_json::from_str(&std::fs::read_to_string("job.json").unwrap()).unwrap();
    let mut app = headless::app("assets");
    app.add_plugins((ImpostorPlugin::<ImpostorMaterial>::default(), ImpostorPlugin::<ImpostorPackMaterial>::default())).finish();
    app.cleanup();
    let assets = app.world().resource::<AssetServer>().clone();
    let (bundle, packed) = (SUBJECT.bundle(&assets), PACK.bundle(&assets));
    let files = [SUBJECT.diffuse, PACK.shared.diffuse].map(|file| assets.load::<Image>(format!("impostors/{file}")).untyped());
    headless::wait_for(&mut app, &files);
    headless::draw(&mut app, 10);

    for shot in job["shots"].as_array().unwrap() {
        let world = app.world_mut();
        let target = headless::target(world, UVec2::splat(number(&shot["size"]) as u32));
        let mut entities = spawn_stage(world, shot, target.clone());
        for placement in shot["placements"].as_array().unwrap() {
            entities.push(if let Some(asset) = placement["asset"].as_str() {
                let tint = LinearRgba::from_vec3(vector(&placement["tint"]));
                let tag = PACK.tag(asset, number(&placement["frame"]) as u32, tint.into());
                spawn_subject(world, (packed.clone(), tag), placement, &shot["fade"])
            } else {
                spawn_subject(world, bundle.clone(), placement, &shot["fade"])
            });
        }
        headless::draw(&mut app, if shot["temporal"] == true { 16 } else { 0 });
        headless::save(&mut app, &target, shot["file"].as_str().unwrap().into());
        for entity in entities {
            app.world_mut().despawn(entity);
        }
    }
}
