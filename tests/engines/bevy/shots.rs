//! Draws the shots of tests/support/engines.py. The tests put it into a copy of samples/bevy, as an example.

#[allow(dead_code)]
#[path = "../src/headless.rs"]
mod headless;
#[allow(dead_code)]
#[path = "../assets/impostors/impostor.rs"]
mod impostor;
#[allow(dead_code)]
#[path = "../assets/impostors/impostor_pack.rs"]
mod impostor_pack;
mod stage;

use bevy::{camera::visibility::VisibilityRange, prelude::*};
use impostor::{ImpostorExport, ImpostorMaterial, ImpostorPlugin};
use impostor_pack::{ImpostorPack, ImpostorPackMaterial};
use serde_json::Value;
use stage::{number, spawn_stage, transform_of, vector};

const SUBJECT: ImpostorExport = include!("../assets/impostors/subject.impostor.rs");
const PACK: ImpostorPack = include!("../assets/impostors/level.impostor.rs");

fn spawn_subject(world: &mut World, bundle: impl Bundle, placement: &Value, fade: &Value) -> Entity {
    let mut subject = world.spawn((bundle, transform_of(placement)));
    if fade.is_array() {
        let start_margin = number(&fade[0])..number(&fade[1]);
        subject.insert(VisibilityRange { start_margin, ..SUBJECT.visibility_range(1.0, 1.0) });
    }
    subject.id()
}

fn files_of(export: &ImpostorExport, assets: &AssetServer) -> Vec<UntypedHandle> {
    let ImpostorMaterial { diffuse, frames, normal, depth, orm, emissive, translucency, .. } = export.material(assets);
    let images = [Some(diffuse), Some(frames), normal, depth, orm, emissive, translucency].into_iter().flatten();
    images.map(Handle::untyped).chain([export.card(assets).0.0.untyped()]).collect()
}

fn main() {
    let job: Value = serde_json::from_str(&std::fs::read_to_string("job.json").unwrap()).unwrap();
    let mut app = headless::app("assets");
    app.add_plugins((ImpostorPlugin::<ImpostorMaterial>::default(), ImpostorPlugin::<ImpostorPackMaterial>::default())).finish();
    app.cleanup();
    let assets = app.world().resource::<AssetServer>().clone();
    let (bundle, packed) = (SUBJECT.bundle(&assets), PACK.bundle(&assets));
    headless::wait_for(&mut app, &[files_of(&SUBJECT, &assets), files_of(&PACK.shared, &assets)].concat());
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
