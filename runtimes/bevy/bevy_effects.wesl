import package::impostors::impostor_hooks::{impostorDisplacement, impostorSurface};
@if(!PREPASS_PIPELINE)
import bevy_pbr::render::mesh_view_bindings::globals;
@if(PREPASS_PIPELINE)
import bevy_render::globals::Globals;

@if(PREPASS_PIPELINE)
@group(0) @binding(1) var<uniform> globals: Globals;
@group(constants::MATERIAL_BIND_GROUP) @binding(98) var<uniform> wind_vector: vec4f;

@@effects@@
fn weather_for(value: f32) -> vec4f {
  return vec4f(wind_vector.xy, globals.time, value);
}
