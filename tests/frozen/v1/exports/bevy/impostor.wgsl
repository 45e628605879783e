// An impostor for Bevy 0.19's forward renderer. It serves the main pass, the prepass and shadows.

#import bevy_pbr::{mesh_bindings::mesh, mesh_functions, mesh_view_bindings::view}
#import bevy_pbr::{pbr_functions, pbr_types}
#ifdef MOTION_VECTOR_PREPASS
#import bevy_pbr::prepass_bindings::previous_view_uniforms
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> impostor: ImpostorParameters;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var impostorDiffuse: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var impostorSampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var impostorNormal: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var impostorDepth: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var impostorFrames: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var impostorOrm: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var impostorEmissive: texture_2d<f32>;

// Draws an impostor as `impostor render` does. docs/drawing.md explains each step.
//
// Declare these beside it, with the values and textures of the export's manifest:
//   var<uniform> impostor: ImpostorParameters;
//   var impostorDiffuse, impostorNormal, impostorDepth, impostorFrames: texture_2d<f32>;
//   var impostorSampler: sampler;  // Trilinear.
// Positions and directions are in the model's space unless a comment says otherwise.

struct ImpostorParameters {
  frame: vec4f,
  pivot: vec4f,
  grid: vec4f,
  ring: vec4f,
  tile: vec4f,
  depthChannel: vec4f,
  maps: vec4f,
  style: vec4f,
}

const IMPOSTOR_TURN: f32 = 6.28318531;

// From a direction to views and weights.

struct ImpostorViews {
  views: vec4f,
  weights: vec4f,
}

fn impostorRight(direction: vec3f) -> vec3f {
  let level = length(direction.xz);
  if (level < 1e-6) { return vec3f(1.0, 0.0, 0.0); }
  return vec3f(direction.z, 0.0, -direction.x) / level;
}

fn impostorCell(index: f32) -> vec2f {
  let row = floor((index + 0.5) / impostor.grid.y);
  return vec2f(index - row * impostor.grid.y, row);
}

// Between the lower half of an octahedron and the corners of its square. Zero counts as positive.
fn impostorFold(place: vec2f, size: f32) -> vec2f {
  return select(vec2f(1.0), vec2f(-1.0), place < vec2f(0.0)) * (size - abs(place.yx));
}

fn impostorDirectionAt(azimuth: f32, elevation: f32) -> vec3f {
  return vec3f(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
}

fn impostorViewDirection(index: f32) -> vec3f {
  let cell = impostorCell(index);
  let last = impostor.grid.y - 1.0;
  if (impostor.grid.x < 1.5) {  // In whole numbers, so that the poles are exact.
    var level = select(2.0 * cell - last, vec2f(cell.x - cell.y, cell.x + cell.y - last), impostor.grid.x < 0.5);
    let y = last - abs(level.x) - abs(level.y);
    if (y < 0.0) { level = impostorFold(level, last); }
    return normalize(vec3f(level.x, y, level.y));
  }
  if (impostor.grid.x < 2.5) {
    let turns = (cell + vec2f(0.0, 0.5)) / impostor.grid.y;
    return impostorDirectionAt(IMPOSTOR_TURN * turns.x, IMPOSTOR_TURN * (0.25 - 0.5 * turns.y));
  }
  if (index >= impostor.ring.x) { return vec3f(0.0, 1.0, 0.0); }
  return impostorDirectionAt(IMPOSTOR_TURN * index / impostor.ring.x, impostor.ring.y);
}

// A span is two neighbours along one axis of the grid, and the weight of the second.
fn impostorClampedSpan(position: f32) -> vec3f {
  let inside = clamp(position, 0.0, impostor.grid.y - 1.0);
  let first = min(floor(inside), impostor.grid.y - 2.0);
  return vec3f(first, first + 1.0, inside - first);
}

fn impostorAzimuthSpan(direction: vec3f, count: f32) -> vec3f {
  let turns = select(fract(atan2(direction.x, direction.z) / IMPOSTOR_TURN), 0.0, length(direction.xz) < 1e-6);
  let first = min(floor(turns * count), count - 1.0);
  return vec3f(first, select(0.0, first + 1.0, first + 1.0 < count), turns * count - first);
}

fn impostorOnOctahedron(d: vec3f) -> vec2f {
  if (impostor.grid.x < 0.5) {
    let sum = abs(d.x) + max(d.y, 0.0) + abs(d.z);
    if (sum < 1e-6) { return vec2f(1.0); }
    return vec2f(d.z + d.x, d.z - d.x) / sum;
  }
  let level = d.xz / (abs(d.x) + abs(d.y) + abs(d.z));
  return select(level, impostorFold(level, 1.0), d.y < 0.0);
}

fn impostorChooseViews(direction: vec3f) -> ImpostorViews {
  let elevation = atan2(direction.y, length(direction.xz));
  if (impostor.grid.x > 2.5) {
    let around = impostorAzimuthSpan(direction, impostor.ring.x);
    let top = impostor.ring.z * saturate((elevation - impostor.ring.y) / (IMPOSTOR_TURN / 4.0 - impostor.ring.y));
    return ImpostorViews(vec4f(around.xy, impostor.ring.x, 0.0), vec4f(vec2f(1.0 - around.z, around.z) * (1.0 - top), top, 0.0));
  }
  var across = impostorAzimuthSpan(direction, impostor.grid.y);
  var down = impostorClampedSpan((0.5 - 2.0 * elevation / IMPOSTOR_TURN) * impostor.grid.y - 0.5);
  if (impostor.grid.x < 1.5) {
    let position = (impostorOnOctahedron(direction) * 0.5 + 0.5) * (impostor.grid.y - 1.0);
    across = impostorClampedSpan(position.x);
    down = impostorClampedSpan(position.y);
  }
  return ImpostorViews(down.xxyy * impostor.grid.y + across.xyxy,
                       vec2f(1.0 - across.z, across.z).xyxy * vec2f(1.0 - down.z, down.z).xxyy);
}

fn impostorNearestView(chosen: ImpostorViews) -> f32 {
  var best = 0;
  for (var slot = 1; slot < 4; slot++) {
    if (chosen.weights[slot] > chosen.weights[best]) { best = slot; }
  }
  return chosen.views[best];
}

// The card.

// Where the rays start: a point (w = 1), or for parallel rays a direction (w = 0). `axis` points back along the
// camera's line of sight. Take both from the view being drawn, which in a shadow pass is the light's.
fn impostorEye(camera: vec3f, axis: vec3f, orthographic: bool) -> vec4f {
  let billboard = impostor.style.y;
  if (billboard < 0.5 && !orthographic) { return vec4f(camera, 1.0); }
  let toward = normalize(select(camera - impostor.frame.xyz, axis, orthographic || billboard < 1.5));
  if (billboard < 1.5) { return vec4f(toward, 0.0); }
  if (billboard < 2.5) { return vec4f(cross(impostorRight(toward), vec3f(0.0, 1.0, 0.0)), 0.0); }
  return vec4f(impostorViewDirection(impostorNearestView(impostorChooseViews(toward))), 0.0);
}

// Where the card's corner with these texture coordinates goes.
fn impostorCardPoint(uv: vec2f, eye: vec4f) -> vec3f {
  let center = impostor.frame.xyz;
  let toEye = eye.xyz - center * eye.w;
  let facing = normalize(toEye);
  let right = impostorRight(facing);
  let offset = (right * (2.0 * uv.x - 1.0) + cross(facing, right) * (1.0 - 2.0 * uv.y)) * impostor.frame.w;
  // With true rays the foot is right on any plane, but the front of the model looks larger than its middle.
  if (eye.w > 0.5) { return center + offset / max(1.0 - impostor.frame.w / length(toEye), 0.1); }
  return center + offset + facing * dot(impostor.pivot.xyz - center, facing);
}

// From a pixel to a place in each view. Lengths are in frame radii, and the ray is origin + along * ray.

// The ray in one view. `inTile` and `height` each hold a start and a rate.
struct ImpostorPath {
  cell: vec2f,
  inTile: vec4f,
  height: vec2f,
  level: f32,
  along: f32,  // Where it meets the surface.
  weight: f32,
}

// The view's centre along its right and up, and its size.
fn impostorViewFrame(cell: vec2f) -> vec4f {
  let center = textureLoad(impostorFrames, vec2i(cell) * vec2i(2, 1), 0);
  let size = textureLoad(impostorFrames, vec2i(cell) * vec2i(2, 1) + vec2i(1, 0), 0);
  let stored = (vec4f(center.xz, size.xz) * 256.0 + vec4f(center.yw, size.yw)) / 257.0;
  return vec4f(stored.xy * 2.0 - 1.0, stored.zw) * impostor.tile.w;
}

// Keeps a tap inside its tile, on both of the levels that it blends.
fn impostorAtlasUv(cell: vec2f, inTile: vec2f, level: f32) -> vec2f {
  let margin = 0.5 * exp2(ceil(level)) / impostor.tile.xy;
  return (cell + clamp(inTile, margin, 1.0 - margin)) / impostor.grid.yz;
}

// How far the view's surface lies above the ray.
fn impostorGap(path: ImpostorPath, along: f32) -> f32 {
  let uv = impostorAtlasUv(path.cell, path.inTile.xy + path.inTile.zw * along, path.level);
  let stored = textureSampleLevel(impostorDepth, impostorSampler, uv, path.level);
  return dot(stored, impostor.depthChannel) * 2.0 - 1.0 - (path.height.x + path.height.y * along);
}

// Returns where the ray meets the surface, and how far to trust that.
fn impostorMarch(path: ImpostorPath, reach: f32) -> vec2f {
  let stride = reach / 6.0;
  var along = reach;
  var gap = impostorGap(path, along);
  var before = gap;
  for (var probe = 0; probe < 12 && gap < 0.0; probe++) {
    along -= stride;
    before = gap;
    gap = impostorGap(path, along);
  }
  if (gap < 0.0 || before >= 0.0) { return vec2f(along, 1.0); }
  let wall = max((gap - before) / (stride * path.height.y) - 1.0, 0.0);
  return vec2f(along + stride * gap / (gap - before), 1.0 / (1.0 + 3.0 * wall));
}

fn impostorFollow(index: f32, weight: f32, origin: vec3f, ray: vec3f, pixel: f32) -> ImpostorPath {
  var path: ImpostorPath;
  if (weight <= 0.0) { return path; }
  path.cell = impostorCell(index);
  let frame = impostorViewFrame(path.cell);
  let direction = impostorViewDirection(index);
  let right = impostorRight(direction);
  let axes = mat2x3f(right, cross(direction, right));
  let scale = vec2f(1.0, -1.0) / frame.zw;
  path.inTile = vec4f(0.5 + (origin * axes - frame.xy) * scale, (ray * axes) * scale);
  path.height = vec2f(dot(origin, direction), max(dot(ray, direction), 0.2));
  let texels = pixel * impostor.tile.xy / frame.zw;
  path.level = min(0.5 * log2(max(0.5 * texels.x * texels.y, 1.0)), impostor.tile.z);  // Half a level sharp.

  var hit = vec2f(-path.height.x / path.height.y, 1.0);
  if (impostor.style.x > 2.5) {
    hit = impostorMarch(path, sqrt(max(1.0 - dot(origin, origin), 0.01)));
  } else if (impostor.style.x > 1.5) {
    hit.x += impostorGap(path, hit.x) / path.height.y;
  }
  path.along = hit.x;
  path.weight = hit.y * weight;
  return path;
}

// Adds the view to `color`. Returns its tap: atlas coordinates, weight times alpha, and level.
fn impostorTap(path: ImpostorPath, along: f32, weight: f32, color: ptr<function, vec4f>) -> vec4f {
  let inTile = path.inTile.xy + path.inTile.zw * along;
  if (weight <= 0.0 || any(abs(inTile - 0.5) > vec2f(0.5))) { return vec4f(0.0); }
  let uv = impostorAtlasUv(path.cell, inTile, path.level);
  let diffuse = textureSampleLevel(impostorDiffuse, impostorSampler, uv, path.level);
  *color += vec4f(diffuse.rgb, 1.0) * (weight * diffuse.a);
  return vec4f(uv, weight * diffuse.a, path.level);
}

// Any other map, such as orm or emissive, at the taps that impostorDraw() returned.
fn impostorSample(map: texture_2d<f32>, taps: mat4x4f) -> vec3f {
  var sum = vec4f(0.0);
  for (var slot = 0; slot < 4; slot++) {
    sum += vec4f(textureSampleLevel(map, impostorSampler, taps[slot].xy, taps[slot].w).rgb, 1.0) * taps[slot].z;
  }
  return sum.rgb / max(sum.a, 1e-6);
}

// Right for uneven and mirroring scales too.
fn impostorTurnNormal(toWorld: mat4x4f, normal: vec3f) -> vec3f {
  let x = toWorld[0].xyz;
  let y = toWorld[1].xyz;
  let z = toWorld[2].xyz;
  return normalize(mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * normal / dot(cross(x, y), z));
}

struct ImpostorSurface {
  color: vec4f,  // Linear, with coverage in alpha.
  normal: vec3f,  // This and `position` are in the space that `toWorld` leads to.
  position: vec3f,
  taps: mat4x4f,
}

// `pixelSize` is how far `cardPoint` moves from one pixel to the next.
fn impostorDraw(cardPoint: vec3f, eye: vec4f, pixelSize: f32, toWorld: mat4x4f) -> ImpostorSurface {
  let ray = normalize(eye.xyz - cardPoint * eye.w);
  let onCard = (cardPoint - impostor.frame.xyz) / impostor.frame.w;
  let origin = onCard - ray * dot(onCard, ray);
  var chosen = impostorChooseViews(normalize(eye.xyz - impostor.frame.xyz * eye.w));
  if (impostor.style.x < 0.5) { chosen = ImpostorViews(vec4f(impostorNearestView(chosen)), vec4f(1.0, 0.0, 0.0, 0.0)); }

  var paths: array<ImpostorPath, 4>;
  var along: vec4f;
  var weights: vec4f;
  for (var slot = 0; slot < 4; slot++) {
    paths[slot] = impostorFollow(chosen.views[slot], chosen.weights[slot], origin, ray, pixelSize / impostor.frame.w);
    along[slot] = paths[slot].along;
    weights[slot] = paths[slot].weight;
  }
  weights /= dot(weights, vec4f(1.0));
  // One view's depth is noisy in foliage, so marched views meet part of the way.
  if (impostor.style.x > 2.5) { along = mix(along, vec4f(dot(along, weights)), 0.4); }

  var sum = vec4f(0.0);
  var taps: mat4x4f;
  for (var slot = 0; slot < 4; slot++) { taps[slot] = impostorTap(paths[slot], along[slot], weights[slot], &sum); }
  let coverage = max(sum.a, 1e-6);
  let blended = (impostorSample(impostorNormal, taps) * 2.0 - 1.0) * impostor.maps.x;
  let met = origin + ray * (dot(along, transpose(taps)[2]) / coverage);
  return ImpostorSurface(vec4f(sum.rgb / coverage, sum.a),
                         impostorTurnNormal(toWorld, select(ray, blended, length(blended) > 0.001)),
                         (toWorld * vec4f(impostor.frame.xyz + met * impostor.frame.w, 1.0)).xyz, taps);
}

// An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
fn impostorDither(pixel: vec2f) -> f32 {
  return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

struct Corner {
  @builtin(instance_index) instance: u32,
#ifdef PREPASS_PIPELINE
  @location(1) uv: vec2f,
#else
  @location(2) uv: vec2f,
#endif
}

struct OnCard {
  @builtin(position) position: vec4f,
  @location(0) card_point: vec3f,
  @location(1) @interpolate(flat) eye: vec4f,
  @location(2) @interpolate(flat) instance: u32,
  @location(3) @interpolate(flat) dither: i32,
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
#ifdef MOTION_VECTOR_PREPASS
  @location(1) motion: vec2f,
#endif
#endif
}

fn is_orthographic() -> bool {
  return view.clip_from_view[3].w == 1.0;
}

@vertex
fn vertex(corner: Corner) -> OnCard {
  let to_world = mesh_functions::get_world_from_local(corner.instance);
  let from_view = mesh_functions::get_local_from_world(corner.instance) * view.world_from_view;
  var out: OnCard;
  out.eye = impostorEye(from_view[3].xyz, from_view[2].xyz, is_orthographic());
  out.card_point = impostorCardPoint(corner.uv, out.eye);
  out.position = view.clip_from_world * to_world * vec4f(out.card_point, 1.0);
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
  out.position.z = min(out.position.z, 1.0);
#endif
  out.instance = corner.instance;
#ifdef VISIBILITY_RANGE_DITHER
  out.dither = mesh_functions::get_visibility_range_dither_level(corner.instance, to_world[3]);
#endif
  return out;
}

#ifndef PREPASS_PIPELINE
fn lit(in: OnCard, surface: ImpostorSurface) -> vec4f {
  let orm = select(vec3f(1.0, 1.0, 0.0), impostorSample(impostorOrm, surface.taps), impostor.maps.y > 0.0);
  var pbr = pbr_types::pbr_input_new();
  pbr.material.base_color = vec4f(surface.color.rgb, 1.0);
  pbr.material.perceptual_roughness = orm.g;
  pbr.material.metallic = orm.b;
  pbr.material.emissive = vec4f(impostorSample(impostorEmissive, surface.taps) * impostor.maps.z, 0.0);
  pbr.material.flags |= pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
  pbr.diffuse_occlusion = vec3f(orm.r);
  pbr.frag_coord = in.position;
  pbr.world_position = vec4f(surface.position, 1.0);
  pbr.world_normal = surface.normal;
  pbr.N = surface.normal;
  pbr.is_orthographic = is_orthographic();
  pbr.V = pbr_functions::calculate_view(pbr.world_position, pbr.is_orthographic);
  pbr.flags = mesh[in.instance].flags;
  return pbr_functions::main_pass_post_lighting_processing(pbr, pbr_functions::apply_pbr_lighting(pbr));
}
#endif

@fragment
fn fragment(in: OnCard) -> Drawn {
  let pixel_size = max(length(dpdx(in.card_point)), length(dpdy(in.card_point)));
  let to_world = mesh_functions::get_world_from_local(in.instance);
  let surface = impostorDraw(in.card_point, in.eye, pixel_size, to_world);
  if (surface.color.a < impostor.maps.w) { discard; }
#ifdef VISIBILITY_RANGE_DITHER
  pbr_functions::visibility_range_dither(in.position, in.dither);
#endif

  var out: Drawn;
  var position = vec4f(surface.position, 1.0);
#ifdef PREPASS_PIPELINE
  // The light and the camera find slightly different surfaces, so the caster stands back. That also keeps a depth
  // prepass from hiding the main pass.
  let toward = normalize(in.eye.xyz - in.card_point * in.eye.w);
  position -= to_world * vec4f(toward * (impostor.style.z * impostor.frame.w), 0.0);
#ifdef NORMAL_PREPASS
  out.normal = vec4f(surface.normal * 0.5 + 0.5, 1.0);
#endif
#ifdef MOTION_VECTOR_PREPASS
  let now = view.unjittered_clip_from_world * position;
  let before = previous_view_uniforms.clip_from_world * position;
  out.motion = (now.xy / now.w - before.xy / before.w) * vec2f(0.5, -0.5);
#endif
#else
  out.color = lit(in, surface);
#endif
  let clip = view.clip_from_world * position;
  out.depth = saturate(clip.z / clip.w);
  return out;
}
