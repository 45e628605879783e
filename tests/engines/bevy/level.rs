//! Draws the shots of tests/test_level_in_engines.py, of a level named `forest`.

#[allow(dead_code)]
#[path = "../src/headless.rs"]
mod headless;
#[allow(dead_code)]
#[path = "../assets/impostors/impostors.rs"]
mod impostors;
#[allow(dead_code)]
mod stage;

use bevy::prelude::*;
use impostors::{ImpostorExport, ImpostorLevel, ImpostorLevelPlugin, ImpostorPack};
use serde_json::Value;
use stage::{number, spawn_stage, vector};

static FOREST: ImpostorLevel = include!("../assets/impostors/forest.impostor.rs");

fn main() {
    let job: Value = serde_json::from_str(&std::fs::read_to_string("job.json").unwrap()).unwrap();
    let mut app = headless::app("assets");
    app.add_plugins(ImpostorLevelPlugin).finish();
    app.cleanup();
    let level = FOREST.level(app.world().resource::<AssetServer>());
    let entity = app.world_mut().spawn(level).id();
    headless::wait_for_files(&mut app, FOREST.near_meshes);

    for shot in job["shots"].as_array().unwrap() {
        let world = app.world_mut();
        let target = headless::target(world, UVec2::splat(number(&shot["size"]) as u32));
        let entities = spawn_stage(world, shot, target.clone());
        let mut level = world.get_mut::<impostors::Level>(entity).unwrap();
        let felled = if shot["fell"].is_array() { level.find(vector(&shot["fell"]), 0.0) } else { vec![] };
        for index in 0..level.instance_count() {
            level.set_visible(index, !felled.contains(&index));
        }
        level.far_limit = shot["farLimit"].as_f64().unwrap_or(f64::INFINITY) as f32;
        headless::draw(&mut app, 3);
        headless::save(&mut app, &target, shot["file"].as_str().unwrap().into());
        for each in entities {
            app.world_mut().despawn(each);
        }
    }
}
