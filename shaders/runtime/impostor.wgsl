// Generated from impostor.glsl by scripts/generate.
// Draws an impostor as `impostor render` does. docs/drawing.md explains each step.
// Declare its inputs beside it: var<uniform> impostor: ImpostorParameters, each texture as a texture_2d<f32>, and a
// trilinear sampler impostorSampler.
//
// The export's manifest holds the inputs. The textures are impostorDiffuse, impostorNormal, impostorDepth and
// impostorFrames, and these are the vectors, with their x, y, z and w:
//   impostorFrame        | Centre | | | Radius
//   impostorPivot        | Pivot | | |
//   impostorGrid         | 0 `hemi-oct`, 1 `oct`, 2 `azel`, 3 `ring` | Columns | Rows |
//   impostorRing         | Views | Elevation in radians | 1 with a top view |
//   impostorTile         | Width | Height | Last usable level | Scale of `impostorFrames`
//   impostorDepthChannel | 1 for red | | | 1 for alpha
//   impostorMaps         | 1 with normals | 1 with `orm` | Emissive strength | Alpha cut-off
//   impostorStyle        | Mode, 0 to 3 | Card, 0 to 3 | How far a shadow caster stands back, in radii |
// Positions and directions are in the model's right-handed space unless a comment says otherwise.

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

fn impostorRight(direction: vec3f) -> vec3f {
  let level = length(direction.xz);
  return select(vec3f(direction.z, 0.0, -direction.x) / level, vec3f(1.0, 0.0, 0.0), level < 0.000001);
}

fn impostorCell(index: f32) -> vec2f {
  let row = floor((index + 0.5) / impostor.grid.y);
  return vec2f(index - row * impostor.grid.y, row);
}

// Between the lower half of an octahedron and the corners of its square. Zero counts as positive.
fn impostorFold(place: vec2f, size: f32) -> vec2f {
  return vec2f(select(1.0, -1.0, place.x < 0.0), select(1.0, -1.0, place.y < 0.0)) * (vec2f(size) - abs(place.yx));
}

fn impostorDirectionAt(azimuth: f32, elevation: f32) -> vec3f {
  return vec3f(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
}

fn impostorViewDirection(index: f32) -> vec3f {
  let cell = impostorCell(index);
  let last = impostor.grid.y - 1.0;
  if (impostor.grid.x < 1.5) {  // In whole numbers, so that the poles are exact.
    var level = select(2.0 * cell - vec2f(last), vec2f(cell.x - cell.y, cell.x + cell.y - last), impostor.grid.x < 0.5);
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
  let turns = select(fract(atan2(direction.x, direction.z) / IMPOSTOR_TURN), 0.0, length(direction.xz) < 0.000001);
  let first = min(floor(turns * count), count - 1.0);
  return vec3f(first, select(0.0, first + 1.0, first + 1.0 < count), turns * count - first);
}

fn impostorOnOctahedron(d: vec3f) -> vec2f {
  if (impostor.grid.x < 0.5) {
    let sum = abs(d.x) + max(d.y, 0.0) + abs(d.z);
    return select(vec2f(d.z + d.x, d.z - d.x) / sum, vec2f(1.0), sum < 0.000001);
  }
  let level = d.xz / (abs(d.x) + abs(d.y) + abs(d.z));
  return select(level, impostorFold(level, 1.0), d.y < 0.0);
}

fn impostorChooseViewsInto(direction: vec3f, views: ptr<function, vec4f>, weights: ptr<function, vec4f>) {
  let elevation = atan2(direction.y, length(direction.xz));
  var across = impostorAzimuthSpan(direction, select(impostor.ring.x, impostor.grid.y, impostor.grid.x < 2.5));
  if (impostor.grid.x < 2.5) {
    var down = impostorClampedSpan((0.5 - 2.0 * elevation / IMPOSTOR_TURN) * impostor.grid.y - 0.5);
    if (impostor.grid.x < 1.5) {
      let position = (impostorOnOctahedron(direction) * 0.5 + vec2f(0.5)) * (impostor.grid.y - 1.0);
      across = impostorClampedSpan(position.x);
      down = impostorClampedSpan(position.y);
    }
    (*views) = down.xxyy * impostor.grid.y + across.xyxy;
    (*weights) = mix(vec4f(1.0, 0.0, 1.0, 0.0), vec4f(0.0, 1.0, 0.0, 1.0), across.z) *
              mix(vec4f(1.0, 1.0, 0.0, 0.0), vec4f(0.0, 0.0, 1.0, 1.0), down.z);
  } else {
    let top = impostor.ring.z * clamp((elevation - impostor.ring.y) / (IMPOSTOR_TURN / 4.0 - impostor.ring.y), 0.0, 1.0);
    (*views) = vec4f(across.xy, impostor.ring.x, 0.0);
    (*weights) = vec4f(vec2f(1.0 - across.z, across.z) * (1.0 - top), top, 0.0);
  }
}

struct ImpostorViews {
  views: vec4f,
  weights: vec4f,
}

fn impostorChooseViews(direction: vec3f) -> ImpostorViews {
  var views: vec4f;
  var weights: vec4f;
  impostorChooseViewsInto(direction, &views, &weights);
  return ImpostorViews(views, weights);
}

fn impostorNearestView(views: vec4f, weights: vec4f) -> f32 {
  let most = max(max(weights.x, weights.y), max(weights.z, weights.w));
  return select((select((select(views.w, views.z, weights.z == most)), views.y, weights.y == most)), views.x, weights.x == most);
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
  var views: vec4f;
  var weights: vec4f;
  impostorChooseViewsInto(toward, &views, &weights);
  return vec4f(impostorViewDirection(impostorNearestView(views, weights)), 0.0);
}

// Where the card's corner with these texture coordinates goes.
fn impostorCardPoint(uv: vec2f, eye: vec4f) -> vec3f {
  let toEye = eye.xyz - impostor.frame.xyz * eye.w;
  let facing = normalize(toEye);
  let right = impostorRight(facing);
  let offset = (right * (2.0 * uv.x - 1.0) + cross(facing, right) * (1.0 - 2.0 * uv.y)) * impostor.frame.w;
  // With true rays the foot is right on any plane, but the front of the model looks larger than its middle.
  if (eye.w > 0.5) { return impostor.frame.xyz + offset / max(1.0 - impostor.frame.w / length(toEye), 0.1); }
  return impostor.frame.xyz + offset + facing * dot(impostor.pivot.xyz - impostor.frame.xyz, facing);
}

// From a pixel to a place in each view. Lengths are in frame radii, and the ray is origin + along * ray.

// The view's centre along its right and up, and its size.
fn impostorViewFrame(cell: vec2f) -> vec4f {
  let texels = vec2f(2.0 * impostor.grid.y, max(impostor.grid.z, 2.0));  // Godot 3 would decode a texelFetch as sRGB.
  let center = textureSampleLevel(impostorFrames, impostorSampler, vec2f(2.0 * cell.x + 0.5, cell.y + 0.5) / texels, 0.0);
  let size = textureSampleLevel(impostorFrames, impostorSampler, vec2f(2.0 * cell.x + 1.5, cell.y + 0.5) / texels, 0.0);
  let stored = (vec4f(center.xz, size.xz) * 256.0 + vec4f(center.yw, size.yw)) / 257.0;
  return vec4f(stored.xy * 2.0 - vec2f(1.0), stored.zw) * impostor.tile.w;
}

// Keeps a tap inside its tile, on both of the levels that it blends.
fn impostorAtlasUv(cell: vec2f, inTile: vec2f, level: f32) -> vec2f {
  let margin = 0.5 * exp2(ceil(level)) / impostor.tile.xy;
  return (cell + clamp(inTile, margin, vec2f(1.0) - margin)) / impostor.grid.yz;
}

// How far the view's surface lies above the ray. `path` and `height` each hold a start and a rate.
fn impostorGap(cell: vec2f, path: vec4f, height: vec2f, level: f32, along: f32) -> f32 {
  let stored = textureSampleLevel(impostorDepth, impostorSampler, impostorAtlasUv(cell, path.xy + path.zw * along, level), level);
  return dot(stored, impostor.depthChannel) * 2.0 - 1.0 - (height.x + height.y * along);
}

// Returns where the ray meets the surface, and how far to trust that.
fn impostorMarch(cell: vec2f, path: vec4f, height: vec2f, level: f32, reach: f32) -> vec2f {
  let stride = reach / 6.0;
  var along = reach;
  var gap = impostorGap(cell, path, height, level, along);
  var before = gap;
  for (var probe = 0; probe < 12; probe++) {
    if (gap >= 0.0) { break; }
    along -= stride;
    before = gap;
    gap = impostorGap(cell, path, height, level, along);
  }
  if (gap < 0.0 || before >= 0.0) { return vec2f(along, 1.0); }
  let wall = max((gap - before) / (stride * height.y) - 1.0, 0.0);
  return vec2f(along + stride * gap / (gap - before), 1.0 / (1.0 + 3.0 * wall));
}

// Returns where the ray meets this view's surface, the view's weight, and the mip level.
fn impostorFollow(index: f32, weight: f32, origin: vec3f, ray: vec3f, pixel: f32, path: ptr<function, vec4f>) -> vec3f {
  (*path) = vec4f(0.0);
  if (weight <= 0.0) { return vec3f(0.0); }
  let cell = impostorCell(index);
  let frame = impostorViewFrame(cell);
  let direction = impostorViewDirection(index);
  let right = impostorRight(direction);
  let up = cross(direction, right);
  let scale = vec2f(1.0, -1.0) / frame.zw;
  (*path) = vec4f(vec2f(0.5) + (vec2f(dot(origin, right), dot(origin, up)) - frame.xy) * scale,
              vec2f(dot(ray, right), dot(ray, up)) * scale);
  let height = vec2f(dot(origin, direction), max(dot(ray, direction), 0.2));
  let texels = pixel * impostor.tile.xy / frame.zw;
  let level = min(0.5 * log2(max(0.5 * texels.x * texels.y, 1.0)), impostor.tile.z);  // Half a level sharp.

  var hit = vec2f(-height.x / height.y, 1.0);
  if (impostor.style.x > 2.5) {
    hit = impostorMarch(cell, (*path), height, level, sqrt(max(1.0 - dot(origin, origin), 0.01)));
  } else if (impostor.style.x > 1.5) {
    hit.x += impostorGap(cell, (*path), height, level, hit.x) / height.y;
  }
  return vec3f(hit.x, hit.y * weight, level);
}

// Adds the view to `color`. Returns its tap: atlas coordinates, weight times alpha, and level.
fn impostorTap(index: f32, path: vec4f, along: f32, weight: f32, level: f32, color: ptr<function, vec4f>) -> vec4f {
  let inTile = path.xy + path.zw * along;
  if (weight <= 0.0 || max(abs(inTile.x - 0.5), abs(inTile.y - 0.5)) > 0.5) { return vec4f(0.0); }
  let uv = impostorAtlasUv(impostorCell(index), inTile, level);
  let diffuse = textureSampleLevel(impostorDiffuse, impostorSampler, uv, level);
  (*color) += vec4f(diffuse.rgb, 1.0) * (weight * diffuse.a);
  return vec4f(uv, weight * diffuse.a, level);
}

// Any other map, such as orm or emissive, at the taps that impostorDraw() returned.
fn impostorSample(map: texture_2d<f32>, taps: mat4x4f) -> vec3f {
  let sum = textureSampleLevel(map, impostorSampler, taps[0].xy, taps[0].w).rgb * taps[0].z + textureSampleLevel(map, impostorSampler, taps[1].xy, taps[1].w).rgb * taps[1].z +
             textureSampleLevel(map, impostorSampler, taps[2].xy, taps[2].w).rgb * taps[2].z + textureSampleLevel(map, impostorSampler, taps[3].xy, taps[3].w).rgb * taps[3].z;
  return sum / max(taps[0].z + taps[1].z + taps[2].z + taps[3].z, 0.000001);
}

// Right for uneven and mirroring scales too.
fn impostorTurnNormal(toWorld: mat4x4f, normal: vec3f) -> vec3f {
  let x = toWorld[0].xyz;
  let y = toWorld[1].xyz;
  let z = toWorld[2].xyz;
  return normalize((cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) / dot(cross(x, y), z));
}

// `pixelSize` is how far `cardPoint` moves from one pixel to the next. `color` is linear, with coverage in alpha;
// `normal` and `position` are in the space that `toWorld` leads to.
fn impostorDrawInto(cardPoint: vec3f, eye: vec4f, pixelSize: f32, toWorld: mat4x4f, color: ptr<function, vec4f>, normal: ptr<function, vec3f>, position: ptr<function, vec3f>) -> mat4x4f {
  let ray = normalize(eye.xyz - cardPoint * eye.w);
  var origin = (cardPoint - impostor.frame.xyz) / impostor.frame.w;
  origin -= ray * dot(origin, ray);
  var views: vec4f;
  var weights: vec4f;
  impostorChooseViewsInto(normalize(eye.xyz - impostor.frame.xyz * eye.w), &views, &weights);
  if (impostor.style.x < 0.5) {
    views.x = impostorNearestView(views, weights);
    weights = vec4f(1.0, 0.0, 0.0, 0.0);
  }

  let pixel = pixelSize / impostor.frame.w;
  var pathA: vec4f;
  var pathB: vec4f;
  var pathC: vec4f;
  var pathD: vec4f;
  let a = impostorFollow(views.x, weights.x, origin, ray, pixel, &pathA);
  let b = impostorFollow(views.y, weights.y, origin, ray, pixel, &pathB);
  let c = impostorFollow(views.z, weights.z, origin, ray, pixel, &pathC);
  let d = impostorFollow(views.w, weights.w, origin, ray, pixel, &pathD);
  var along = vec4f(a.x, b.x, c.x, d.x);
  weights = vec4f(a.y, b.y, c.y, d.y) / (a.y + b.y + c.y + d.y);
  // One view's depth is noisy in foliage, so marched views meet part of the way.
  if (impostor.style.x > 2.5) { along = mix(along, vec4f(dot(along, weights)), 0.4); }

  var sum = vec4f(0.0);
  let tapA = impostorTap(views.x, pathA, along.x, weights.x, a.z, &sum);
  let tapB = impostorTap(views.y, pathB, along.y, weights.y, b.z, &sum);
  let tapC = impostorTap(views.z, pathC, along.z, weights.z, c.z, &sum);
  let tapD = impostorTap(views.w, pathD, along.w, weights.w, d.z, &sum);
  let taps = mat4x4f(tapA, tapB, tapC, tapD);
  let coverage = max(sum.a, 0.000001);
  (*color) = vec4f(sum.rgb / coverage, sum.a);
  let blended = (impostorSample(impostorNormal, taps) * 2.0 - vec3f(1.0)) * impostor.maps.x;
  (*normal) = impostorTurnNormal(toWorld, select(ray, blended, length(blended) > 0.001));
  let place = origin + ray * (dot(along, vec4f(tapA.z, tapB.z, tapC.z, tapD.z)) / coverage);
  (*position) = (toWorld * vec4f(impostor.frame.xyz + place * impostor.frame.w, 1.0)).xyz;
  return taps;
}

struct ImpostorSurface {
  color: vec4f,
  normal: vec3f,
  position: vec3f,
  taps: mat4x4f,
}

fn impostorDraw(cardPoint: vec3f, eye: vec4f, pixelSize: f32, toWorld: mat4x4f) -> ImpostorSurface {
  var color: vec4f;
  var normal: vec3f;
  var position: vec3f;
  let taps = impostorDrawInto(cardPoint, eye, pixelSize, toWorld, &color, &normal, &position);
  return ImpostorSurface(color, normal, position, taps);
}

// An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
fn impostorDither(pixel: vec2f) -> f32 {
  return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}
