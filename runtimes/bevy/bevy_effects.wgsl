#import "impostors/impostor_hooks.wgsl"::{impostorDisplacement, impostorSurface}
#ifndef PREPASS_PIPELINE
#import bevy_pbr::mesh_view_bindings::globals
#endif
#ifdef PREPASS_PIPELINE
#import bevy_render::globals::Globals
#endif

#ifdef PREPASS_PIPELINE
@group(0) @binding(1) var<uniform> globals: Globals;
#endif
@group(#{MATERIAL_BIND_GROUP}) @binding(98) var<uniform> wind_vector: vec4f;

@@effects@@
fn weather_for(value: f32) -> vec4f {
  return vec4f(wind_vector.xy, globals.time, value);
}
