//! Drawing into PNG files, with no window.

use bevy::{
    asset::AssetPlugin,
    camera::RenderTarget,
    prelude::*,
    render::{
        MainWorld, RenderApp, RenderPlugin,
        render_resource::{PipelineCache, PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, save_to_disk},
    },
    window::ExitCondition,
};
use std::time::Instant;

#[derive(Resource)]
struct PipelinesWaiting(usize);

fn count_waiting_pipelines(mut main_world: ResMut<MainWorld>, pipelines: Res<PipelineCache>) {
    main_world.insert_resource(PipelinesWaiting(pipelines.waiting_pipelines().count()));
}

pub fn app(assets: &str) -> App {
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(AssetPlugin { file_path: assets.into(), ..default() })
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() }),
    );
    app.sub_app_mut(RenderApp).add_systems(ExtractSchedule, count_waiting_pipelines);
    app
}

pub fn target(world: &mut World, size: UVec2) -> RenderTarget {
    let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    world.resource_mut::<Assets<Image>>().add(image).into()
}

pub fn draw(app: &mut App, frames: u32) {
    for _ in 0..frames {
        app.update();
        let device = app.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).expect("the GPU was lost");
    }
}

/// Draws until all of them have loaded.
pub fn wait_for(app: &mut App, assets: &[UntypedHandle]) {
    for asset in assets {
        while !app.world().resource::<AssetServer>().is_loaded_with_dependencies(asset) {
            let state = app.world().resource::<AssetServer>().load_state(asset);
            assert!(!state.is_failed(), "{state:?}");
            draw(app, 1);
        }
    }
}

/// Draws until these GLB files of the impostors' folder have loaded, and some frames more for the textures.
pub fn wait_for_files(app: &mut App, files: &[&str]) {
    let server = app.world().resource::<AssetServer>();
    let assets: Vec<_> = files.iter().map(|file| server.load::<Gltf>(format!("impostors/{file}")).untyped()).collect();
    wait_for(app, &assets);
    draw(app, 20);
}

/// Bevy loads a material's shaders in the background, and leaves its meshes out until then.
fn wait_for_shaders(app: &mut App) {
    let start = Instant::now();
    while app.world().resource::<PipelinesWaiting>().0 > 0 {
        assert!(start.elapsed().as_secs() < 300, "a shader never became ready");
        draw(app, 1);
    }
}

pub fn save(app: &mut App, target: &RenderTarget, file: String) {
    draw(app, 4); // A new material takes some frames to reach the GPU.
    wait_for_shaders(app);
    let screenshot = Screenshot::image(target.as_image().expect("a headless target").clone());
    let pending = app.world_mut().spawn(screenshot).observe(save_to_disk(file)).id();
    while app.world().get_entity(pending).is_ok() {
        draw(app, 1);
    }
}
