// An impostor for Bevy 0.19's forward renderer. It serves the main pass, the prepass and shadows. With
// IMPOSTOR_SOLIDS it writes only the depth of what is solid.

#import bevy_pbr::{mesh_bindings::mesh, mesh_functions, mesh_view_bindings::view, pbr_functions, pbr_types}
#ifndef PREPASS_PIPELINE
#import bevy_pbr::{mesh_view_bindings::lights, mesh_view_types, shadows::fetch_directional_shadow}
#endif
#ifdef MOTION_VECTOR_PREPASS
#import bevy_pbr::prepass_bindings::previous_view_uniforms
#endif
@@weather@@
struct Material {
  parameters: ImpostorParameters,
  translucency_strength: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> material: Material;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var impostorDiffuse: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var impostorSampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var impostorNormal: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var impostorDepth: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var impostorFrames: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var impostorOrm: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var impostorEmissive: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var impostorTranslucency: texture_2d<f32>;
#ifdef IMPOSTOR_PACK
@group(#{MATERIAL_BIND_GROUP}) @binding(100) var table: texture_2d<f32>;
#endif
#ifdef IMPOSTOR_LEVEL
@group(#{MATERIAL_BIND_GROUP}) @binding(101) var instances: texture_2d<f32>;
#endif
#ifdef IMPOSTOR_LEVEL
@group(#{MATERIAL_BIND_GROUP}) @binding(102) var<uniform> level_vectors: array<vec4f, 2>;
#endif

#ifdef IMPOSTOR_MODE_0
const MODE = 0.0;
#endif
#ifdef IMPOSTOR_MODE_1
const MODE = 1.0;
#endif
#ifdef IMPOSTOR_MODE_2
const MODE = 2.0;
#endif
#ifdef IMPOSTOR_MODE_3
const MODE = 3.0;
#endif
#ifdef IMPOSTOR_ALPHA_0
const ALPHA_STYLE = 0.0;
#endif
#ifdef IMPOSTOR_ALPHA_1
const ALPHA_STYLE = 1.0;
#endif
#ifdef IMPOSTOR_ALPHA_2
const ALPHA_STYLE = 2.0;
#endif
#ifdef IMPOSTOR_ALPHA_3
const ALPHA_STYLE = 3.0;
#endif

var<private> impostor: ImpostorParameters;
@@places@@var<private> tint: vec3f = vec3f(1.0);
var<private> slot: u32;
var<private> instance_value: f32;

@@core@@
#ifdef IMPOSTOR_PACK
fn table_at(row: u32, column: u32) -> vec4f {
  return textureLoad(table, vec2u(column, row), 0);
}
#endif

#ifdef IMPOSTOR_PACK
fn load_slot() {
@@table@@}

// An instance's tag holds its slot in 14 bits, and then what its tint lacks of white, in 6 for each channel. The hooks'
// value counts in whole tables within those 14.
#ifdef IMPOSTOR_PACK
#ifndef IMPOSTOR_LEVEL
fn load_tag(instance: u32) {
  let slots = textureDimensions(table).y;
  let number = mesh[instance].tag & 0x3fffu;
  slot = number % slots;
  instance_value = f32(number / slots) / f32(clamp(0x4000u / slots, 2u, 256u) - 1u);
  let root = vec3f(~(vec3u(mesh[instance].tag) >> vec3u(14u, 20u, 26u)) & vec3u(63u)) / 63.0;
  tint = root * root;
}
#endif
#endif
#endif

// A level sets the slot, the tint and the value first.
fn load_inputs(instance: u32) {
  impostor = material.parameters;
#ifndef IMPOSTOR_PACK
  instance_value = f32(mesh[instance].tag & 255u) / 255.0;
#endif
#ifdef IMPOSTOR_PACK
#ifndef IMPOSTOR_LEVEL
  load_tag(instance);
#endif
#endif
#ifdef IMPOSTOR_PACK
  load_slot();
#endif
  impostor.style = vec4f(MODE, material.parameters.style.yz, ALPHA_STYLE);
}

// Each instance of a level has the three rows of its matrix, and then its tint, its slot and rank, its grain and its group.
#ifdef IMPOSTOR_LEVEL
fn placement_at(index: f32, part: u32) -> vec4f {
  let at = 4u * u32(index) + part;
  let width = textureDimensions(instances).x;
  return textureLoad(instances, vec2u(at % width, at / width), 0);
}
#endif

fn inverse_of(matrix: mat4x4f) -> mat4x4f {
  let rows = mat3x3f(cross(matrix[1].xyz, matrix[2].xyz), cross(matrix[2].xyz, matrix[0].xyz), cross(matrix[0].xyz, matrix[1].xyz));
  let axes = transpose(rows) * (1.0 / dot(rows[0], matrix[0].xyz));
  return mat4x4f(vec4f(axes[0], 0.0), vec4f(axes[1], 0.0), vec4f(axes[2], 0.0), vec4f(-(axes * matrix[3].xyz), 1.0));
}

// Widens a card for those that it stands for. Returns how much of it shows in place of its mesh.
#ifdef IMPOSTOR_LEVEL
fn stand_in(placed: ptr<function, ImpostorCorner>, to_world: mat4x4f, eye: vec4f, pixel_size: f32, extras: vec4f) -> f32 {
  let range = distance(level_vectors[0].xyz, (to_world * vec4f(impostor.frame.xyz, 1.0)).xyz);
  let gain = impostorStandIn(range, level_vectors[1].zw, extras.z * level_vectors[0].w, floor(extras.y / 16384.0), extras.w);
  let stretch = impostorStretch(eye, select(pixel_size, 0.0, SAMPLES == 0.0), gain.w, extras.w);
  tint = impostorTint(extras.x) * gain.rgb;
  let ends = level_vectors[1].xy * (impostorSwitch.x * length(to_world[1].xyz));
  let fade = saturate((range - ends.x) / (ends.y - ends.x));
  (*placed).position = impostorStretched((*placed).position, eye, stretch) * sign(gain.w * fade);
  (*placed).starts[3] *= vec4f(stretch.zzz, 1.0);
  return fade;
}
#endif

struct Corner {
  @builtin(instance_index) instance: u32,
#ifdef PREPASS_PIPELINE
  @location(1) uv: vec2f,
#endif
#ifndef PREPASS_PIPELINE
  @location(2) uv: vec2f,
#endif
}

// The surface lies at origin + height * ray, in the world. The halves hold the normal's three axes with its
// correction. Their last two words are the colour's correction and the instance's number.
struct OnCard {
  @builtin(position) position: vec4f,
  @location(0) start_a: vec4f,
  @location(1) start_b: vec4f,
  @location(2) start_c: vec4f,
  @location(3) rate_a: vec4f,
  @location(4) rate_b: vec4f,
  @location(5) rate_c: vec4f,
  @location(6) @interpolate(flat) weights_and_level: vec4f,
  @location(7) @interpolate(flat) window: vec4f,
  @location(8) origin_and_dither: vec4f,
  @location(9) ray_and_seed: vec4f,
  @location(10) @interpolate(flat) halves_a: vec4u,
  @location(11) @interpolate(flat) halves_b: vec4u,
#ifdef IMPOSTOR_LEVEL
  @location(12) @interpolate(flat) tint_and_slot: vec4f,  // The slot's fraction is the value, in 256ths.
#endif
}

struct Surface {
  taps: mat4x4f,
  color: vec4f,  // As it was baked, with the share of the pixel that it covers.
  mean_normal: vec3f,
  position: vec3f,
}

struct Drawn {
  @builtin(frag_depth) depth: f32,
#ifndef PREPASS_PIPELINE
  @location(0) color: vec4f,
#endif
#ifdef PREPASS_PIPELINE
#ifdef NORMAL_PREPASS
  @location(0) normal: vec4f,
#endif
#endif
#ifdef PREPASS_PIPELINE
#ifdef MOTION_VECTOR_PREPASS
  @location(1) motion: vec2f,
#endif
#endif
}

// A prepass must dither as the main pass does, or the pixels that only it keeps would be holes.
#ifdef PREPASS_PIPELINE
#ifdef IMPOSTOR_ALPHA_2
const SAMPLES = 1.0;
#endif
#endif
#ifdef PREPASS_PIPELINE
#ifndef IMPOSTOR_ALPHA_2
const SAMPLES = 0.0;
#endif
#endif
#ifndef PREPASS_PIPELINE
#ifdef MULTISAMPLED
const SAMPLES = 4.0;
#endif
#endif
#ifndef PREPASS_PIPELINE
#ifndef MULTISAMPLED
const SAMPLES = 1.0;
#endif
#endif

fn is_orthographic() -> bool {
  return view.clip_from_view[3].w == 1.0;
}

fn halves_of(values: vec4f) -> vec2u {
  return vec2u(pack2x16float(values.xy), pack2x16float(values.zw));
}

fn wholes_of(halves: vec2u) -> vec4f {
  return vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y));
}

@vertex
fn vertex(corner: Corner) -> OnCard {
#ifdef IMPOSTOR_LEVEL
  let extras = placement_at(corner.uv.y, 3u);
#endif
#ifdef IMPOSTOR_LEVEL
  slot = u32(extras.y) & 0x3fffu;
#endif
#ifdef IMPOSTOR_LEVEL
  instance_value = fract(corner.uv.x) * (256.0 / 255.0);
#endif
  load_inputs(corner.instance);
#ifdef IMPOSTOR_PACK
  let uv = table_at(slot, @@firstCorner@@u + u32(corner.uv.x)).xy;
#endif
#ifndef IMPOSTOR_PACK
  let uv = corner.uv;
#endif
#ifdef IMPOSTOR_LEVEL
  let rows = mat4x4f(placement_at(corner.uv.y, 0u), placement_at(corner.uv.y, 1u), placement_at(corner.uv.y, 2u), vec4f(0.0, 0.0, 0.0, 1.0));
#endif
#ifdef IMPOSTOR_LEVEL
  let at_rest = mesh_functions::get_world_from_local(corner.instance) * transpose(rows);
#endif
#ifndef IMPOSTOR_LEVEL
  let at_rest = mesh_functions::get_world_from_local(corner.instance);
#endif
  let to_world = at_rest + impostorBend(at_rest, impostor.frame, impostor.sway, weather_for(instance_value));
  let from_view = inverse_of(to_world) * view.world_from_view;
  let eye = impostorEye(from_view[3].xyz, from_view[2].xyz, is_orthographic());
  let clip_w = (view.clip_from_world * (to_world * vec4f(impostor.frame.xyz, 1.0))).w;
  var pixel_size = impostorPixelSize(clip_w, view.clip_from_view[1].y * view.viewport.w, from_view[0].xyz, from_view[1].xyz);
  // A card whose alpha is tested must not be enlarged and thinned.
  if (SAMPLES == 0.0) { pixel_size = min(pixel_size, impostor.frame.w); }
  var placed = impostorCorner(uv, eye, pixel_size);
  var out: OnCard;
#ifdef IMPOSTOR_LEVEL
  let fade = stand_in(&placed, at_rest, eye, pixel_size, extras);
#endif
#ifdef IMPOSTOR_LEVEL
  out.tint_and_slot = vec4f(tint, f32(slot) + fract(corner.uv.x));
#endif
  out.start_a = placed.starts[0];
  out.start_b = placed.starts[1];
  out.start_c = placed.starts[2];
  out.weights_and_level = placed.starts[3];
  out.rate_a = placed.rates[0];
  out.rate_b = placed.rates[1];
  out.rate_c = placed.rates[2];
  out.window = placed.rates[3];
  out.origin_and_dither = to_world * vec4f(impostor.frame.xyz + impostorOrigin(placed.position, eye) * impostor.frame.w, 1.0);
#ifdef IMPOSTOR_LEVEL
  out.origin_and_dither.w = fade;
#endif
#ifdef VISIBILITY_RANGE_DITHER
  out.origin_and_dither.w = f32(mesh_functions::get_visibility_range_dither_level(corner.instance, at_rest[3]));
#endif
  out.ray_and_seed = vec4f((to_world * vec4f(impostorRay(placed.position, eye) * impostor.frame.w, 0.0)).xyz, impostorSeed(at_rest[3].xyz));
  let axes = impostorNormalAxes(at_rest);
  let correction = impostorCorrection(eye);
  out.halves_a = vec4u(halves_of(vec4f(axes[0].xyz, correction.x)), halves_of(vec4f(axes[1].xyz, correction.y)));
  out.halves_b = vec4u(halves_of(vec4f(axes[2].xyz, correction.z)), bitcast<u32>(correction.w), corner.instance);
  out.position = view.clip_from_world * (to_world * vec4f(placed.position, 1.0));
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
  out.position.z = min(out.position.z, 1.0);
#endif
  return out;
}

#ifdef PREPASS_PIPELINE
#ifdef MOTION_VECTOR_PREPASS
fn motion_of(position: vec4f) -> vec2f {
  let now = view.unjittered_clip_from_world * position;
  let before = previous_view_uniforms.clip_from_world * position;
  return (now.xy / now.w - before.xy / before.w) * vec2f(0.5, -0.5);
}
#endif
#endif

#ifndef PREPASS_PIPELINE
fn lit(in: OnCard, surface: Surface) -> vec4f {
  var orm = impostor.finish.xyz;
#ifdef IMPOSTOR_ORM
  orm = mix(orm, impostorSample(impostorOrm, impostorPlacedTaps(surface.taps, impostorOrmPlace)), impostor.maps.y);
#endif
  var mean_normal: vec3f;
  let foliage = impostorFoliageOf(surface.color.rgb, impostor.foliage);
  let hooked = impostorMeanSurface(surface.position, surface.mean_normal, surface.color.rgb * tint, orm.g, foliage, instance_value, impostor.sway, &mean_normal);
  let albedo = hooked.rgb * bitcast<f32>(in.halves_b.z);
  var pbr = pbr_types::pbr_input_new();
  // What is unlit is a black metal, which reflects nothing, and glows in its colour.
  let unlit = impostor.finish.w;
  pbr.material.base_color = vec4f(albedo * (1.0 - unlit), surface.color.a);
  pbr.material.perceptual_roughness = hooked.w;
  pbr.material.metallic = max(orm.b, unlit);
  pbr.material.emissive = vec4f(impostor.emission.rgb + albedo * unlit, 0.0);
#ifdef IMPOSTOR_EMISSIVE
  pbr.material.emissive += vec4f(impostorSample(impostorEmissive, impostorPlacedTaps(surface.taps, impostorEmissivePlace)) * impostor.maps.z, 0.0);
#endif
  pbr.material.flags |= pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
  pbr.diffuse_occlusion = vec3f(orm.r);
  pbr.frag_coord = in.position;
  pbr.world_position = vec4f(surface.position, 1.0);
  pbr.world_normal = normalize(mean_normal);
  pbr.N = pbr.world_normal;
  if (lights.n_directional_lights > 0u) { pbr.N = impostorLitNormal(mean_normal, lights.directional_lights[0].direction_to_light); }
  pbr.is_orthographic = is_orthographic();
  pbr.V = pbr_functions::calculate_view(pbr.world_position, pbr.is_orthographic);
  pbr.flags = mesh[in.halves_b.w].flags;
  var color = pbr_functions::apply_pbr_lighting(pbr);
  var passing = 0.0;
#ifdef IMPOSTOR_TRANSLUCENCY
  passing = impostorSample(impostorTranslucency, impostorPlacedTaps(surface.taps, impostorTranslucencyPlace)).g * impostor.maps.w;
#endif
  if (passing > 0.0 && lights.n_directional_lights > 0u) {
    let sun = lights.directional_lights[0].direction_to_light;
    passing *= material.translucency_strength * impostorFacing(-mean_normal, sun);
    if ((lights.directional_lights[0].flags & mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u) {
      passing *= fetch_directional_shadow(0u, pbr.world_position, sun, (view.view_from_world * pbr.world_position).z, in.position.xy);
    }
    color += vec4f(pbr.material.base_color.rgb * lights.directional_lights[0].color.rgb * (passing * view.exposure / 3.14159265), 0.0);
  }
  return pbr_functions::main_pass_post_lighting_processing(pbr, color);
}
#endif

@fragment
fn fragment(in: OnCard) -> Drawn {
#ifdef IMPOSTOR_LEVEL
  slot = u32(in.tint_and_slot.w);
#endif
#ifdef IMPOSTOR_LEVEL
  tint = in.tint_and_slot.rgb;
#endif
#ifdef IMPOSTOR_LEVEL
  instance_value = fract(in.tint_and_slot.w) * (256.0 / 255.0);
#endif
#ifdef IMPOSTOR_LEVEL
  if (impostorDither(in.position.xy) >= in.origin_and_dither.w) { discard; }
#endif
  load_inputs(in.halves_b.w);
  let starts = mat4x4f(in.start_a, in.start_b, in.start_c, in.weights_and_level);
  let rates = mat4x4f(in.rate_a, in.rate_b, in.rate_c, in.window);
  let axes = mat4x4f(wholes_of(in.halves_a.xy), wholes_of(in.halves_a.zw), wholes_of(in.halves_b.xy), vec4f());
  let ray = in.ray_and_seed.xyz;
#ifdef IMPOSTOR_SOLIDS
  if (!impostorMayBeSolid(starts, rates)) { discard; }
#endif
  var traced = impostorTrace(starts, rates, impostorModelRay(axes, ray));
#ifdef IMPOSTOR_LEVEL
  traced.color.a = impostorLayered(traced.color.a, starts[3].xyz);
#endif
  let jitter = view.clip_from_view[2].xy + view.clip_from_view[3].xy;
  let alpha = impostorAlpha(traced.color.a, traced.taps, SAMPLES, impostorNoise(in.position.xy, jitter, in.ray_and_seed.w));
#ifdef IMPOSTOR_SOLIDS
  if (traced.color.a < IMPOSTOR_SOLID) { discard; }
#endif
  if (alpha < 0.002) { discard; }
#ifdef VISIBILITY_RANGE_DITHER
  pbr_functions::visibility_range_dither(in.position, i32(round(in.origin_and_dither.w)));
#endif

  let mean_normal = impostorWorldNormal(traced.taps, axes, vec3f(axes[0].w, axes[1].w, axes[2].w), ray);
  var height = traced.height;
#ifdef IMPOSTOR_SOLIDS
  height -= IMPOSTOR_SOLID_SETBACK;
#endif
  // Standing back also keeps a depth prepass from hiding the main pass.
#ifdef PREPASS_PIPELINE
  height -= impostorStandBack(mean_normal) / impostor.frame.w;
#endif
  let position = vec4f(in.origin_and_dither.xyz + ray * height, 1.0);
  var out: Drawn;
#ifdef PREPASS_PIPELINE
#ifdef NORMAL_PREPASS
  out.normal = vec4f(normalize(mean_normal) * 0.5 + 0.5, 1.0);
#endif
#endif
#ifdef PREPASS_PIPELINE
#ifdef MOTION_VECTOR_PREPASS
  out.motion = motion_of(position);
#endif
#endif
#ifndef PREPASS_PIPELINE
#ifndef IMPOSTOR_SOLIDS
  out.color = lit(in, Surface(traced.taps, vec4f(traced.color.rgb, alpha), mean_normal, position.xyz));
#endif
#endif
  let clip = view.clip_from_world * position;
  out.depth = saturate(clip.z / clip.w);
  return out;
}
