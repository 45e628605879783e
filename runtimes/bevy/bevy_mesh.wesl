// Bevy 0.20's StandardMaterial with wind and the hooks, for a near mesh. IMPOSTOR_SHADES is set in the passes that
// need its colour. The others keep Bevy's own fragment stage.

import bevy_pbr::render::{mesh_bindings::mesh, mesh_functions, mesh_view_bindings::view};
@if(PREPASS_PIPELINE)
import bevy_pbr::prepass::io::{Vertex, VertexOutput, FragmentOutput, decompress_vertex};
@if(!PREPASS_PIPELINE)
import bevy_pbr::render::forward_io::{Vertex, VertexOutput, FragmentOutput, decompress_vertex};
@if(IMPOSTOR_SHADES)
import bevy_pbr::render::{pbr_fragment::pbr_input_from_standard_material, pbr_functions, pbr_types};
@if(IMPOSTOR_SHADES)
import bevy_pbr::decal::clustered::apply_decals;
@if(IMPOSTOR_SHADES && PREPASS_PIPELINE)
import bevy_pbr::deferred::functions::deferred_output;
@@weather@@
struct NearInputs {
  frame: vec4f,
  sway: vec4f,
  foliage: vec4f,
  // Between this mesh's space and that of its whole model.
  to_model: mat4x4f,
  from_model: mat4x4f,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(100) var<uniform> near: NearInputs;

// A tag holds the hooks' value in its lowest byte, and then what the sRGB tint lacks of white.
fn value_of(instance: u32) -> f32 {
  return f32(mesh[instance].tag & 255u) / 255.0;
}

fn tint_of(instance: u32) -> vec3f {
  let encoded = unpack4x8unorm(~mesh[instance].tag).yzw;
  return select(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded > vec3f(0.04045));
}

fn moved(position: vec3f, to_world: mat4x4f, weather: vec4f) -> vec4f {
  let in_model = (near.to_model * vec4f(position, 1.0)).xyz;
  let offset = impostorOffset(in_model, to_world * near.from_model, near.frame, near.sway, weather);
  return to_world * vec4f(position, 1.0) + vec4f(offset, 0.0);
}

@vertex
fn vertex(stored: Vertex) -> VertexOutput {
  let instance = stored.instance_index;
  let given = decompress_vertex(stored, instance);
  let to_world = mesh_functions::get_world_from_local(instance);
  let weather = weather_for(value_of(instance));
  var out: VertexOutput;
  out.world_position = moved(given.position, to_world, weather);
  out.position = view.clip_from_world * out.world_position;
  out.instance_index = instance;
  @if(UNCLIPPED_DEPTH_ORTHO_EMULATION)
  out.unclipped_depth = out.position.z;
  @if(UNCLIPPED_DEPTH_ORTHO_EMULATION)
  out.position.z = min(out.position.z, 1.0);
  @if(IMPOSTOR_TURNS && VERTEX_NORMALS)
  out.world_normal = mesh_functions::mesh_normal_local_to_world(given.normal, instance);
  @if(IMPOSTOR_TURNS && VERTEX_TANGENTS)
  out.world_tangent = mesh_functions::mesh_tangent_local_to_world(to_world, given.tangent, instance);
  @if(VERTEX_UVS_A)
  out.uv = given.uv;
  @if(VERTEX_UVS_B)
  out.uv_b = given.uv_b;
  @if(VERTEX_COLORS)
  out.color = given.color;
  @if(PREPASS_PIPELINE && MOTION_VECTOR_PREPASS)
  out.previous_world_position = moved(given.position, mesh_functions::get_previous_world_from_local(instance), weather - vec4f(0.0, 0.0, globals.delta_time, 0.0));
  @if(VISIBILITY_RANGE_DITHER)
  out.visibility_range_dither = mesh_functions::get_visibility_range_dither_level(instance, to_world[3]);
  return out;
}

@if(IMPOSTOR_SHADES)
@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
  @if(VISIBILITY_RANGE_DITHER)
  pbr_functions::visibility_range_dither(in.position, in.visibility_range_dither);
  var pbr = pbr_input_from_standard_material(in, is_front);
  let own = pbr_functions::alpha_discard(pbr.material.flags, pbr.material.alpha_cutoff, pbr.material.base_color);
  let hooked = impostorSurface(in.world_position.xyz, pbr.N, own.rgb * tint_of(in.instance_index), pbr.material.perceptual_roughness,
                               impostorFoliageOf(own.rgb, near.foliage), value_of(in.instance_index));
  pbr.material.base_color = vec4f(hooked.rgb, own.a);
  pbr.material.perceptual_roughness = hooked.w;
  apply_decals(&pbr);
  @if(PREPASS_PIPELINE)
  let out = deferred_output(in, pbr);
  @if(!PREPASS_PIPELINE)
  let out = FragmentOutput(lit(pbr));
  return out;
}

@if(!PREPASS_PIPELINE)
fn lit(pbr: pbr_types::PbrInput) -> vec4f {
  var color = pbr.material.base_color;
  if ((pbr.material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u) { color = pbr_functions::apply_pbr_lighting(pbr); }
  return pbr_functions::main_pass_post_lighting_processing(pbr, color);
}
