// Generated from impostor.glsl by scripts/generate.
// Draws an impostor as `impostor render` does. docs/drawing.md explains each step.
// Declare its inputs beside it: var<uniform> impostor: ImpostorParameters, each texture as a texture_2d<f32>, and a
// trilinear sampler impostorSampler.
//
// The export's manifest holds the inputs. The textures are impostorDiffuse, impostorNormal, impostorDepth and
// impostorFrames, and these are the vectors, with their x, y, z and w:
//   impostorFrame        | Centre | | | Radius
//   impostorPivot        | Pivot | | |
//   impostorExtent       | How far the model reaches from that centre, in radii | | |
//   impostorGrid         | 0 `hemi-oct`, 1 `oct`, 2 `azel`, 3 `ring` | Columns | Rows |
//   impostorRing         | Views | Elevation in radians | 1 with a top view |
//   impostorTile         | Width | Height | Last usable level | Scale of `impostorFrames`
//   impostorDepthChannel | 1 for red | | | 1 for alpha
//   impostorMaps         | 1 with normals | 1 with `orm` | Emissive strength | 1 with `translucency`
//   impostorFinish       | 1, for no occlusion | Roughness without `orm` | Metalness without `orm` | 1 if it is unlit
//   impostorEmission     | Emission that is the same all over, in linear light | | |
//   impostorCutoffs      | Alpha cut-off at level 0 | At a third of the last level | At two thirds | At the last
//   impostorLighting     | What the mean normal gains towards the camera | What it gains downwards | What the colour gains, as a share |
//   impostorUnderside    | What is added to those three when the camera is 20° below the lowest views | | |
//   impostorSway         | The foot's y | Height | How far a wind of 1 takes the top, in heights | From -1 for upright leaves to 2 for level ones
//   impostorFoliage      | How much red's share of a colour makes it foliage | Green's | Blue's | What is added to that
//   impostorStyle        | Mode, 0 to 3 | Card, 0 to 3 | 1 if `march` takes four colour taps to a pixel | 0 `test`, 1 `coverage`, 2 `dither`, 3 `blend`
// Positions and directions are in the model's right-handed space unless a comment says otherwise.

struct ImpostorParameters {
  frame: vec4f,
  pivot: vec4f,
  extent: vec4f,
  grid: vec4f,
  ring: vec4f,
  tile: vec4f,
  depthChannel: vec4f,
  maps: vec4f,
  finish: vec4f,
  emission: vec4f,
  cutoffs: vec4f,
  lighting: vec4f,
  underside: vec4f,
  sway: vec4f,
  foliage: vec4f,
  style: vec4f,
}

const IMPOSTOR_TURN: f32 = 6.28318531;

// The mip level that is read has texels of this many pixels. Filtered, that is the nearest to a pixel's own box.
const IMPOSTOR_TEXEL_IN_PIXELS: f32 = 0.63;

// From this coverage on, a blended pixel hides what is behind it, and writes depth. That depth lies so many radii
// behind the surface, so that it never hides the surface itself.
const IMPOSTOR_SOLID: f32 = 0.9;
const IMPOSTOR_SOLID_SETBACK: f32 = 0.02;

// Where each map lies in its texture: a corner and a size. A pack's shader drops these, and reads them from its table.
const impostorDiffusePlace: vec4f = vec4f(0.0, 0.0, 1.0, 1.0);
const impostorNormalPlace: vec4f = vec4f(0.0, 0.0, 1.0, 1.0);
const impostorDepthPlace: vec4f = vec4f(0.0, 0.0, 1.0, 1.0);
const impostorFramesPlace: vec4f = vec4f(0.0, 0.0, 1.0, 1.0);

fn impostorPlaced(uv: vec2f, place: vec4f) -> vec2f {
  return place.xy + uv * place.zw;
}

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

fn impostorLargest(values: vec4f) -> f32 {
  return max(max(values.x, values.y), max(values.z, values.w));
}

fn impostorNearestView(views: vec4f, weights: vec4f) -> f32 {
  let most = impostorLargest(weights);
  return select((select((select(views.w, views.z, weights.z == most)), views.y, weights.y == most)), views.x, weights.x == most);
}

// The three that are drawn, the heaviest first. The four are cut into triangles along their shorter diagonal.
fn impostorChooseTriangle(direction: vec3f, views: ptr<function, vec3f>, weights: ptr<function, vec3f>) {
  var four: vec4f;
  var shares: vec4f;
  impostorChooseViewsInto(direction, &four, &shares);
  let nearest = impostorNearestView(four, shares);
  let lead = dot(impostorViewDirection(four.x), impostorViewDirection(four.w)) - dot(impostorViewDirection(four.y), impostorViewDirection(four.z));
  let joinsFirstAndLast = impostor.grid.x < 2.5 && lead > 0.0001;
  four = select(four.yzxw, four.xwyz, joinsFirstAndLast);
  shares = select(shares.yzxw, shares.xwyz, joinsFirstAndLast);
  let corners = vec3f(four.xy, select(four.z, four.w, shares.z < shares.w));
  let parts = vec3f(shares.xy + vec2f(min(shares.z, shares.w)), abs(shares.z - shares.w));
  let most = max(parts.x, max(parts.y, parts.z));
  (*views) = select((select(corners.zxy, corners.yzx, parts.y == most)), corners, parts.x == most);
  (*weights) = select((select(parts.zxy, parts.yzx, parts.y == most)), parts, parts.x == most);
  if (impostor.style.x < 0.5) {
    (*views) = vec3f(nearest);
    (*weights) = vec3f(1.0, 0.0, 0.0);
  }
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

// What is the same for a whole card, or linear over it. From here on, lengths are in frame radii.

// The view's centre along its right and up, and its size.
fn impostorViewFrame(cell: vec2f) -> vec4f {
  let texels = vec2f(2.0 * impostor.grid.y, max(impostor.grid.z, 2.0));  // Godot 3 would decode a texelFetch as sRGB.
  let center = textureSampleLevel(impostorFrames, impostorSampler, impostorPlaced(vec2f(2.0 * cell.x + 0.5, cell.y + 0.5) / texels, impostorFramesPlace), 0.0);
  let size = textureSampleLevel(impostorFrames, impostorSampler, impostorPlaced(vec2f(2.0 * cell.x + 1.5, cell.y + 0.5) / texels, impostorFramesPlace), 0.0);
  let stored = (vec4f(center.xz, size.xz) * 256.0 + vec4f(center.yw, size.yw)) / 257.0;
  return vec4f(stored.xy * 2.0 - vec2f(1.0), max(stored.zw, vec2f(0.00001))) * impostor.tile.w;  // A spare tile has no size.
}

// The nearest elevation that the layout has views for.
fn impostorServedElevation(elevation: f32) -> f32 {
  let lowest = select((select(impostor.ring.y, -IMPOSTOR_TURN, impostor.grid.x < 2.5)), 0.0, impostor.grid.x < 0.5);
  let highest = select(IMPOSTOR_TURN, impostor.ring.y, impostor.grid.x > 2.5 && impostor.ring.z < 0.5);
  return clamp(elevation, lowest, highest);
}

// Far from every view a ray would shear without bound. So from 15 degrees beyond the layout's reach the picture
// eases back to that of the last views, and from 30 degrees it stays there. Returns the elevation to draw from.
fn impostorHeldElevation(elevation: f32) -> f32 {
  let served = impostorServedElevation(elevation);
  let kept = max(IMPOSTOR_TURN / 12.0 - abs(elevation - served), 0.0);
  return clamp(elevation, served - kept, served + kept);
}

fn impostorToEye(eye: vec4f) -> vec3f {
  return normalize(eye.xyz - impostor.frame.xyz * eye.w);
}

// What to add to the mean normal, and to multiply the colour by, to be as bright as the mesh was measured to be.
// It is mostly for the undersides that show from below the lowest views.
fn impostorCorrection(eye: vec4f) -> vec4f {
  let facing = impostorToEye(eye);
  let elevation = atan2(facing.y, length(facing.xz));
  let share = clamp((impostorServedElevation(elevation) - elevation) * (18.0 / IMPOSTOR_TURN), 0.0, 1.5);
  let gains = impostor.lighting.xyz + impostor.underside.xyz * share;
  return vec4f(facing * gains.x - vec3f(0.0, gains.y, 0.0), 1.0 + gains.z);
}

// Turns a vector about `right`, by the angle with this cosine and sine.
fn impostorTilt(before: vec3f, right: vec3f, angle: vec2f) -> vec3f {
  return before * angle.x + cross(before, right) * angle.y + right * (dot(before, right) * (1.0 - angle.x));
}

// A ray in one view. `start` is its place in the atlas from the tile's centre, how far along it the view's plane lies,
// and how much farther a surface lies for each radius of height. `rate` is how that place moves for each radius along
// the ray, and the tile's centre. Returns the view's texels per radius.
fn impostorViewRay(index: f32, origin: vec3f, ray: vec3f, start: ptr<function, vec4f>, rate: ptr<function, vec4f>) -> f32 {
  let cell = impostorCell(index);
  let frame = impostorViewFrame(cell);
  let direction = impostorViewDirection(index);
  let right = impostorRight(direction);
  let up = cross(direction, right);
  let scale = vec2f(1.0, -1.0) / (frame.zw * impostor.grid.yz);
  let slant = 1.0 / max(dot(ray, direction), 0.2);
  let hasDepth = impostor.depthChannel.x + impostor.depthChannel.w;
  (*start) = vec4f((vec2f(dot(origin, right), dot(origin, up)) - frame.xy) * scale, vec2f(-dot(origin, direction), hasDepth) * slant);
  (*rate) = vec4f(vec2f(dot(ray, right), dot(ray, up)) * scale, (cell + vec2f(0.5)) / impostor.grid.yz);
  return sqrt(impostor.tile.x * impostor.tile.y / (frame.z * frame.w));
}

// The ray through a point of the card is origin + along * ray.
fn impostorRay(cardPoint: vec3f, eye: vec4f) -> vec3f {
  return (eye.xyz - cardPoint * eye.w) / length(eye.xyz - impostor.frame.xyz * eye.w);
}

// On the plane through the frame's centre that faces the eye.
fn impostorOrigin(cardPoint: vec3f, eye: vec4f) -> vec3f {
  let origin = (cardPoint - impostor.frame.xyz) / impostor.frame.w;
  return origin - eye.xyz * (dot(origin, eye.xyz) * (1.0 - eye.w));
}

// How far along the ray lies a plane that has the whole model behind it. It stands nearly upright, so that the ground
// cuts it at the model's foot. A card at that depth needs no depth for each pixel, and so keeps the early depth test.
// Filtering spreads the foot over the ground in front of it, so the plane also comes forward by a pixel.
fn impostorFront(cardPoint: vec3f, eye: vec4f, pixelSize: f32) -> f32 {
  let facing = impostorToEye(eye);
  let normal = normalize(facing * vec3f(1.0, facing.y * facing.y, 1.0));
  let reach = min(dot(abs(normal), impostor.extent.xyz), 1.0) + pixelSize / impostor.frame.w;
  return (reach - dot(impostorOrigin(cardPoint, eye), normal)) / dot(facing, normal);
}

// The ray through a point of the card, in each of three views. Interpolate both results over the card. The last
// column of `starts` holds the views' weights, and their mean texels per radius.
fn impostorCardRaysInto(cardPoint: vec3f, eye: vec4f, starts: ptr<function, mat4x4f>, rates: ptr<function, mat4x4f>) {
  let facing = impostorToEye(eye);
  let right = impostorRight(facing);
  let elevation = atan2(facing.y, length(facing.xz));
  let tilt = impostorHeldElevation(elevation) - elevation;
  let angle = select(vec2f(cos(tilt), sin(tilt)), vec2f(1.0, 0.0), tilt == 0.0);
  let origin = impostorTilt(impostorOrigin(cardPoint, eye), right, angle);
  let ray = impostorTilt(impostorRay(cardPoint, eye), right, angle);

  var views: vec3f;
  var weights: vec3f;
  impostorChooseTriangle(impostorTilt(facing, right, angle), &views, &weights);
  var startA: vec4f;
  var rateA: vec4f;
  let texelsA = impostorViewRay(views.x, origin, ray, &startA, &rateA);
  if (impostor.style.x < 0.5) {
    (*starts) = mat4x4f(startA, startA, startA, vec4f(weights, texelsA));
    (*rates) = mat4x4f(rateA, rateA, rateA, vec4f(0.0));
    return;
  }
  var startB: vec4f;
  var startC: vec4f;
  var rateB: vec4f;
  var rateC: vec4f;
  let texelsB = impostorViewRay(views.y, origin, ray, &startB, &rateB);
  let texelsC = impostorViewRay(views.z, origin, ray, &startC, &rateC);
  (*starts) = mat4x4f(startA, startB, startC, vec4f(weights, dot(weights, vec3f(texelsA, texelsB, texelsC))));
  (*rates) = mat4x4f(rateA, rateB, rateC, vec4f(0.0));
}

struct ImpostorRays {
  starts: mat4x4f,
  rates: mat4x4f,
}

fn impostorCardRays(cardPoint: vec3f, eye: vec4f) -> ImpostorRays {
  var starts: mat4x4f;
  var rates: mat4x4f;
  impostorCardRaysInto(cardPoint, eye, &starts, &rates);
  return ImpostorRays(starts, rates);
}

// The same rays for pixels of this size, in the model's units. The mip level takes the place of the texels per radius.
// The last column of `rates` gets how far taps may go from their tile's centre, and that level's texels in the atlas.
fn impostorSizeRays(cardStarts: mat4x4f, cardRates: mat4x4f, pixelSize: f32, starts: ptr<function, mat4x4f>, rates: ptr<function, mat4x4f>) {
  let pixel = pixelSize / impostor.frame.w;
  // Blurred edges pile up where many cards overlap, so from 16 pixels down to 4 a card gets sharper.
  let sharpening = mix(1.0, 0.7, clamp((pixel - 0.125) / 0.375, 0.0, 1.0));
  let level = min(log2(IMPOSTOR_TEXEL_IN_PIXELS * sharpening * max(cardStarts[3].w * pixel, 0.5)), impostor.tile.z);
  let size = impostor.tile.xy * impostor.grid.yz / exp2(max(ceil(level), 0.0));
  (*starts) = mat4x4f(cardStarts[0], cardStarts[1], cardStarts[2], vec4f(cardStarts[3].xyz, level));
  (*rates) = mat4x4f(cardRates[0], cardRates[1], cardRates[2], vec4f(vec2f(0.5) / impostor.grid.yz - vec2f(0.5) / size, size));
}

// A pixel's width at the frame's centre, in the model's units. `clipW` is that point's w, and `magnification` is the
// projection's y scale times the viewport's height in pixels. The vectors are the camera's own, in the model's space.
fn impostorPixelSize(clipW: f32, magnification: f32, right: vec3f, up: vec3f) -> f32 {
  return 2.0 * abs(clipW / magnification) * max(length(right), length(up));
}

// Filtering spreads a picture by most of a pixel. The outline has room for 3% of a radius, and grows by the rest.
fn impostorGrownCorner(uv: vec2f, pixelSize: f32) -> vec2f {
  let growth = max(0.9 * pixelSize / impostor.frame.w - 0.03, 0.0);
  return uv + clamp(10.0 * (uv - vec2f(0.5)), vec2f(-1.0), vec2f(1.0)) * (0.5 * growth);
}

// All that a corner of the card works out: where it goes, and its sized rays. `pixelSize` is a pixel's width at the
// frame's centre. A card under 1.6 pixels would fall between them, so under `blend` and `dither` it is drawn at
// that size, and fainter.
fn impostorCornerInto(uv: vec2f, eye: vec4f, pixelSize: f32, position: ptr<function, vec3f>, starts: ptr<function, mat4x4f>, rates: ptr<function, mat4x4f>) {
  let zoom = select(1.0, max(0.8 * pixelSize / impostor.frame.w, 1.0), impostor.style.w > 1.5);
  let cardPoint = impostorCardPoint(impostorGrownCorner(uv, min(pixelSize / zoom, impostor.frame.w)), eye);
  var cardStarts: mat4x4f;
  var cardRates: mat4x4f;
  impostorCardRaysInto(cardPoint, eye, &cardStarts, &cardRates);
  let thinned = mat4x4f(cardStarts[0], cardStarts[1], cardStarts[2], vec4f(cardStarts[3].xyz / (zoom * zoom), cardStarts[3].w));
  impostorSizeRays(thinned, cardRates, pixelSize / zoom, starts, rates);
  (*position) = impostor.frame.xyz + (cardPoint - impostor.frame.xyz) * zoom;
}

struct ImpostorCorner {
  position: vec3f,
  starts: mat4x4f,
  rates: mat4x4f,
}

fn impostorCorner(uv: vec2f, eye: vec4f, pixelSize: f32) -> ImpostorCorner {
  var position: vec3f;
  var starts: mat4x4f;
  var rates: mat4x4f;
  impostorCornerInto(uv, eye, pixelSize, &position, &starts, &rates);
  return ImpostorCorner(position, starts, rates);
}

// From a pixel's ray to its surface. `window` is the last column of the sized rates.

// How far along the ray lies the surface that the view shows at this point of the ray.
fn impostorSurfaceAt(start: vec4f, rate: vec4f, window: vec4f, level: f32, along: f32) -> f32 {
  let uv = rate.zw + clamp(start.xy + rate.xy * along, -window.xy, window.xy);
  let stored = dot(textureSampleLevel(impostorDepth, impostorSampler, impostorPlaced(uv, impostorDepthPlace), ceil(level)), impostor.depthChannel);
  return start.z + (2.0 * stored - 1.0) * start.w;
}

// The view's diffuse colour at this point of the ray, and in `uv` where it was read.
fn impostorTap(start: vec4f, rate: vec4f, window: vec4f, level: f32, along: f32, uv: ptr<function, vec2f>) -> vec4f {
  let place = start.xy + rate.xy * along;
  let inside = clamp(place, -window.xy, window.xy);
  (*uv) = rate.zw + inside;
  // Beyond its tile a view is empty, and that edge is as blurred as the level.
  let kept = max(vec2f(1.0) - abs(place - inside) * window.zw, vec2f(0.0));
  let color = textureSampleLevel(impostorDiffuse, impostorSampler, impostorPlaced((*uv), impostorDiffusePlace), level);
  return vec4f(color.rgb, color.a * kept.x * kept.y);
}

fn impostorNormalAt(uv: vec2f, level: f32) -> vec3f {
  return textureSampleLevel(impostorNormal, impostorSampler, impostorPlaced(uv, impostorNormalPlace), floor(level + 0.5)).rgb * 2.0 - vec3f(1.0);
}

// Where the ray meets each view's surface, in every mode but `march`. The heaviest view's depth is a first guess, from
// which each view takes one step. One view's depth is noisy in foliage, so they then move towards their mean.
fn impostorStep(starts: mat4x4f, rates: mat4x4f) -> vec3f {
  if (impostor.style.x < 1.5) { return vec3f(starts[0].z, starts[1].z, starts[2].z); }
  let level = starts[3].w;
  let guess = impostorSurfaceAt(starts[0], rates[0], rates[3], level, starts[0].z);
  let own = vec3f(impostorSurfaceAt(starts[0], rates[0], rates[3], level, guess),
                  impostorSurfaceAt(starts[1], rates[1], rates[3], level, guess),
                  impostorSurfaceAt(starts[2], rates[2], rates[3], level, guess));
  return mix(own, vec3f(dot(own, starts[3].xyz) / dot(starts[3].xyz, vec3f(1.0))), 0.3);
}

// `march`, which searches each view and weighs what they find.

// The pixels that the ray crosses sideways, in this view, for each radius along it.
fn impostorSideways(rate: vec4f, level: f32) -> f32 {
  return max(length(rate.xy * impostor.grid.yz * impostor.tile.xy), 0.001) * IMPOSTOR_TEXEL_IN_PIXELS / exp2(level);
}

// Steps from the front of the frame, 1.5 pixels sideways at a time. Returns where the ray meets the surface, and how
// far to trust that: a surface that rises to meet the ray is the side of a step in depth, where this view saw nothing.
// A view that is nearly square to the ray sees little of what the ray does.
fn impostorMarch(start: vec4f, rate: vec4f, window: vec4f, level: f32, weight: f32) -> vec2f {
  if (weight <= 0.0) { return vec2f(0.0); }
  let wanted = 1.5 / impostorSideways(rate, level);
  var stride = clamp(wanted, 0.125, 2.0);
  var along = 1.0 - 0.4 * stride;
  var rise = impostorSurfaceAt(start, rate, window, level - 0.5, along) - along;
  var before = rise - stride;
  for (var probe = 0; probe < 15; probe++) {
    if (rise > -0.25 * min(stride, 2.0 * wanted) || along - stride < -1.0) { break; }
    along -= stride;
    before = rise;
    rise = impostorSurfaceAt(start, rate, window, level - 0.5, along) - along;
  }
  for (var halving = 0; halving < 3; halving++) {  // Only views far from the ray take steps so long.
    if (stride < 2.0 * wanted || rise < 0.0) { break; }
    stride *= 0.5;
    let between = impostorSurfaceAt(start, rate, window, level - 0.5, along + stride) - (along + stride);
    if (between < 0.0) {
      before = between;
    } else {
      along += stride;
      rise = between;
    }
  }
  let slope = max((rise - before) / stride, 0.6);
  return vec2f(along + rise / slope, weight / (max(0.25 * start.w * start.w, 1.0) * max(2.0 * slope - 1.0, 1.0)));
}

// As impostorTap(), or for a fitted atlas the mean of four taps from a finer level, which is nearer to a pixel's own box.
fn impostorColorAt(start: vec4f, rate: vec4f, window: vec4f, level: f32, along: f32, uv: ptr<function, vec2f>) -> vec4f {
  if (impostor.style.x < 2.5 || impostor.style.z < 0.5) { return impostorTap(start, rate, window, level, along, uv); }
  let texels = exp2(level) / IMPOSTOR_TEXEL_IN_PIXELS;
  if (texels < 1.25) { return impostorTap(start, rate, window, level, along, uv); }
  let finer = max(log2(0.36 * texels), 0.0);
  let side = vec2f(0.24 * sqrt(texels * texels - 1.56)) / (impostor.tile.xy * impostor.grid.yz);
  let size = impostor.tile.xy * impostor.grid.yz / exp2(ceil(finer));
  let wider = vec4f(vec2f(0.5) / impostor.grid.yz - vec2f(0.5) / size, size);
  let a = impostorTap(start + vec4f(side, 0.0, 0.0), rate, wider, finer, along, uv);
  let b = impostorTap(start - vec4f(side, 0.0, 0.0), rate, wider, finer, along, uv);
  let c = impostorTap(start + vec4f(side.x, -side.y, 0.0, 0.0), rate, wider, finer, along, uv);
  let d = impostorTap(start - vec4f(side.x, -side.y, 0.0, 0.0), rate, wider, finer, along, uv);
  (*uv) = rate.zw + clamp(start.xy + rate.xy * along, -window.xy, window.xy);
  let sum = a.a + b.a + c.a + d.a;
  return vec4f((a.rgb * a.a + b.rgb * b.a + c.rgb * c.a + d.rgb * d.a) / max(sum, 0.000001), 0.25 * sum);
}

// A flat face that is edge-on to the ray cannot be what the ray hits.
fn impostorTrustInFace(uv: vec2f, alpha: f32, level: f32, ray: vec3f) -> f32 {
  let isHeld = ray.y < -0.25 && abs(impostor.grid.x - 1.5) > 1.0;  // This is then not the picture's ray.
  if (isHeld || alpha * impostor.maps.x <= 0.0) { return 1.0; }
  let normal = impostorNormalAt(uv, level);
  return clamp(10.0 * (abs(dot(normal, ray)) + 0.5 * (1.0 - length(normal))), 0.05, 1.0);
}

// A view that missed the surface that others found, at `found`, has no say if something covers that place in it.
// `doubt` is what its alpha lacks, times how many half pixels to the side it looked.
fn impostorTrustInMiss(start: vec4f, rate: vec4f, window: vec4f, level: f32, found: f32, doubt: f32) -> f32 {
  var uv: vec2f;
  let share = clamp(0.25 * doubt - 1.0, 0.0, 0.98);
  if (share <= 0.0) { return 1.0; }
  return 1.0 - share * impostorTap(start, rate, window, level, found, &uv).a;
}

// Half a pixel sideways, in radii along the ray.
fn impostorLeeway(rates: mat4x4f, level: f32) -> vec3f {
  return vec3f(0.5) / vec3f(impostorSideways(rates[0], level), impostorSideways(rates[1], level), impostorSideways(rates[2], level));
}

// Where the ray meets each view's surface, and the views' weights.
fn impostorMarchAll(starts: mat4x4f, rates: mat4x4f, weights: ptr<function, vec3f>) -> vec3f {
  let a = impostorMarch(starts[0], rates[0], rates[3], starts[3].w, starts[3].x);
  let b = impostorMarch(starts[1], rates[1], rates[3], starts[3].w, starts[3].y);
  let c = impostorMarch(starts[2], rates[2], rates[3], starts[3].w, starts[3].z);
  (*weights) = vec3f(a.y, b.y, c.y) / (a.y + b.y + c.y);
  return vec3f(a.x, b.x, c.x);
}

// Takes weight from the views that cannot have seen what the ray hits. `taps` holds each one's place and alpha.
fn impostorReweigh(starts: mat4x4f, rates: mat4x4f, taps: mat4x4f, ray: vec3f, own: vec3f, along: vec3f, given: vec3f) -> vec3f {
  let level = starts[3].w;
  let alphas = vec3f(taps[0].z, taps[1].z, taps[2].z);
  // Empty texels hold their neighbours' depth, so a view may stop on one, short of a surface that it cannot see.
  let found = dot(own, given * alphas) / max(dot(given, alphas), 0.000001);
  let lack = (vec3f(impostorLargest(vec4f(alphas * sign(given), 0.0))) - alphas) * sign(given);
  let doubt = lack * abs(along - vec3f(found)) / impostorLeeway(rates, level);
  let trust = vec3f(impostorTrustInMiss(starts[0], rates[0], rates[3], level, found, doubt.x) * impostorTrustInFace(taps[0].xy, alphas.x, level, ray),
                    impostorTrustInMiss(starts[1], rates[1], rates[3], level, found, doubt.y) * impostorTrustInFace(taps[1].xy, alphas.y, level, ray),
                    impostorTrustInMiss(starts[2], rates[2], rates[3], level, found, doubt.z) * impostorTrustInFace(taps[2].xy, alphas.z, level, ray));
  var weights = given * trust / (vec3f(1.0) + 7.0 * lack * max(own - vec3f(found), vec3f(0.0)));
  // A view that most of the weight contradicts is outvoted, which keeps solids solid and ghosts away.
  let dissent = abs(alphas - vec3f(dot(weights, alphas) / dot(weights, vec3f(1.0))));
  weights /= vec3f(1.0) + 30.0 * max(dissent - vec3f(0.55), vec3f(0.0));
  return weights * (dot(starts[3].xyz, vec3f(1.0)) / dot(weights, vec3f(1.0)));
}

// Blending the views.

// Takes sized rays; only `march` reads `ray`. `color` is linear, with coverage in alpha, and the surface lies at
// origin + height * ray. Returns each view's tap: atlas coordinates, weight times alpha, and mip level.
fn impostorTraceInto(starts: mat4x4f, rates: mat4x4f, ray: vec3f, color: ptr<function, vec4f>, height: ptr<function, f32>, weights: ptr<function, vec3f>) -> mat4x4f {
  let level = starts[3].w;
  var own: vec3f;
  var along: vec3f;
  if (impostor.style.x > 2.5) {
    own = impostorMarchAll(starts, rates, weights);
    let leeway = impostorLeeway(rates, level);
    along = own + clamp(0.3 * (vec3f(dot(own, (*weights))) - own), -leeway, leeway);
  } else {
    along = impostorStep(starts, rates);
    (*weights) = select(vec3f(starts[3].x, 0.0, 0.0), starts[3].xyz, impostor.style.x > 0.5);
  }

  var uvA: vec2f;
  var uvB = vec2f(0.0);
  var uvC = vec2f(0.0);
  let a = impostorColorAt(starts[0], rates[0], rates[3], level, along.x, &uvA);
  var b = vec4f(0.0);
  var c = vec4f(0.0);
  if (impostor.style.x > 0.5) {
    b = impostorColorAt(starts[1], rates[1], rates[3], level, along.y, &uvB);
    c = impostorColorAt(starts[2], rates[2], rates[3], level, along.z, &uvC);
  }
  if (impostor.style.x > 2.5) {
    (*weights) = impostorReweigh(starts, rates, mat4x4f(vec4f(uvA, a.a, 0.0), vec4f(uvB, b.a, 0.0), vec4f(uvC, c.a, 0.0), vec4f(0.0)), ray, own, along, (*weights));
  }

  let shares = (*weights) * vec3f(a.a, b.a, c.a);
  let coverage = shares.x + shares.y + shares.z;
  let parts = shares / max(coverage, 0.000001);
  (*color) = vec4f(a.rgb * parts.x + b.rgb * parts.y + c.rgb * parts.z, coverage);
  (*height) = dot(along, parts);
  return mat4x4f(vec4f(uvA, shares.x, level), vec4f(uvB, shares.y, level), vec4f(uvC, shares.z, level), vec4f(0.0));
}

struct ImpostorTraced {
  color: vec4f,
  height: f32,
  weights: vec3f,
  taps: mat4x4f,
}

fn impostorTrace(starts: mat4x4f, rates: mat4x4f, ray: vec3f) -> ImpostorTraced {
  var color: vec4f;
  var height: f32;
  var weights: vec3f;
  let taps = impostorTraceInto(starts, rates, ray, &color, &height, &weights);
  return ImpostorTraced(color, height, weights, taps);
}

// A quick look at the heaviest view, which spares a depth pass the trace of most pixels.
fn impostorMayBeSolid(starts: mat4x4f, rates: mat4x4f) -> bool {
  var uv: vec2f;
  let along = select(impostorSurfaceAt(starts[0], rates[0], rates[3], starts[3].w, starts[0].z), starts[0].z, impostor.style.x < 1.5);
  return impostorTap(starts[0], rates[0], rates[3], starts[3].w, along, &uv).a > 0.5;
}

// It is shorter the more the pixel's normals are spread, and zero without a normal map.
fn impostorMeanNormal(taps: mat4x4f) -> vec3f {
  var sum = impostorNormalAt(taps[0].xy, taps[0].w) * taps[0].z;
  if (impostor.style.x > 0.5) { sum += impostorNormalAt(taps[1].xy, taps[1].w) * taps[1].z + impostorNormalAt(taps[2].xy, taps[2].w) * taps[2].z; }
  return sum * (impostor.maps.x / max(taps[0].z + taps[1].z + taps[2].z, 0.000001));
}

// Any other map, such as orm or emissive, at the taps that impostorTrace() or impostorDraw() returned.
fn impostorSample(map: texture_2d<f32>, taps: mat4x4f) -> vec3f {
  var sum = textureSampleLevel(map, impostorSampler, taps[0].xy, taps[0].w).rgb * taps[0].z;
  if (impostor.style.x > 0.5) { sum += textureSampleLevel(map, impostorSampler, taps[1].xy, taps[1].w).rgb * taps[1].z + textureSampleLevel(map, impostorSampler, taps[2].xy, taps[2].w).rgb * taps[2].z; }
  return sum / max(taps[0].z + taps[1].z + taps[2].z, 0.000001);
}

// The same taps, for a map that lies at this place in a pack's texture.
fn impostorPlacedTaps(taps: mat4x4f, place: vec4f) -> mat4x4f {
  return mat4x4f(vec4f(impostorPlaced(taps[0].xy, place), taps[0].zw), vec4f(impostorPlaced(taps[1].xy, place), taps[1].zw),
              vec4f(impostorPlaced(taps[2].xy, place), taps[2].zw), taps[3]);
}

// From a surface to the screen.

// The alpha test that keeps the true area at this mip level.
fn impostorCutoff(level: f32) -> f32 {
  let distances = abs(vec4f(3.0 * max(level, 0.0) / max(impostor.tile.z, 1.0)) - vec4f(0.0, 1.0, 2.0, 3.0));
  return max(dot(impostor.cutoffs, max(vec4f(1.0) - distances, vec4f(0.0))), 0.001);
}

// The share of the pixel to cover: discard at 0. `samples` is the target's count, or 0 in a shadow pass,
// and `noise` is from impostorNoise().
fn impostorAlpha(coverage: f32, taps: mat4x4f, samples: f32, noise: f32) -> f32 {
  let style = select(0.0, impostor.style.w, samples > 0.5);
  if (style > 2.5) { return coverage; }
  if (style > 1.5) { return select(0.0, 1.0, coverage > noise); }
  if (style > 0.5 && samples > 1.5) { return floor(coverage * samples + 0.5) / samples; }  // Drivers round unevenly.
  return step(impostorCutoff(taps[0].w), coverage);
}

// The mean of max(n . light, 0) over the normals that a mean one stands for. It is exact for a flat surface.
fn impostorFacing(meanNormal: vec3f, light: vec3f) -> f32 {
  let mean = dot(meanNormal, light);
  let size = min(length(meanNormal), 1.0);
  let variance = 0.3 * (1.0 - size * size) * max(1.0 - mean * mean / max(size * size, 0.001), 0.0);
  return 0.5 * (mean + sqrt(mean * mean + variance));
}

// The unit normal of a flat surface that this light would make as bright. Give it to an engine's own lighting.
fn impostorLitNormal(meanNormal: vec3f, light: vec3f) -> vec3f {
  let facing = min(impostorFacing(meanNormal, light), 1.0);
  let across = meanNormal - light * dot(meanNormal, light);
  return light * facing + (select(impostorRight(light), normalize(across), length(across) > 0.0001)) * sqrt(1.0 - facing * facing);
}

// The light and the camera find slightly different surfaces, so a shadow's caster stands back by this, in the model's
// units: about three times the depth error of a tree. Leaves stand back less than solids, since they shade each other
// from close by.
fn impostorStandBack(meanNormal: vec3f) -> f32 {
  return 0.1 * impostor.frame.w * (1.0 - min(1.35 * (1.0 - length(meanNormal)), 0.45));
}

// Where the model's axes take a normal, as three columns of about unit length. Right for uneven and mirroring scales.
fn impostorNormalAxes(toWorld: mat4x4f) -> mat4x4f {
  let x = normalize(toWorld[0].xyz);
  let y = toWorld[1].xyz / length(toWorld[0].xyz);
  let z = toWorld[2].xyz / length(toWorld[0].xyz);
  let side = sign(dot(cross(x, y), z));
  return mat4x4f(vec4f(cross(y, z) * side, 0.0), vec4f(cross(z, x) * side, 0.0), vec4f(cross(x, y) * side, 0.0), vec4f(0.0));
}

// The other way for a ray, from the world to the model.
fn impostorModelRay(axes: mat4x4f, worldRay: vec3f) -> vec3f {
  return normalize(vec3f(dot(axes[0].xyz, worldRay), dot(axes[1].xyz, worldRay), dot(axes[2].xyz, worldRay)));
}

// The mean normal in the world, or with no normal map the ray's direction. `gain` is from impostorCorrection().
fn impostorWorldNormal(taps: mat4x4f, axes: mat4x4f, gain: vec3f, worldRay: vec3f) -> vec3f {
  if (impostor.maps.x <= 0.0) { return normalize(worldRay); }
  let mean = impostorMeanNormal(taps) + gain;
  let turned = axes[0].xyz * mean.x + axes[1].xyz * mean.y + axes[2].xyz * mean.z;
  return normalize(turned + 0.000001 * worldRay) * clamp(length(mean), 0.001, 1.0);
}

// For a fragment stage that has only the rays of impostorCardRays(). `pixelSize` is how far `cardPoint` moves from one
// pixel to the next. `meanNormal` and `position` are in the space that `toWorld` leads to.
fn impostorFindInto(cardPoint: vec3f, eye: vec4f, starts: mat4x4f, rates: mat4x4f, pixelSize: f32, toWorld: mat4x4f, color: ptr<function, vec4f>, meanNormal: ptr<function, vec3f>, position: ptr<function, vec3f>) -> mat4x4f {
  var sizedStarts: mat4x4f;
  var sizedRates: mat4x4f;
  impostorSizeRays(starts, rates, pixelSize, &sizedStarts, &sizedRates);
  let ray = impostorRay(cardPoint, eye);
  var traced: vec4f;
  var height: f32;
  var weights: vec3f;
  let taps = impostorTraceInto(sizedStarts, sizedRates, ray, &traced, &height, &weights);
  let correction = impostorCorrection(eye);
  (*color) = vec4f(traced.rgb * correction.w, traced.a);
  (*meanNormal) = impostorWorldNormal(taps, impostorNormalAxes(toWorld), correction.xyz, (toWorld * vec4f(ray, 0.0)).xyz);
  (*position) = (toWorld * vec4f(impostor.frame.xyz + (impostorOrigin(cardPoint, eye) + ray * height) * impostor.frame.w, 1.0)).xyz;
  return taps;
}

struct ImpostorFound {
  color: vec4f,
  meanNormal: vec3f,
  position: vec3f,
  taps: mat4x4f,
}

fn impostorFind(cardPoint: vec3f, eye: vec4f, starts: mat4x4f, rates: mat4x4f, pixelSize: f32, toWorld: mat4x4f) -> ImpostorFound {
  var color: vec4f;
  var meanNormal: vec3f;
  var position: vec3f;
  let taps = impostorFindInto(cardPoint, eye, starts, rates, pixelSize, toWorld, &color, &meanNormal, &position);
  return ImpostorFound(color, meanNormal, position, taps);
}

// All of it in the fragment stage, with a unit normal. It needs fewer varyings, and takes longer.
fn impostorDrawInto(cardPoint: vec3f, eye: vec4f, pixelSize: f32, toWorld: mat4x4f, color: ptr<function, vec4f>, normal: ptr<function, vec3f>, position: ptr<function, vec3f>) -> mat4x4f {
  var starts: mat4x4f;
  var rates: mat4x4f;
  var meanNormal: vec3f;
  impostorCardRaysInto(cardPoint, eye, &starts, &rates);
  let taps = impostorFindInto(cardPoint, eye, starts, rates, pixelSize, toWorld, color, &meanNormal, position);
  (*normal) = normalize(meanNormal);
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

// Some engines draw only what equals the depth of their prepass, whose arithmetic may differ. This rounds a depth to a
// step that both agree on. `ofRadius` is how much depth changes over one radius there.
fn impostorRoundedDepth(depth: f32, ofRadius: f32) -> f32 {
  let unit = exp2(floor(log2(max(abs(ofRadius), 0.000000000001))) - 7.0);
  return floor(depth / unit + 0.5) * unit;
}

// An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
fn impostorDither(pixel: vec2f) -> f32 {
  return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// From 0 to 1, and unrelated between instances, whose origins in the world are given.
fn impostorSeed(origin: vec3f) -> f32 {
  let parts = fract(origin * vec3f(0.7549, 0.5698, 0.4301));
  return fract(dot(parts, parts.yzx + vec3f(1.0)) * 437.585);
}

// The threshold of `dither`. It differs between instances, so that their coverage adds up. `jitter` is how far temporal
// antialiasing has shifted the projection, so that it differs between frames too.
fn impostorNoise(pixel: vec2f, jitter: vec2f, seed: f32) -> f32 {
  return fract(impostorDither(pixel.yx + 99991.0 * jitter + vec2f(floor(61.0 * seed), 0.0)) + 61.0 * seed);
}

// A level. Far away it draws only every 2nd instance, then every 4th and so on, and those stand in for the rest.

// The linear colour of an sRGB one, which is the number 0xRRGGBB.
fn impostorTint(number: f32) -> vec3f {
  let above = floor(vec3f(number) / vec3f(65536.0, 256.0, 1.0));
  let encoded = (above - 256.0 * vec3f(0.0, above.xy)) / 255.0;
  let base = (encoded + vec3f(0.055)) / 1.055;
  let curved = vec3f(exp2(2.4 * log2(base.x)), exp2(2.4 * log2(base.y)), exp2(2.4 * log2(base.z)));
  return mix(encoded / 12.92, curved, step(vec3f(0.04045), encoded));
}

// What to multiply an instance's colour by, and in w how many instances it stands for: 0 if it is not drawn. `range` is
// its distance from the viewer, and it fades out over `farRange`. `pixels` is the size of its layer's grain at a
// distance of 1, or 0 if that is never thinned. The halving starts at 3.5 pixels, and has left a quarter at 2.35. From
// there on, the cards to a pixel stay as many. `group` is as the file of placements has it.
fn impostorStandIn(range: f32, farRange: vec2f, pixels: f32, rank: f32, group: f32) -> vec4f {
  let kept = clamp((farRange.y - range) / (farRange.y - farRange.x), 0.0, 1.0);
  if (pixels <= 0.0) { return vec4f(1.0, 1.0, 1.0, kept); }
  let octaves = log2(max(2.35 * range / pixels, 0.001));
  let halvings = max(2.0 + octaves * (select(2.0, 3.5, octaves < 0.0)), 0.0);
  let whole = floor(halvings);
  // Those that go next hand their share over bit by bit, so the sum stays the same.
  let handed = select(whole - halvings, halvings - whole, rank > whole + 0.5);
  let count = select(kept * exp2(whole) * (1.0 + handed), 0.0, rank < whole - 0.5);
  // It takes on the mean colour and area of its group of four, or the sample would be far more mottled than the forest.
  let above = floor(vec4f(group) / vec4f(1.0, 32.0, 1024.0, 32768.0));
  let steps = above - 32.0 * vec4f(above.yzw, floor(group / 1048576.0));
  let change = (steps - 32.0 * step(vec4f(16.0), steps)) * (min(0.5 * halvings, 1.0) / 6.0);
  return vec4f(exp2(change.x), exp2(change.y), exp2(change.z), exp2(change.w) * count);
}

// What such a card's width, height and density are multiplied by. Seen from the side it grows no taller, or a forest
// would rise as it recedes. Widening keeps the area of scattered instances. A crowd is opaque anyway and would only
// spread at its edge, so there a card grows denser too, unless its alpha is tested. A shadow pass has a `pixelSize` of 0.
fn impostorStretch(eye: vec4f, pixelSize: f32, count: f32, group: f32) -> vec3f {
  let isSoft = impostor.style.w > 1.5 && pixelSize > 0.0;
  let crowding = select(0.0, floor(group / 1048576.0) / 3.0, isSoft);
  let octaves = log2(max(count, 0.000001));
  let side = exp2(0.5 * octaves - 0.07 * crowding * clamp(octaves, 0.0, 2.0));
  let zoom = select(1.0, max(0.8 * pixelSize / impostor.frame.w, 1.0), isSoft);  // As impostorCorner() has enlarged it.
  if (!isSoft && count < 1.0) { return vec3f(side, side, 1.0); }
  let height = max(exp2(abs(impostorToEye(eye).y) * log2(side)), zoom);
  let width = max(mix(count / height, side, crowding), zoom);
  return vec3f(width, height, count * zoom * zoom * zoom / (width * height)) / zoom;
}

// Multiply the views' weights by the stretch's density too.
fn impostorStretched(cardPoint: vec3f, eye: vec4f, stretch: vec3f) -> vec3f {
  let offset = cardPoint - impostor.frame.xyz;
  let facing = impostorToEye(eye);
  let right = impostorRight(facing);
  let up = cross(facing, right);
  return cardPoint + right * (dot(offset, right) * (stretch.x - 1.0)) + up * (dot(offset, up) * (stretch.y - 1.0));
}

// The coverage of as many layers as the views' weights add up to.
fn impostorLayered(coverage: f32, weights: vec3f) -> f32 {
  let layers = weights.x + weights.y + weights.z;
  return select(coverage, 1.0 - exp2(layers * log2(max(1.0 - coverage / layers, 0.0001))), layers > 1.001);
}
