// Draws an impostor as `impostor render` does. GLSL ES 3.00 and GLSL 3.30; docs/drawing.md explains each step.
// It has no structs, macros or derivatives, so that it also compiles in a vertex stage and in Godot.
// Declare its inputs before it: each vector as a vec4, and each texture as a sampler2D.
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

const float IMPOSTOR_TURN = 6.28318531;

// The mip level that is read has texels of this many pixels. Filtered, that is the nearest to a pixel's own box.
const float IMPOSTOR_TEXEL_IN_PIXELS = 0.63;

// From this coverage on, a blended pixel hides what is behind it, and writes depth. That depth lies so many radii
// behind the surface, so that it never hides the surface itself.
const float IMPOSTOR_SOLID = 0.9;
const float IMPOSTOR_SOLID_SETBACK = 0.02;

// Where each map lies in its texture: a corner and a size. A pack's shader drops these, and reads them from its table.
const vec4 impostorDiffusePlace = vec4(0.0, 0.0, 1.0, 1.0);
const vec4 impostorNormalPlace = vec4(0.0, 0.0, 1.0, 1.0);
const vec4 impostorDepthPlace = vec4(0.0, 0.0, 1.0, 1.0);
const vec4 impostorFramesPlace = vec4(0.0, 0.0, 1.0, 1.0);

vec2 impostorPlaced(vec2 uv, vec4 place) {
  return place.xy + uv * place.zw;
}

// From a direction to views and weights.

vec3 impostorRight(vec3 direction) {
  float level = length(direction.xz);
  return level < 0.000001 ? vec3(1.0, 0.0, 0.0) : vec3(direction.z, 0.0, -direction.x) / level;
}

vec2 impostorCell(float index) {
  float row = floor((index + 0.5) / impostorGrid.y);
  return vec2(index - row * impostorGrid.y, row);
}

// Between the lower half of an octahedron and the corners of its square. Zero counts as positive.
vec2 impostorFold(vec2 place, float size) {
  return vec2(place.x < 0.0 ? -1.0 : 1.0, place.y < 0.0 ? -1.0 : 1.0) * (vec2(size) - abs(place.yx));
}

vec3 impostorDirectionAt(float azimuth, float elevation) {
  return vec3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
}

vec3 impostorViewDirection(float index) {
  vec2 cell = impostorCell(index);
  float last = impostorGrid.y - 1.0;
  if (impostorGrid.x < 1.5) {  // In whole numbers, so that the poles are exact.
    vec2 level = impostorGrid.x < 0.5 ? vec2(cell.x - cell.y, cell.x + cell.y - last) : 2.0 * cell - vec2(last);
    float y = last - abs(level.x) - abs(level.y);
    if (y < 0.0) level = impostorFold(level, last);
    return normalize(vec3(level.x, y, level.y));
  }
  if (impostorGrid.x < 2.5) {
    vec2 turns = (cell + vec2(0.0, 0.5)) / impostorGrid.y;
    return impostorDirectionAt(IMPOSTOR_TURN * turns.x, IMPOSTOR_TURN * (0.25 - 0.5 * turns.y));
  }
  if (index >= impostorRing.x) return vec3(0.0, 1.0, 0.0);
  return impostorDirectionAt(IMPOSTOR_TURN * index / impostorRing.x, impostorRing.y);
}

// A span is two neighbours along one axis of the grid, and the weight of the second.
vec3 impostorClampedSpan(float position) {
  float inside = clamp(position, 0.0, impostorGrid.y - 1.0);
  float first = min(floor(inside), impostorGrid.y - 2.0);
  return vec3(first, first + 1.0, inside - first);
}

vec3 impostorAzimuthSpan(vec3 direction, float count) {
  float turns = length(direction.xz) < 0.000001 ? 0.0 : fract(atan(direction.x, direction.z) / IMPOSTOR_TURN);
  float first = min(floor(turns * count), count - 1.0);
  return vec3(first, first + 1.0 < count ? first + 1.0 : 0.0, turns * count - first);
}

vec2 impostorOnOctahedron(vec3 d) {
  if (impostorGrid.x < 0.5) {
    float sum = abs(d.x) + max(d.y, 0.0) + abs(d.z);
    return sum < 0.000001 ? vec2(1.0) : vec2(d.z + d.x, d.z - d.x) / sum;
  }
  vec2 level = d.xz / (abs(d.x) + abs(d.y) + abs(d.z));
  return d.y < 0.0 ? impostorFold(level, 1.0) : level;
}

void impostorChooseViews(vec3 direction, out vec4 views, out vec4 weights) {
  float elevation = atan(direction.y, length(direction.xz));
  vec3 across = impostorAzimuthSpan(direction, impostorGrid.x < 2.5 ? impostorGrid.y : impostorRing.x);
  if (impostorGrid.x < 2.5) {
    vec3 down = impostorClampedSpan((0.5 - 2.0 * elevation / IMPOSTOR_TURN) * impostorGrid.y - 0.5);
    if (impostorGrid.x < 1.5) {
      vec2 position = (impostorOnOctahedron(direction) * 0.5 + vec2(0.5)) * (impostorGrid.y - 1.0);
      across = impostorClampedSpan(position.x);
      down = impostorClampedSpan(position.y);
    }
    views = down.xxyy * impostorGrid.y + across.xyxy;
    weights = mix(vec4(1.0, 0.0, 1.0, 0.0), vec4(0.0, 1.0, 0.0, 1.0), across.z) *
              mix(vec4(1.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 1.0), down.z);
  } else {
    float top = impostorRing.z * clamp((elevation - impostorRing.y) / (IMPOSTOR_TURN / 4.0 - impostorRing.y), 0.0, 1.0);
    views = vec4(across.xy, impostorRing.x, 0.0);
    weights = vec4(vec2(1.0 - across.z, across.z) * (1.0 - top), top, 0.0);
  }
}

float impostorLargest(vec4 values) {
  return max(max(values.x, values.y), max(values.z, values.w));
}

float impostorNearestView(vec4 views, vec4 weights) {
  float most = impostorLargest(weights);
  return weights.x == most ? views.x : (weights.y == most ? views.y : (weights.z == most ? views.z : views.w));
}

// The three that are drawn, the heaviest first. The four are cut into triangles along their shorter diagonal.
void impostorChooseTriangle(vec3 direction, out vec3 views, out vec3 weights) {
  vec4 four;
  vec4 shares;
  impostorChooseViews(direction, four, shares);
  float nearest = impostorNearestView(four, shares);
  float lead = dot(impostorViewDirection(four.x), impostorViewDirection(four.w)) - dot(impostorViewDirection(four.y), impostorViewDirection(four.z));
  bool joinsFirstAndLast = impostorGrid.x < 2.5 && lead > 0.0001;
  four = joinsFirstAndLast ? four.xwyz : four.yzxw;
  shares = joinsFirstAndLast ? shares.xwyz : shares.yzxw;
  vec3 corners = vec3(four.xy, shares.z < shares.w ? four.w : four.z);
  vec3 parts = vec3(shares.xy + vec2(min(shares.z, shares.w)), abs(shares.z - shares.w));
  float most = max(parts.x, max(parts.y, parts.z));
  views = parts.x == most ? corners : (parts.y == most ? corners.yzx : corners.zxy);
  weights = parts.x == most ? parts : (parts.y == most ? parts.yzx : parts.zxy);
  if (impostorStyle.x < 0.5) {
    views = vec3(nearest);
    weights = vec3(1.0, 0.0, 0.0);
  }
}

// The card.

// Where the rays start: a point (w = 1), or for parallel rays a direction (w = 0). `axis` points back along the
// camera's line of sight. Take both from the view being drawn, which in a shadow pass is the light's.
vec4 impostorEye(vec3 camera, vec3 axis, bool orthographic) {
  float billboard = impostorStyle.y;
  if (billboard < 0.5 && !orthographic) return vec4(camera, 1.0);
  vec3 toward = normalize(orthographic || billboard < 1.5 ? axis : camera - impostorFrame.xyz);
  if (billboard < 1.5) return vec4(toward, 0.0);
  if (billboard < 2.5) return vec4(cross(impostorRight(toward), vec3(0.0, 1.0, 0.0)), 0.0);
  vec4 views;
  vec4 weights;
  impostorChooseViews(toward, views, weights);
  return vec4(impostorViewDirection(impostorNearestView(views, weights)), 0.0);
}

// Where the card's corner with these texture coordinates goes.
vec3 impostorCardPoint(vec2 uv, vec4 eye) {
  vec3 toEye = eye.xyz - impostorFrame.xyz * eye.w;
  vec3 facing = normalize(toEye);
  vec3 right = impostorRight(facing);
  vec3 offset = (right * (2.0 * uv.x - 1.0) + cross(facing, right) * (1.0 - 2.0 * uv.y)) * impostorFrame.w;
  // With true rays the foot is right on any plane, but the front of the model looks larger than its middle.
  if (eye.w > 0.5) return impostorFrame.xyz + offset / max(1.0 - impostorFrame.w / length(toEye), 0.1);
  return impostorFrame.xyz + offset + facing * dot(impostorPivot.xyz - impostorFrame.xyz, facing);
}

// What is the same for a whole card, or linear over it. From here on, lengths are in frame radii.

// The view's centre along its right and up, and its size.
vec4 impostorViewFrame(vec2 cell) {
  vec2 texels = vec2(2.0 * impostorGrid.y, max(impostorGrid.z, 2.0));  // Godot 3 would decode a texelFetch as sRGB.
  vec4 center = textureLod(impostorFrames, impostorPlaced(vec2(2.0 * cell.x + 0.5, cell.y + 0.5) / texels, impostorFramesPlace), 0.0);
  vec4 size = textureLod(impostorFrames, impostorPlaced(vec2(2.0 * cell.x + 1.5, cell.y + 0.5) / texels, impostorFramesPlace), 0.0);
  vec4 stored = (vec4(center.xz, size.xz) * 256.0 + vec4(center.yw, size.yw)) / 257.0;
  return vec4(stored.xy * 2.0 - vec2(1.0), max(stored.zw, vec2(0.00001))) * impostorTile.w;  // A spare tile has no size.
}

// The nearest elevation that the layout has views for.
float impostorServedElevation(float elevation) {
  float lowest = impostorGrid.x < 0.5 ? 0.0 : (impostorGrid.x < 2.5 ? -IMPOSTOR_TURN : impostorRing.y);
  float highest = impostorGrid.x > 2.5 && impostorRing.z < 0.5 ? impostorRing.y : IMPOSTOR_TURN;
  return clamp(elevation, lowest, highest);
}

// Far from every view a ray would shear without bound. So from 15 degrees beyond the layout's reach the picture
// eases back to that of the last views, and from 30 degrees it stays there. Returns the elevation to draw from.
float impostorHeldElevation(float elevation) {
  float served = impostorServedElevation(elevation);
  float kept = max(IMPOSTOR_TURN / 12.0 - abs(elevation - served), 0.0);
  return clamp(elevation, served - kept, served + kept);
}

vec3 impostorToEye(vec4 eye) {
  return normalize(eye.xyz - impostorFrame.xyz * eye.w);
}

// What to add to the mean normal, and to multiply the colour by, to be as bright as the mesh was measured to be.
// It is mostly for the undersides that show from below the lowest views.
vec4 impostorCorrection(vec4 eye) {
  vec3 facing = impostorToEye(eye);
  float elevation = atan(facing.y, length(facing.xz));
  float share = clamp((impostorServedElevation(elevation) - elevation) * (18.0 / IMPOSTOR_TURN), 0.0, 1.5);
  vec3 gains = impostorLighting.xyz + impostorUnderside.xyz * share;
  return vec4(facing * gains.x - vec3(0.0, gains.y, 0.0), 1.0 + gains.z);
}

// Turns a vector about `right`, by the angle with this cosine and sine.
vec3 impostorTilt(vec3 before, vec3 right, vec2 angle) {
  return before * angle.x + cross(before, right) * angle.y + right * (dot(before, right) * (1.0 - angle.x));
}

// A ray in one view. `start` is its place in the atlas from the tile's centre, how far along it the view's plane lies,
// and how much farther a surface lies for each radius of height. `rate` is how that place moves for each radius along
// the ray, and the tile's centre. Returns the view's texels per radius.
float impostorViewRay(float index, vec3 origin, vec3 ray, out vec4 start, out vec4 rate) {
  vec2 cell = impostorCell(index);
  vec4 frame = impostorViewFrame(cell);
  vec3 direction = impostorViewDirection(index);
  vec3 right = impostorRight(direction);
  vec3 up = cross(direction, right);
  vec2 scale = vec2(1.0, -1.0) / (frame.zw * impostorGrid.yz);
  float slant = 1.0 / max(dot(ray, direction), 0.2);
  float hasDepth = impostorDepthChannel.x + impostorDepthChannel.w;
  start = vec4((vec2(dot(origin, right), dot(origin, up)) - frame.xy) * scale, vec2(-dot(origin, direction), hasDepth) * slant);
  rate = vec4(vec2(dot(ray, right), dot(ray, up)) * scale, (cell + vec2(0.5)) / impostorGrid.yz);
  return sqrt(impostorTile.x * impostorTile.y / (frame.z * frame.w));
}

// The ray through a point of the card is origin + along * ray.
vec3 impostorRay(vec3 cardPoint, vec4 eye) {
  return (eye.xyz - cardPoint * eye.w) / length(eye.xyz - impostorFrame.xyz * eye.w);
}

// On the plane through the frame's centre that faces the eye.
vec3 impostorOrigin(vec3 cardPoint, vec4 eye) {
  vec3 origin = (cardPoint - impostorFrame.xyz) / impostorFrame.w;
  return origin - eye.xyz * (dot(origin, eye.xyz) * (1.0 - eye.w));
}

// How far along the ray lies a plane that has the whole model behind it. It stands nearly upright, so that the ground
// cuts it at the model's foot. A card at that depth needs no depth for each pixel, and so keeps the early depth test.
// Filtering spreads the foot over the ground in front of it, so the plane also comes forward by a pixel.
float impostorFront(vec3 cardPoint, vec4 eye, float pixelSize) {
  vec3 facing = impostorToEye(eye);
  vec3 normal = normalize(facing * vec3(1.0, facing.y * facing.y, 1.0));
  float reach = min(dot(abs(normal), impostorExtent.xyz), 1.0) + pixelSize / impostorFrame.w;
  return (reach - dot(impostorOrigin(cardPoint, eye), normal)) / dot(facing, normal);
}

// The ray through a point of the card, in each of three views. Interpolate both results over the card. The last
// column of `starts` holds the views' weights, and their mean texels per radius.
void impostorCardRays(vec3 cardPoint, vec4 eye, out mat4 starts, out mat4 rates) {
  vec3 facing = impostorToEye(eye);
  vec3 right = impostorRight(facing);
  float elevation = atan(facing.y, length(facing.xz));
  float tilt = impostorHeldElevation(elevation) - elevation;
  vec2 angle = tilt == 0.0 ? vec2(1.0, 0.0) : vec2(cos(tilt), sin(tilt));
  vec3 origin = impostorTilt(impostorOrigin(cardPoint, eye), right, angle);
  vec3 ray = impostorTilt(impostorRay(cardPoint, eye), right, angle);

  vec3 views;
  vec3 weights;
  impostorChooseTriangle(impostorTilt(facing, right, angle), views, weights);
  vec4 startA;
  vec4 rateA;
  float texelsA = impostorViewRay(views.x, origin, ray, startA, rateA);
  if (impostorStyle.x < 0.5) {
    starts = mat4(startA, startA, startA, vec4(weights, texelsA));
    rates = mat4(rateA, rateA, rateA, vec4(0.0));
    return;
  }
  vec4 startB;
  vec4 startC;
  vec4 rateB;
  vec4 rateC;
  float texelsB = impostorViewRay(views.y, origin, ray, startB, rateB);
  float texelsC = impostorViewRay(views.z, origin, ray, startC, rateC);
  starts = mat4(startA, startB, startC, vec4(weights, dot(weights, vec3(texelsA, texelsB, texelsC))));
  rates = mat4(rateA, rateB, rateC, vec4(0.0));
}

// The same rays for pixels of this size, in the model's units. The mip level takes the place of the texels per radius.
// The last column of `rates` gets how far taps may go from their tile's centre, and that level's texels in the atlas.
void impostorSizeRays(mat4 cardStarts, mat4 cardRates, float pixelSize, out mat4 starts, out mat4 rates) {
  float pixel = pixelSize / impostorFrame.w;
  // Blurred edges pile up where many cards overlap, so from 16 pixels down to 4 a card gets sharper.
  float sharpening = mix(1.0, 0.7, clamp((pixel - 0.125) / 0.375, 0.0, 1.0));
  float level = min(log2(IMPOSTOR_TEXEL_IN_PIXELS * sharpening * max(cardStarts[3].w * pixel, 0.5)), impostorTile.z);
  vec2 size = impostorTile.xy * impostorGrid.yz / exp2(max(ceil(level), 0.0));
  starts = mat4(cardStarts[0], cardStarts[1], cardStarts[2], vec4(cardStarts[3].xyz, level));
  rates = mat4(cardRates[0], cardRates[1], cardRates[2], vec4(vec2(0.5) / impostorGrid.yz - vec2(0.5) / size, size));
}

// A pixel's width at the frame's centre, in the model's units. `clipW` is that point's w, and `magnification` is the
// projection's y scale times the viewport's height in pixels. The vectors are the camera's own, in the model's space.
float impostorPixelSize(float clipW, float magnification, vec3 right, vec3 up) {
  return 2.0 * abs(clipW / magnification) * max(length(right), length(up));
}

// Filtering spreads a picture by most of a pixel. The outline has room for 3% of a radius, and grows by the rest.
vec2 impostorGrownCorner(vec2 uv, float pixelSize) {
  float growth = max(0.9 * pixelSize / impostorFrame.w - 0.03, 0.0);
  return uv + clamp(10.0 * (uv - vec2(0.5)), vec2(-1.0), vec2(1.0)) * (0.5 * growth);
}

// All that a corner of the card works out: where it goes, and its sized rays. `pixelSize` is a pixel's width at the
// frame's centre. A card under 1.6 pixels would fall between them, so under `blend` and `dither` it is drawn at
// that size, and fainter.
void impostorCorner(vec2 uv, vec4 eye, float pixelSize, out vec3 position, out mat4 starts, out mat4 rates) {
  float zoom = impostorStyle.w > 1.5 ? max(0.8 * pixelSize / impostorFrame.w, 1.0) : 1.0;
  vec3 cardPoint = impostorCardPoint(impostorGrownCorner(uv, min(pixelSize / zoom, impostorFrame.w)), eye);
  mat4 cardStarts;
  mat4 cardRates;
  impostorCardRays(cardPoint, eye, cardStarts, cardRates);
  mat4 thinned = mat4(cardStarts[0], cardStarts[1], cardStarts[2], vec4(cardStarts[3].xyz / (zoom * zoom), cardStarts[3].w));
  impostorSizeRays(thinned, cardRates, pixelSize / zoom, starts, rates);
  position = impostorFrame.xyz + (cardPoint - impostorFrame.xyz) * zoom;
}

// From a pixel's ray to its surface. `window` is the last column of the sized rates.

// How far along the ray lies the surface that the view shows at this point of the ray.
float impostorSurfaceAt(vec4 start, vec4 rate, vec4 window, float level, float along) {
  vec2 uv = rate.zw + clamp(start.xy + rate.xy * along, -window.xy, window.xy);
  float stored = dot(textureLod(impostorDepth, impostorPlaced(uv, impostorDepthPlace), ceil(level)), impostorDepthChannel);
  return start.z + (2.0 * stored - 1.0) * start.w;
}

// The view's diffuse colour at this point of the ray, and in `uv` where it was read.
vec4 impostorTap(vec4 start, vec4 rate, vec4 window, float level, float along, out vec2 uv) {
  vec2 place = start.xy + rate.xy * along;
  vec2 inside = clamp(place, -window.xy, window.xy);
  uv = rate.zw + inside;
  // Beyond its tile a view is empty, and that edge is as blurred as the level.
  vec2 kept = max(vec2(1.0) - abs(place - inside) * window.zw, vec2(0.0));
  vec4 color = textureLod(impostorDiffuse, impostorPlaced(uv, impostorDiffusePlace), level);
  return vec4(color.rgb, color.a * kept.x * kept.y);
}

vec3 impostorNormalAt(vec2 uv, float level) {
  return textureLod(impostorNormal, impostorPlaced(uv, impostorNormalPlace), floor(level + 0.5)).rgb * 2.0 - vec3(1.0);
}

// Where the ray meets each view's surface, in every mode but `march`. The heaviest view's depth is a first guess, from
// which each view takes one step. One view's depth is noisy in foliage, so they then move towards their mean.
vec3 impostorStep(mat4 starts, mat4 rates) {
  if (impostorStyle.x < 1.5) return vec3(starts[0].z, starts[1].z, starts[2].z);
  float level = starts[3].w;
  float guess = impostorSurfaceAt(starts[0], rates[0], rates[3], level, starts[0].z);
  vec3 own = vec3(impostorSurfaceAt(starts[0], rates[0], rates[3], level, guess),
                  impostorSurfaceAt(starts[1], rates[1], rates[3], level, guess),
                  impostorSurfaceAt(starts[2], rates[2], rates[3], level, guess));
  return mix(own, vec3(dot(own, starts[3].xyz) / dot(starts[3].xyz, vec3(1.0))), 0.3);
}

// `march`, which searches each view and weighs what they find.

// The pixels that the ray crosses sideways, in this view, for each radius along it.
float impostorSideways(vec4 rate, float level) {
  return max(length(rate.xy * impostorGrid.yz * impostorTile.xy), 0.001) * IMPOSTOR_TEXEL_IN_PIXELS / exp2(level);
}

// Steps from the front of the frame, 1.5 pixels sideways at a time. Returns where the ray meets the surface, and how
// far to trust that: a surface that rises to meet the ray is the side of a step in depth, where this view saw nothing.
// A view that is nearly square to the ray sees little of what the ray does.
vec2 impostorMarch(vec4 start, vec4 rate, vec4 window, float level, float weight) {
  if (weight <= 0.0) return vec2(0.0);
  float wanted = 1.5 / impostorSideways(rate, level);
  float stride = clamp(wanted, 0.125, 2.0);
  float along = 1.0 - 0.4 * stride;
  float rise = impostorSurfaceAt(start, rate, window, level - 0.5, along) - along;
  float before = rise - stride;
  for (int probe = 0; probe < 15; probe++) {
    if (rise > -0.25 * min(stride, 2.0 * wanted) || along - stride < -1.0) break;
    along -= stride;
    before = rise;
    rise = impostorSurfaceAt(start, rate, window, level - 0.5, along) - along;
  }
  for (int halving = 0; halving < 3; halving++) {  // Only views far from the ray take steps so long.
    if (stride < 2.0 * wanted || rise < 0.0) break;
    stride *= 0.5;
    float between = impostorSurfaceAt(start, rate, window, level - 0.5, along + stride) - (along + stride);
    if (between < 0.0) {
      before = between;
    } else {
      along += stride;
      rise = between;
    }
  }
  float slope = max((rise - before) / stride, 0.6);
  return vec2(along + rise / slope, weight / (max(0.25 * start.w * start.w, 1.0) * max(2.0 * slope - 1.0, 1.0)));
}

// As impostorTap(), or for a fitted atlas the mean of four taps from a finer level, which is nearer to a pixel's own box.
vec4 impostorColorAt(vec4 start, vec4 rate, vec4 window, float level, float along, out vec2 uv) {
  if (impostorStyle.x < 2.5 || impostorStyle.z < 0.5) return impostorTap(start, rate, window, level, along, uv);
  float texels = exp2(level) / IMPOSTOR_TEXEL_IN_PIXELS;
  if (texels < 1.25) return impostorTap(start, rate, window, level, along, uv);
  float finer = max(log2(0.36 * texels), 0.0);
  vec2 side = vec2(0.24 * sqrt(texels * texels - 1.56)) / (impostorTile.xy * impostorGrid.yz);
  vec2 size = impostorTile.xy * impostorGrid.yz / exp2(ceil(finer));
  vec4 wider = vec4(vec2(0.5) / impostorGrid.yz - vec2(0.5) / size, size);
  vec4 a = impostorTap(start + vec4(side, 0.0, 0.0), rate, wider, finer, along, uv);
  vec4 b = impostorTap(start - vec4(side, 0.0, 0.0), rate, wider, finer, along, uv);
  vec4 c = impostorTap(start + vec4(side.x, -side.y, 0.0, 0.0), rate, wider, finer, along, uv);
  vec4 d = impostorTap(start - vec4(side.x, -side.y, 0.0, 0.0), rate, wider, finer, along, uv);
  uv = rate.zw + clamp(start.xy + rate.xy * along, -window.xy, window.xy);
  float sum = a.a + b.a + c.a + d.a;
  return vec4((a.rgb * a.a + b.rgb * b.a + c.rgb * c.a + d.rgb * d.a) / max(sum, 0.000001), 0.25 * sum);
}

// A flat face that is edge-on to the ray cannot be what the ray hits.
float impostorTrustInFace(vec2 uv, float alpha, float level, vec3 ray) {
  bool isHeld = ray.y < -0.25 && abs(impostorGrid.x - 1.5) > 1.0;  // This is then not the picture's ray.
  if (isHeld || alpha * impostorMaps.x <= 0.0) return 1.0;
  vec3 normal = impostorNormalAt(uv, level);
  return clamp(10.0 * (abs(dot(normal, ray)) + 0.5 * (1.0 - length(normal))), 0.05, 1.0);
}

// A view that missed the surface that others found, at `found`, has no say if something covers that place in it.
// `doubt` is what its alpha lacks, times how many half pixels to the side it looked.
float impostorTrustInMiss(vec4 start, vec4 rate, vec4 window, float level, float found, float doubt) {
  vec2 uv;
  float share = clamp(0.25 * doubt - 1.0, 0.0, 0.98);
  if (share <= 0.0) return 1.0;
  return 1.0 - share * impostorTap(start, rate, window, level, found, uv).a;
}

// Half a pixel sideways, in radii along the ray.
vec3 impostorLeeway(mat4 rates, float level) {
  return vec3(0.5) / vec3(impostorSideways(rates[0], level), impostorSideways(rates[1], level), impostorSideways(rates[2], level));
}

// Where the ray meets each view's surface, and the views' weights.
vec3 impostorMarchAll(mat4 starts, mat4 rates, out vec3 weights) {
  vec2 a = impostorMarch(starts[0], rates[0], rates[3], starts[3].w, starts[3].x);
  vec2 b = impostorMarch(starts[1], rates[1], rates[3], starts[3].w, starts[3].y);
  vec2 c = impostorMarch(starts[2], rates[2], rates[3], starts[3].w, starts[3].z);
  weights = vec3(a.y, b.y, c.y) / (a.y + b.y + c.y);
  return vec3(a.x, b.x, c.x);
}

// Takes weight from the views that cannot have seen what the ray hits. `taps` holds each one's place and alpha.
vec3 impostorReweigh(mat4 starts, mat4 rates, mat4 taps, vec3 ray, vec3 own, vec3 along, vec3 given) {
  float level = starts[3].w;
  vec3 alphas = vec3(taps[0].z, taps[1].z, taps[2].z);
  // Empty texels hold their neighbours' depth, so a view may stop on one, short of a surface that it cannot see.
  float found = dot(own, given * alphas) / max(dot(given, alphas), 0.000001);
  vec3 lack = (vec3(impostorLargest(vec4(alphas * sign(given), 0.0))) - alphas) * sign(given);
  vec3 doubt = lack * abs(along - vec3(found)) / impostorLeeway(rates, level);
  vec3 trust = vec3(impostorTrustInMiss(starts[0], rates[0], rates[3], level, found, doubt.x) * impostorTrustInFace(taps[0].xy, alphas.x, level, ray),
                    impostorTrustInMiss(starts[1], rates[1], rates[3], level, found, doubt.y) * impostorTrustInFace(taps[1].xy, alphas.y, level, ray),
                    impostorTrustInMiss(starts[2], rates[2], rates[3], level, found, doubt.z) * impostorTrustInFace(taps[2].xy, alphas.z, level, ray));
  vec3 weights = given * trust / (vec3(1.0) + 7.0 * lack * max(own - vec3(found), vec3(0.0)));
  // A view that most of the weight contradicts is outvoted, which keeps solids solid and ghosts away.
  vec3 dissent = abs(alphas - vec3(dot(weights, alphas) / dot(weights, vec3(1.0))));
  weights /= vec3(1.0) + 30.0 * max(dissent - vec3(0.55), vec3(0.0));
  return weights * (dot(starts[3].xyz, vec3(1.0)) / dot(weights, vec3(1.0)));
}

// Blending the views.

// Takes sized rays; only `march` reads `ray`. `color` is linear, with coverage in alpha, and the surface lies at
// origin + height * ray. Returns each view's tap: atlas coordinates, weight times alpha, and mip level.
mat4 impostorTrace(mat4 starts, mat4 rates, vec3 ray, out vec4 color, out float height, out vec3 weights) {
  float level = starts[3].w;
  vec3 own;
  vec3 along;
  if (impostorStyle.x > 2.5) {
    own = impostorMarchAll(starts, rates, weights);
    vec3 leeway = impostorLeeway(rates, level);
    along = own + clamp(0.3 * (vec3(dot(own, weights)) - own), -leeway, leeway);
  } else {
    along = impostorStep(starts, rates);
    weights = impostorStyle.x > 0.5 ? starts[3].xyz : vec3(starts[3].x, 0.0, 0.0);
  }

  vec2 uvA;
  vec2 uvB = vec2(0.0);
  vec2 uvC = vec2(0.0);
  vec4 a = impostorColorAt(starts[0], rates[0], rates[3], level, along.x, uvA);
  vec4 b = vec4(0.0);
  vec4 c = vec4(0.0);
  if (impostorStyle.x > 0.5) {
    b = impostorColorAt(starts[1], rates[1], rates[3], level, along.y, uvB);
    c = impostorColorAt(starts[2], rates[2], rates[3], level, along.z, uvC);
  }
  if (impostorStyle.x > 2.5) {
    weights = impostorReweigh(starts, rates, mat4(vec4(uvA, a.a, 0.0), vec4(uvB, b.a, 0.0), vec4(uvC, c.a, 0.0), vec4(0.0)), ray, own, along, weights);
  }

  vec3 shares = weights * vec3(a.a, b.a, c.a);
  float coverage = shares.x + shares.y + shares.z;
  vec3 parts = shares / max(coverage, 0.000001);
  color = vec4(a.rgb * parts.x + b.rgb * parts.y + c.rgb * parts.z, coverage);
  height = dot(along, parts);
  return mat4(vec4(uvA, shares.x, level), vec4(uvB, shares.y, level), vec4(uvC, shares.z, level), vec4(0.0));
}

// A quick look at the heaviest view, which spares a depth pass the trace of most pixels.
bool impostorMayBeSolid(mat4 starts, mat4 rates) {
  vec2 uv;
  float along = impostorStyle.x < 1.5 ? starts[0].z : impostorSurfaceAt(starts[0], rates[0], rates[3], starts[3].w, starts[0].z);
  return impostorTap(starts[0], rates[0], rates[3], starts[3].w, along, uv).a > 0.5;
}

// It is shorter the more the pixel's normals are spread, and zero without a normal map.
vec3 impostorMeanNormal(mat4 taps) {
  vec3 sum = impostorNormalAt(taps[0].xy, taps[0].w) * taps[0].z;
  if (impostorStyle.x > 0.5) sum += impostorNormalAt(taps[1].xy, taps[1].w) * taps[1].z + impostorNormalAt(taps[2].xy, taps[2].w) * taps[2].z;
  return sum * (impostorMaps.x / max(taps[0].z + taps[1].z + taps[2].z, 0.000001));
}

// Any other map, such as orm or emissive, at the taps that impostorTrace() or impostorDraw() returned.
vec3 impostorSample(sampler2D map, mat4 taps) {
  vec3 sum = textureLod(map, taps[0].xy, taps[0].w).rgb * taps[0].z;
  if (impostorStyle.x > 0.5) sum += textureLod(map, taps[1].xy, taps[1].w).rgb * taps[1].z + textureLod(map, taps[2].xy, taps[2].w).rgb * taps[2].z;
  return sum / max(taps[0].z + taps[1].z + taps[2].z, 0.000001);
}

// The same taps, for a map that lies at this place in a pack's texture.
mat4 impostorPlacedTaps(mat4 taps, vec4 place) {
  return mat4(vec4(impostorPlaced(taps[0].xy, place), taps[0].zw), vec4(impostorPlaced(taps[1].xy, place), taps[1].zw),
              vec4(impostorPlaced(taps[2].xy, place), taps[2].zw), taps[3]);
}

// From a surface to the screen.

// The alpha test that keeps the true area at this mip level.
float impostorCutoff(float level) {
  vec4 distances = abs(vec4(3.0 * max(level, 0.0) / max(impostorTile.z, 1.0)) - vec4(0.0, 1.0, 2.0, 3.0));
  return max(dot(impostorCutoffs, max(vec4(1.0) - distances, vec4(0.0))), 0.001);
}

// The share of the pixel to cover: discard at 0. `samples` is the target's count, or 0 in a shadow pass,
// and `noise` is from impostorNoise().
float impostorAlpha(float coverage, mat4 taps, float samples, float noise) {
  float style = samples > 0.5 ? impostorStyle.w : 0.0;
  if (style > 2.5) return coverage;
  if (style > 1.5) return coverage > noise ? 1.0 : 0.0;
  if (style > 0.5 && samples > 1.5) return floor(coverage * samples + 0.5) / samples;  // Drivers round unevenly.
  return step(impostorCutoff(taps[0].w), coverage);
}

// The mean of max(n . light, 0) over the normals that a mean one stands for. It is exact for a flat surface.
float impostorFacing(vec3 meanNormal, vec3 light) {
  float mean = dot(meanNormal, light);
  float size = min(length(meanNormal), 1.0);
  float variance = 0.3 * (1.0 - size * size) * max(1.0 - mean * mean / max(size * size, 0.001), 0.0);
  return 0.5 * (mean + sqrt(mean * mean + variance));
}

// The unit normal of a flat surface that this light would make as bright. Give it to an engine's own lighting.
vec3 impostorLitNormal(vec3 meanNormal, vec3 light) {
  float facing = min(impostorFacing(meanNormal, light), 1.0);
  vec3 across = meanNormal - light * dot(meanNormal, light);
  return light * facing + (length(across) > 0.0001 ? normalize(across) : impostorRight(light)) * sqrt(1.0 - facing * facing);
}

// The light and the camera find slightly different surfaces, so a shadow's caster stands back by this, in the model's
// units: about three times the depth error of a tree. Leaves stand back less than solids, since they shade each other
// from close by.
float impostorStandBack(vec3 meanNormal) {
  return 0.1 * impostorFrame.w * (1.0 - min(1.35 * (1.0 - length(meanNormal)), 0.45));
}

// Where the model's axes take a normal, as three columns of about unit length. Right for uneven and mirroring scales.
mat4 impostorNormalAxes(mat4 toWorld) {
  vec3 x = normalize(toWorld[0].xyz);
  vec3 y = toWorld[1].xyz / length(toWorld[0].xyz);
  vec3 z = toWorld[2].xyz / length(toWorld[0].xyz);
  float side = sign(dot(cross(x, y), z));
  return mat4(vec4(cross(y, z) * side, 0.0), vec4(cross(z, x) * side, 0.0), vec4(cross(x, y) * side, 0.0), vec4(0.0));
}

// The other way for a ray, from the world to the model.
vec3 impostorModelRay(mat4 axes, vec3 worldRay) {
  return normalize(vec3(dot(axes[0].xyz, worldRay), dot(axes[1].xyz, worldRay), dot(axes[2].xyz, worldRay)));
}

// The mean normal in the world, or with no normal map the ray's direction. `gain` is from impostorCorrection().
vec3 impostorWorldNormal(mat4 taps, mat4 axes, vec3 gain, vec3 worldRay) {
  if (impostorMaps.x <= 0.0) return normalize(worldRay);
  vec3 mean = impostorMeanNormal(taps) + gain;
  vec3 turned = axes[0].xyz * mean.x + axes[1].xyz * mean.y + axes[2].xyz * mean.z;
  return normalize(turned + 0.000001 * worldRay) * clamp(length(mean), 0.001, 1.0);
}

// For a fragment stage that has only the rays of impostorCardRays(). `pixelSize` is how far `cardPoint` moves from one
// pixel to the next. `meanNormal` and `position` are in the space that `toWorld` leads to.
mat4 impostorFind(vec3 cardPoint, vec4 eye, mat4 starts, mat4 rates, float pixelSize, mat4 toWorld, out vec4 color, out vec3 meanNormal, out vec3 position) {
  mat4 sizedStarts;
  mat4 sizedRates;
  impostorSizeRays(starts, rates, pixelSize, sizedStarts, sizedRates);
  vec3 ray = impostorRay(cardPoint, eye);
  vec4 traced;
  float height;
  vec3 weights;
  mat4 taps = impostorTrace(sizedStarts, sizedRates, ray, traced, height, weights);
  vec4 correction = impostorCorrection(eye);
  color = vec4(traced.rgb * correction.w, traced.a);
  meanNormal = impostorWorldNormal(taps, impostorNormalAxes(toWorld), correction.xyz, (toWorld * vec4(ray, 0.0)).xyz);
  position = (toWorld * vec4(impostorFrame.xyz + (impostorOrigin(cardPoint, eye) + ray * height) * impostorFrame.w, 1.0)).xyz;
  return taps;
}

// All of it in the fragment stage, with a unit normal. It needs fewer varyings, and takes longer.
mat4 impostorDraw(vec3 cardPoint, vec4 eye, float pixelSize, mat4 toWorld, out vec4 color, out vec3 normal, out vec3 position) {
  mat4 starts;
  mat4 rates;
  vec3 meanNormal;
  impostorCardRays(cardPoint, eye, starts, rates);
  mat4 taps = impostorFind(cardPoint, eye, starts, rates, pixelSize, toWorld, color, meanNormal, position);
  normal = normalize(meanNormal);
  return taps;
}

// Some engines draw only what equals the depth of their prepass, whose arithmetic may differ. This rounds a depth to a
// step that both agree on. `ofRadius` is how much depth changes over one radius there.
float impostorRoundedDepth(float depth, float ofRadius) {
  float unit = exp2(floor(log2(max(abs(ofRadius), 0.000000000001))) - 7.0);
  return floor(depth / unit + 0.5) * unit;
}

// An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
float impostorDither(vec2 pixel) {
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// From 0 to 1, and unrelated between instances, whose origins in the world are given.
float impostorSeed(vec3 origin) {
  vec3 parts = fract(origin * vec3(0.7549, 0.5698, 0.4301));
  return fract(dot(parts, parts.yzx + vec3(1.0)) * 437.585);
}

// The threshold of `dither`. It differs between instances, so that their coverage adds up. `jitter` is how far temporal
// antialiasing has shifted the projection, so that it differs between frames too.
float impostorNoise(vec2 pixel, vec2 jitter, float seed) {
  return fract(impostorDither(pixel.yx + 99991.0 * jitter + vec2(floor(61.0 * seed), 0.0)) + 61.0 * seed);
}

// A level. Far away it draws only every 2nd instance, then every 4th and so on, and those stand in for the rest.

// The linear colour of an sRGB one, which is the number 0xRRGGBB.
vec3 impostorTint(float number) {
  vec3 above = floor(vec3(number) / vec3(65536.0, 256.0, 1.0));
  vec3 encoded = (above - 256.0 * vec3(0.0, above.xy)) / 255.0;
  vec3 base = (encoded + vec3(0.055)) / 1.055;
  vec3 curved = vec3(exp2(2.4 * log2(base.x)), exp2(2.4 * log2(base.y)), exp2(2.4 * log2(base.z)));
  return mix(encoded / 12.92, curved, step(vec3(0.04045), encoded));
}

// What to multiply an instance's colour by, and in w how many instances it stands for: 0 if it is not drawn. `range` is
// its distance from the viewer, and it fades out over `farRange`. `pixels` is the size of its layer's grain at a
// distance of 1, or 0 if that is never thinned. The halving starts at 3.5 pixels, and has left a quarter at 2.35. From
// there on, the cards to a pixel stay as many. `group` is as the file of placements has it.
vec4 impostorStandIn(float range, vec2 farRange, float pixels, float rank, float group) {
  float kept = clamp((farRange.y - range) / (farRange.y - farRange.x), 0.0, 1.0);
  if (pixels <= 0.0) return vec4(1.0, 1.0, 1.0, kept);
  float octaves = log2(max(2.35 * range / pixels, 0.001));
  float halvings = max(2.0 + octaves * (octaves < 0.0 ? 3.5 : 2.0), 0.0);
  float whole = floor(halvings);
  // Those that go next hand their share over bit by bit, so the sum stays the same.
  float handed = rank > whole + 0.5 ? halvings - whole : whole - halvings;
  float count = rank < whole - 0.5 ? 0.0 : kept * exp2(whole) * (1.0 + handed);
  // It takes on the mean colour and area of its group of four, or the sample would be far more mottled than the forest.
  vec4 above = floor(vec4(group) / vec4(1.0, 32.0, 1024.0, 32768.0));
  vec4 steps = above - 32.0 * vec4(above.yzw, floor(group / 1048576.0));
  vec4 change = (steps - 32.0 * step(vec4(16.0), steps)) * (min(0.5 * halvings, 1.0) / 6.0);
  return vec4(exp2(change.x), exp2(change.y), exp2(change.z), exp2(change.w) * count);
}

// What such a card's width, height and density are multiplied by. Seen from the side it grows no taller, or a forest
// would rise as it recedes. Widening keeps the area of scattered instances. A crowd is opaque anyway and would only
// spread at its edge, so there a card grows denser too, unless its alpha is tested. A shadow pass has a `pixelSize` of 0.
vec3 impostorStretch(vec4 eye, float pixelSize, float count, float group) {
  bool isSoft = impostorStyle.w > 1.5 && pixelSize > 0.0;
  float crowding = isSoft ? floor(group / 1048576.0) / 3.0 : 0.0;
  float octaves = log2(max(count, 0.000001));
  float side = exp2(0.5 * octaves - 0.07 * crowding * clamp(octaves, 0.0, 2.0));
  float zoom = isSoft ? max(0.8 * pixelSize / impostorFrame.w, 1.0) : 1.0;  // As impostorCorner() has enlarged it.
  if (!isSoft && count < 1.0) return vec3(side, side, 1.0);
  float height = max(exp2(abs(impostorToEye(eye).y) * log2(side)), zoom);
  float width = max(mix(count / height, side, crowding), zoom);
  return vec3(width, height, count * zoom * zoom * zoom / (width * height)) / zoom;
}

// Multiply the views' weights by the stretch's density too.
vec3 impostorStretched(vec3 cardPoint, vec4 eye, vec3 stretch) {
  vec3 offset = cardPoint - impostorFrame.xyz;
  vec3 facing = impostorToEye(eye);
  vec3 right = impostorRight(facing);
  vec3 up = cross(facing, right);
  return cardPoint + right * (dot(offset, right) * (stretch.x - 1.0)) + up * (dot(offset, up) * (stretch.y - 1.0));
}

// The coverage of as many layers as the views' weights add up to.
float impostorLayered(float coverage, vec3 weights) {
  float layers = weights.x + weights.y + weights.z;
  return layers > 1.001 ? 1.0 - exp2(layers * log2(max(1.0 - coverage / layers, 0.0001))) : coverage;
}
