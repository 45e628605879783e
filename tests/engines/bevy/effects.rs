//! Draws the shots of tests/test_effects_in_engines.py. Time stands still unless a shot moves it on.

#[allow(dead_code)]
#[path = "../src/headless.rs"]
mod headless;
#[allow(dead_code)]
#[path = "../assets/impostors/impostors.rs"]
mod impostors;
mod stage;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use impostors::*;
use serde_json::Value;
use stage::{number, spawn_stage, transform_of, vector};
use std::time::Duration;

const SINGLE: ImpostorExport = include!("../assets/impostors/single.impostor.rs");
const PACK: ImpostorPack = include!("../assets/impostors/pack.impostor.rs");
static LEVEL: ImpostorLevel = include!("../assets/impostors/level.impostor.rs");

/// Bevy's default features do this by themselves.
fn register_parts_of_scenes(app: &mut App) {
    use bevy::{camera::primitives::Aabb, camera::visibility::VisibilityClass, gltf::*};
    app.register_type::<(Transform, GlobalTransform, TransformTreeChanged, Children, ChildOf, Name)>()
        .register_type::<(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass, Aabb)>()
        .register_type::<(Mesh3d, MeshMaterial3d<StandardMaterial>, GltfMeshName, GltfMaterialName)>()
        .register_type::<(GltfExtras, GltfSceneExtras, GltfSceneName)>();
}

fn main() {
    let job: Value = serde_json::from_str(&std::fs::read_to_string("job.json").unwrap()).unwrap();
    let shots = job["shots"].as_array().unwrap();
    let mut app = headless::app("assets");
    app.add_plugins((ImpostorPlugin::<ImpostorMaterial>::default(), ImpostorPlugin::<ImpostorPackMaterial>::default()));
    app.add_plugins((ImpostorLevelPlugin, impostor_mesh::ImpostorMeshPlugin));
    register_parts_of_scenes(&mut app);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).finish();
    app.cleanup();
    let assets = app.world().resource::<AssetServer>().clone();
    let (single, packed) = (SINGLE.bundle(&assets), PACK.bundle(&assets));
    let level = app.world_mut().spawn(LEVEL.level(&assets)).id();
    let files: Vec<_> = shots.iter().map(|shot| shot["near"].as_str().unwrap()).collect();
    let _kept: Vec<Handle<Gltf>> = files.iter().map(|file| assets.load(format!("impostors/{file}"))).collect();
    headless::wait_for_files(&mut app, &files);

    for (shot, file) in shots.iter().zip(files) {
        let world = app.world_mut();
        world.resource_mut::<Time<Virtual>>().advance_to(Duration::from_secs_f32(number(&shot["seconds"])));
        let wind = vec2(number(&shot["wind"][0]), number(&shot["wind"][1]));
        world.insert_resource(ImpostorWeather { wind, custom: vector(&shot["custom"]).extend(0.0) });
        let target = headless::target(world, UVec2::splat(number(&shot["size"]) as u32));
        let mut entities = spawn_stage(world, shot, target.clone());
        let [kind, side, asset] = ["kind", "side", "asset"].map(|key| shot[key].as_str().unwrap());
        let value = number(&shot["value"]);
        world.entity_mut(level).insert(if kind == "level" { Visibility::Visible } else { Visibility::Hidden });
        let scene = WorldAssetRoot(assets.load(format!("impostors/{file}#Scene0")));
        for placement in shot["placements"].as_array().unwrap() {
            let (mut subject, scene) = (world.spawn(transform_of(placement)), scene.clone());
            match (kind, side) {
                ("level", _) => &mut subject,
                ("single", "card") => subject.insert((single.clone(), SINGLE.tag(value))),
                ("pack", "card") => {
                    subject.insert((packed.clone(), PACK.tag_with_value(asset, 0, Color::WHITE, value)))
                }
                ("single", "mesh") => subject.insert((scene, NearMesh { value, ..SINGLE.near_mesh() })),
                ("pack", "mesh") => subject.insert((scene, NearMesh { value, ..PACK.near_mesh(asset) })),
                _ => subject.insert(scene),
            };
            entities.push(subject.id());
        }
        let mut placed = world.get_mut::<Level>(level).unwrap();
        let index = placed.find(vector(&shot["center"]), 0.0)[0];
        placed.set_value(index, value);
        headless::draw(&mut app, 3);
        headless::save(&mut app, &target, shot["file"].as_str().unwrap().into());
        for entity in entities {
            app.world_mut().despawn(entity);
        }
    }
}
