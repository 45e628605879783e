//! The camera, the sun and the wall of a shot.

use bevy::{
    anti_alias::taa::TemporalAntiAliasing,
    camera::{Exposure, RenderTarget, ScalingMode},
    core_pipeline::{
        prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass},
        tonemapping::Tonemapping,
    },
    light::CascadeShadowConfigBuilder,
    prelude::*,
    render::view::NoIndirectDrawing,
};
use serde_json::Value;

const AMBIENT_SHARE: f32 = 0.452; // Of its ambient light, Bevy gives any rough surface this much.

pub fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

pub fn vector(value: &Value) -> Vec3 {
    vec3(number(&value[0]), number(&value[1]), number(&value[2]))
}

pub fn transform_of(placement: &Value) -> Transform {
    Transform::from_translation(vector(&placement["position"]))
        .with_rotation(Quat::from_rotation_y(number(&placement["yaw"])))
        .with_scale(Vec3::splat(number(&placement["scale"])))
}

pub fn spawn_stage(world: &mut World, shot: &Value, target: RenderTarget) -> Vec<Entity> {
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
    if shot["direct"] == true {
        camera.insert(NoIndirectDrawing);
    }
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
