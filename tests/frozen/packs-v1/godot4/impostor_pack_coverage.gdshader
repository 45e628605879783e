// An impostor for Godot 4.5 or newer.
shader_type spatial;
#define COVERS
#define PACK
#if defined(TESTS)
render_mode cull_disabled;
#elif defined(BLENDS)
render_mode cull_disabled, depth_draw_always, depth_prepass_alpha;
#elif CURRENT_RENDERER == RENDERER_COMPATIBILITY  // It has no alpha-to-coverage.
render_mode cull_disabled, depth_draw_always;
#else
render_mode cull_disabled, depth_draw_always, alpha_to_coverage;
#endif

// The impostor dithers in between these two distances from the camera. impostor_card.gd sets them.
uniform vec2 fade_range = vec2(-2.0, -1.0);
// Of the viewport. impostor_card.gd sets it, with the shader that can cover some of them.
uniform float sample_count = 1.0;
// For the pass that impostor_card.gd adds to that shader.
uniform bool only_casts = false;
// The share of the light behind it that a fully translucent texel passes on.
uniform float translucency : hint_range(0.0, 1.0) = 0.5;
uniform vec4 impostorFrame;
uniform vec4 impostorPivot;
uniform vec4 impostorGrid;
uniform vec4 impostorRing;
uniform vec4 impostorTile;
uniform vec4 impostorDepthChannel;
uniform vec4 impostorMaps;
uniform vec4 impostorStyle;

uniform sampler2D impostorDiffuse : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorNormal : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorDepth : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorFrames : filter_nearest, repeat_disable;
uniform sampler2D impostorOrm : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorEmissive : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorTranslucency : filter_linear_mipmap, repeat_disable;

varying vec3 card_point;
varying flat vec4 card_eye;
varying mat4 ray_starts;
varying mat4 ray_rates;
varying flat mat3 view_axes;  // A fragment's MODEL_MATRIX lacks a MultiMesh's instance.
varying flat vec4 view_origin;  // And in w, the fade.
varying vec4 for_light;  // The mean normal, and the metalness.

#ifdef PACK
uniform sampler2D table : filter_nearest, repeat_disable;
varying flat vec4 tint_and_slot;

vec4 table_at(int column) {
  return texelFetch(table, ivec2(column, int(tint_and_slot.w)), 0);
}

#define impostorFrame table_at(0)
#define impostorPivot table_at(1)
#define impostorGrid table_at(2)
#define impostorRing table_at(3)
#define impostorTile table_at(4)
#define impostorDepthChannel table_at(5)
#define impostorMaps table_at(6)
#define impostorStyle table_at(7)
#define impostorDiffusePlace table_at(8)
#define impostorNormalPlace table_at(9)
#define impostorDepthPlace table_at(10)
#define impostorOrmPlace table_at(11)
#define impostorEmissivePlace table_at(12)
#define impostorTranslucencyPlace table_at(13)
#define impostorFramesPlace table_at(14)
#define impostorSwitch table_at(15)
#define FIRST_CORNER 16
#define PLACED(taps, place) impostorPlacedTaps(taps, place)
#else
#define PLACED(taps, place) taps
#endif

// Draws an impostor as `impostor render` does. GLSL ES 3.00 and GLSL 3.30; docs/drawing.md explains each step.
// It has no structs, macros or derivatives, so that it also compiles in a vertex stage and in Godot.
// Declare its inputs before it: each vector as a vec4, and each texture as a sampler2D.
//
// The export's manifest holds the inputs. The textures are impostorDiffuse, impostorNormal, impostorDepth and
// impostorFrames, and these are the vectors, with their x, y, z and w:
//   impostorFrame        | Centre | | | Radius
//   impostorPivot        | Pivot | | | What the alpha cut-off gains with each mip level
//   impostorGrid         | 0 `hemi-oct`, 1 `oct`, 2 `azel`, 3 `ring` | Columns | Rows | 1 with `translucency`
//   impostorRing         | Views | Elevation in radians | 1 with a top view | 1 if `march` takes four colour taps to a pixel
//   impostorTile         | Width | Height | Last usable level | Scale of `impostorFrames`
//   impostorDepthChannel | 1 for red | | | 1 for alpha
//   impostorMaps         | 1 with normals | 1 with `orm` | Emissive strength | Alpha cut-off
//   impostorStyle        | Mode, 0 to 3 | Card, 0 to 3 | How far a shadow caster stands back, in radii | 0 `test`, 1 `coverage`, 2 `dither`, 3 `blend`
// Positions and directions are in the model's right-handed space unless a comment says otherwise.

const float IMPOSTOR_TURN = 6.28318531;

// Where each map lies in its texture: a corner and a size. A pack's shader drops these, and reads them from its table.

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

// Far from every view a ray would shear without bound. So from 15 degrees beyond the layout's reach the picture
// eases back to that of the last views, and from 30 degrees it stays there. Returns the elevation to draw from.
float impostorHeldElevation(float elevation) {
  float lowest = impostorGrid.x < 0.5 ? 0.0 : (impostorGrid.x < 2.5 ? -IMPOSTOR_TURN : impostorRing.y);
  float highest = impostorGrid.x > 2.5 && impostorRing.z < 0.5 ? impostorRing.y : IMPOSTOR_TURN;
  float served = clamp(elevation, lowest, highest);
  float kept = max(IMPOSTOR_TURN / 12.0 - abs(elevation - served), 0.0);
  return clamp(elevation, served - kept, served + kept);
}

// Turns a vector about `right`, by the angle with this cosine and sine.
vec3 impostorTilt(vec3 before, vec3 right, vec2 angle) {
  return before * angle.x + cross(before, right) * angle.y + right * (dot(before, right) * (1.0 - angle.x));
}

// A ray's start and rate in one view: its place in the atlas, and its height. The start's w is the view's number, and
// the rate's its texels per radius.
void impostorViewRay(float index, vec3 origin, vec3 ray, out vec4 start, out vec4 rate) {
  vec2 cell = impostorCell(index);
  vec4 frame = impostorViewFrame(cell);
  vec3 direction = impostorViewDirection(index);
  vec3 right = impostorRight(direction);
  vec3 up = cross(direction, right);
  vec2 scale = vec2(1.0, -1.0) / (frame.zw * impostorGrid.yz);
  vec2 offset = vec2(dot(origin, right), dot(origin, up)) - frame.xy;
  start = vec4((cell + vec2(0.5)) / impostorGrid.yz + offset * scale, dot(origin, direction), index);
  rate = vec4(vec2(dot(ray, right), dot(ray, up)) * scale, max(dot(ray, direction), 0.2),
              sqrt(impostorTile.x * impostorTile.y / (frame.z * frame.w)));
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

// The ray through a point of the card, in each of four views. Interpolate both results over the card. The w of a
// rate is the view's weight, times the views' mean texels per radius.
void impostorCardRays(vec3 cardPoint, vec4 eye, out mat4 starts, out mat4 rates) {
  vec3 facing = normalize(eye.xyz - impostorFrame.xyz * eye.w);
  vec3 right = impostorRight(facing);
  float elevation = atan(facing.y, length(facing.xz));
  float tilt = impostorHeldElevation(elevation) - elevation;
  vec2 angle = tilt == 0.0 ? vec2(1.0, 0.0) : vec2(cos(tilt), sin(tilt));
  vec3 origin = impostorTilt(impostorOrigin(cardPoint, eye), right, angle);
  vec3 ray = impostorTilt(impostorRay(cardPoint, eye), right, angle);

  vec4 views;
  vec4 weights;
  impostorChooseViews(impostorTilt(facing, right, angle), views, weights);
  if (impostorStyle.x < 0.5) {
    views.x = impostorNearestView(views, weights);
    weights = vec4(1.0, 0.0, 0.0, 0.0);
  }
  vec4 startA;
  vec4 startB;
  vec4 startC;
  vec4 startD;
  vec4 rateA;
  vec4 rateB;
  vec4 rateC;
  vec4 rateD;
  impostorViewRay(views.x, origin, ray, startA, rateA);
  impostorViewRay(views.y, origin, ray, startB, rateB);
  impostorViewRay(views.z, origin, ray, startC, rateC);
  impostorViewRay(views.w, origin, ray, startD, rateD);
  weights *= dot(weights, vec4(rateA.w, rateB.w, rateC.w, rateD.w));
  starts = mat4(startA, startB, startC, startD);
  rates = mat4(vec4(rateA.xyz, weights.x), vec4(rateB.xyz, weights.y), vec4(rateC.xyz, weights.z), vec4(rateD.xyz, weights.w));
}

// From a pixel's ray to its surface.

// The middle and half the length of the ray's way through the frame's sphere.
vec2 impostorChord(vec3 origin, vec3 ray) {
  float middle = -dot(origin, ray);
  return vec2(middle, sqrt(max(1.0 - dot(origin, origin) + middle * middle, 0.01)));
}

// The corners, in the atlas, between which a view's taps stay.
vec4 impostorTileBox(float index, vec2 margin) {
  vec2 corner = impostorCell(floor(index + 0.5)) / impostorGrid.yz;
  return vec4(corner + margin, corner + vec2(1.0) / impostorGrid.yz - margin);
}

// How far along the ray the view's surface lies from here. It is negative in front of the surface.
float impostorRise(vec4 start, vec4 rate, vec4 box, float level, float along) {
  vec3 place = start.xyz + rate.xyz * along;
  vec4 stored = textureLod(impostorDepth, impostorPlaced(clamp(place.xy, box.xy, box.zw), impostorDepthPlace), level);
  return (dot(stored, impostorDepthChannel) * 2.0 - 1.0 - place.z) / rate.z;
}

// The texels that the ray crosses for each radius along it.
float impostorSideways(vec4 rate) {
  return max(length(rate.xy * impostorGrid.yz * impostorTile.xy), 0.001);
}

// Steps from the front of the chord, `texels` sideways at a time. Returns where the ray meets the surface, and how far
// to trust that: a surface that rises to meet the ray is the side of a step in depth, where this view saw nothing.
// A view that is nearly square to the ray sees little of what the ray does.
vec2 impostorMarch(vec4 start, vec4 rate, vec4 box, float level, vec2 chord, float texels) {
  float wanted = texels / impostorSideways(rate);
  float stride = clamp(wanted, chord.y / 6.0, 2.0 * chord.y);
  float along = chord.x + chord.y - 0.4 * stride;
  float rise = impostorRise(start, rate, box, level, along);
  float before = rise - stride;
  for (int probe = 0; probe < 11; probe++) {
    if (rise > -0.25 * min(stride, 2.0 * wanted) || along - stride < chord.x - chord.y) break;
    along -= stride;
    before = rise;
    rise = impostorRise(start, rate, box, level, along);
  }
  for (int halving = 0; halving < 3; halving++) {  // Only views far from the ray take steps so long.
    if (stride < 2.0 * wanted || rise < 0.0) break;
    stride *= 0.5;
    float between = impostorRise(start, rate, box, level, along + stride);
    if (between < 0.0) {
      before = between;
    } else {
      along += stride;
      rise = between;
    }
  }
  float slope = max((rise - before) / stride, 0.6);
  return vec2(along + rise / slope, min(rate.z * rate.z * 4.0, 1.0) / max(2.0 * slope - 1.0, 1.0));
}

// Returns where the ray meets this view's surface, and the view's weight.
vec2 impostorMeet(vec4 start, vec4 rate, vec4 box, float weight, float level, vec2 chord, float texels) {
  if (weight <= 0.0) return vec2(0.0);
  if (impostorStyle.x > 2.5) return impostorMarch(start, rate, box, level, chord, 1.5 * texels) * vec2(1.0, weight);
  float along = -start.z / rate.z;
  if (impostorStyle.x > 1.5) along += impostorRise(start, rate, box, level, along);
  return vec2(along, weight);
}

// The view's diffuse colour where the ray is, and in `uv` where it was read.
vec4 impostorTap(vec4 start, vec4 rate, vec4 box, float weight, float level, float along, out vec2 uv) {
  vec2 place = start.xy + rate.xy * along;
  uv = clamp(place, box.xy, box.zw);
  if (weight <= 0.0) return vec4(0.0);
  // Beyond its tile a view is empty, and that edge is as blurred as the level.
  vec2 inside = (vec2(1.0) - abs(2.0 * place - box.xy - box.zw) * impostorGrid.yz) * impostorTile.xy;
  vec2 kept = clamp(vec2(0.5) + inside * (0.5 / exp2(ceil(level))), vec2(0.0), vec2(1.0));
  return textureLod(impostorDiffuse, impostorPlaced(uv, impostorDiffusePlace), level) * vec4(1.0, 1.0, 1.0, kept.x * kept.y);
}

// The same, or for a fitted atlas the mean of four taps from a finer level, which is nearer to a pixel's own box.
vec4 impostorColorAt(vec4 start, vec4 rate, vec4 box, float weight, float level, float along, float texels, out vec2 uv) {
  if (impostorStyle.x < 2.5 || impostorRing.w <= 0.0 || texels < 1.25 || weight <= 0.0) {
    return impostorTap(start, rate, box, weight, level, along, uv);
  }
  float finer = min(log2(max(0.36 * texels, 1.0)), impostorTile.z);
  vec2 texel = vec2(1.0) / (impostorTile.xy * impostorGrid.yz);
  vec2 side = texel * (0.24 * sqrt(texels * texels - 1.56));
  vec4 wider = box + vec4(-texel, texel) * (0.5 * (exp2(ceil(level)) - exp2(ceil(finer))));
  vec4 a = impostorTap(start + vec4(side, 0.0, 0.0), rate, wider, weight, finer, along, uv);
  vec4 b = impostorTap(start - vec4(side, 0.0, 0.0), rate, wider, weight, finer, along, uv);
  vec4 c = impostorTap(start + vec4(side.x, -side.y, 0.0, 0.0), rate, wider, weight, finer, along, uv);
  vec4 d = impostorTap(start - vec4(side.x, -side.y, 0.0, 0.0), rate, wider, weight, finer, along, uv);
  uv = clamp(start.xy + rate.xy * along, box.xy, box.zw);
  float sum = a.a + b.a + c.a + d.a;
  return vec4((a.rgb * a.a + b.rgb * b.a + c.rgb * c.a + d.rgb * d.a) / max(sum, 0.000001), 0.25 * sum);
}

vec3 impostorNormalAt(vec2 uv, float alpha, float level) {
  if (alpha <= 0.0) return vec3(0.0);
  return (textureLod(impostorNormal, impostorPlaced(uv, impostorNormalPlace), level).rgb * 2.0 - vec3(1.0)) * impostorMaps.x;
}

// A flat face that is edge-on to the ray cannot be what the ray hits.
float impostorTrustInFace(vec3 normal, vec3 ray) {
  if (ray.y < -0.25 && abs(impostorGrid.x - 1.5) > 1.0) return 1.0;  // The picture is held, and this is not its ray.
  return clamp(10.0 * (abs(dot(normal, ray)) + 0.5 * (1.0 - length(normal))), 0.05, 1.0);
}

// A view that missed the surface that others found, at `found`, has no say if something covers that place in it.
// `doubt` is what its alpha lacks, times how many half pixels to the side it looked.
float impostorTrustInMiss(vec4 start, vec4 rate, vec4 box, float level, float found, float doubt) {
  vec2 uv;
  float share = clamp(0.25 * doubt - 1.0, 0.0, 0.98);
  return 1.0 - share * impostorTap(start, rate, box, share, level, found, uv).a;
}

// Any other map, such as orm or emissive, at the taps that impostorDraw() returned.
vec3 impostorSample(sampler2D map, mat4 taps) {
  vec3 sum = vec3(0.0);
  if (taps[0].z > 0.0) sum += textureLod(map, taps[0].xy, taps[0].w).rgb * taps[0].z;
  if (taps[1].z > 0.0) sum += textureLod(map, taps[1].xy, taps[1].w).rgb * taps[1].z;
  if (taps[2].z > 0.0) sum += textureLod(map, taps[2].xy, taps[2].w).rgb * taps[2].z;
  if (taps[3].z > 0.0) sum += textureLod(map, taps[3].xy, taps[3].w).rgb * taps[3].z;
  return sum / max(taps[0].z + taps[1].z + taps[2].z + taps[3].z, 0.000001);
}

// The same taps, for a map that lies at this place in a pack's texture.
mat4 impostorPlacedTaps(mat4 taps, vec4 place) {
  return mat4(vec4(impostorPlaced(taps[0].xy, place), taps[0].zw), vec4(impostorPlaced(taps[1].xy, place), taps[1].zw),
              vec4(impostorPlaced(taps[2].xy, place), taps[2].zw), vec4(impostorPlaced(taps[3].xy, place), taps[3].zw));
}

// A view that most of the weight contradicts is outvoted, which keeps solids solid and ghosts away.
vec4 impostorVote(vec4 weights, vec4 alphas) {
  vec4 dissent = abs(alphas - vec4(dot(weights, alphas) / dot(weights, vec4(1.0))));
  return weights / (vec4(1.0) + 30.0 * max(dissent - vec4(0.55), vec4(0.0)));
}

// Where the ray meets each view's surface, and the views' weights. A small impostor drops its faint views.
vec4 impostorMeetAll(mat4 starts, mat4 rates, mat4 boxes, float level, vec2 chord, float texels, out vec4 weights) {
  vec4 given = vec4(rates[0].w, rates[1].w, rates[2].w, rates[3].w);
  float faint = (impostorStyle.x > 2.5 ? 0.17 : 0.5) * clamp(texels - 1.0, 0.0, 1.0);
  given -= vec4(faint * impostorLargest(given));
  vec2 a = impostorMeet(starts[0], rates[0], boxes[0], given.x, level, chord, texels);
  vec2 b = impostorMeet(starts[1], rates[1], boxes[1], given.y, level, chord, texels);
  vec2 c = impostorMeet(starts[2], rates[2], boxes[2], given.z, level, chord, texels);
  vec2 d = impostorMeet(starts[3], rates[3], boxes[3], given.w, level, chord, texels);
  weights = vec4(a.y, b.y, c.y, d.y) / (a.y + b.y + c.y + d.y);
  return vec4(a.x, b.x, c.x, d.x);
}

// `pixel` is a pixel's width, in radii. Returns each view's tap: atlas coordinates, weight times alpha, and mip level.
mat4 impostorTrace(mat4 starts, mat4 rates, vec3 ray, vec2 chord, float pixel, out vec4 color, out vec3 normal, out float height, out vec4 weights) {
  float texels = max(pixel * (rates[0].w + rates[1].w + rates[2].w + rates[3].w), 0.5);
  float level = min(log2(max(0.63 * texels, 1.0)), impostorTile.z);  // Two thirds of a level sharp.
  float whole = floor(level + 0.5);  // Depth and normals gain nothing from blending two levels.
  vec2 margin = 0.5 * exp2(ceil(level)) / (impostorTile.xy * impostorGrid.yz);
  mat4 boxes = mat4(impostorTileBox(starts[0].w, margin), impostorTileBox(starts[1].w, margin),
                    impostorTileBox(starts[2].w, margin), impostorTileBox(starts[3].w, margin));
  vec4 own = impostorMeetAll(starts, rates, boxes, whole, chord, texels, weights);

  // One view's depth is noisy in foliage, so the views meet part of the way: marched ones, by half a pixel at most.
  vec4 along = mix(own, vec4(dot(own, weights)), impostorStyle.x > 2.5 ? 0.3 : (impostorStyle.x > 1.5 ? 0.5 : 0.0));
  vec4 leeway = vec4(0.5 * max(texels, 1.0)) / vec4(impostorSideways(rates[0]), impostorSideways(rates[1]), impostorSideways(rates[2]), impostorSideways(rates[3]));
  if (impostorStyle.x > 2.5) along = clamp(along, own - leeway, own + leeway);

  vec2 uvA;
  vec2 uvB;
  vec2 uvC;
  vec2 uvD;
  vec4 colorA = impostorColorAt(starts[0], rates[0], boxes[0], weights.x, level, along.x, texels, uvA);
  vec4 colorB = impostorColorAt(starts[1], rates[1], boxes[1], weights.y, level, along.y, texels, uvB);
  vec4 colorC = impostorColorAt(starts[2], rates[2], boxes[2], weights.z, level, along.z, texels, uvC);
  vec4 colorD = impostorColorAt(starts[3], rates[3], boxes[3], weights.w, level, along.w, texels, uvD);
  vec4 alphas = vec4(colorA.a, colorB.a, colorC.a, colorD.a);
  vec3 normalA = impostorNormalAt(uvA, alphas.x, whole);
  vec3 normalB = impostorNormalAt(uvB, alphas.y, whole);
  vec3 normalC = impostorNormalAt(uvC, alphas.z, whole);
  vec3 normalD = impostorNormalAt(uvD, alphas.w, whole);

  // Empty texels hold their neighbours' depth, so a view may stop on one, short of a surface that it cannot see.
  float found = dot(own, weights * alphas) / max(dot(weights, alphas), 0.000001);
  vec4 lack = (vec4(impostorLargest(alphas)) - alphas) * sign(weights);
  if (impostorStyle.x > 1.5) weights /= vec4(1.0) + 7.0 * lack * max(own - vec4(found), vec4(0.0));
  if (impostorStyle.x > 2.5) {
    vec4 doubt = lack * abs(along - vec4(found)) / leeway;
    vec4 trust = vec4(impostorTrustInMiss(starts[0], rates[0], boxes[0], level, found, doubt.x) * impostorTrustInFace(normalA, ray),
                      impostorTrustInMiss(starts[1], rates[1], boxes[1], level, found, doubt.y) * impostorTrustInFace(normalB, ray),
                      impostorTrustInMiss(starts[2], rates[2], boxes[2], level, found, doubt.z) * impostorTrustInFace(normalC, ray),
                      impostorTrustInMiss(starts[3], rates[3], boxes[3], level, found, doubt.w) * impostorTrustInFace(normalD, ray));
    weights = impostorVote(weights * trust, alphas);
  }
  weights /= dot(weights, vec4(1.0));

  vec4 shares = weights * alphas;
  float coverage = dot(shares, vec4(1.0));
  vec4 parts = shares / max(coverage, 0.000001);
  color = vec4(colorA.rgb * parts.x + colorB.rgb * parts.y + colorC.rgb * parts.z + colorD.rgb * parts.w, coverage);
  normal = normalA * parts.x + normalB * parts.y + normalC * parts.z + normalD * parts.w;
  height = dot(along, parts);
  return mat4(vec4(uvA, shares.x, level), vec4(uvB, shares.y, level), vec4(uvC, shares.z, level), vec4(uvD, shares.w, level));
}

// From a surface to the screen.

// The share of the pixel to cover: discard at 0. `samples` is the target's count, or 0 in a pass that draws only depth,
// and `noise` is from impostorDither().
float impostorAlpha(float coverage, mat4 taps, float samples, float noise) {
  float style = samples > 0.5 ? impostorStyle.w : 0.0;
  if (style > 2.5) return coverage;
  if (style > 1.5) return coverage > noise ? 1.0 : 0.0;
  if (style > 0.5 && samples > 1.5) return floor(coverage * samples + 0.5) / samples;  // Drivers round unevenly.
  return step(max(impostorMaps.w + impostorPivot.w * taps[0].w, 0.001), coverage);
}

// The mean of max(n . light, 0) over the normals that a mean one stands for. It is exact for a flat surface.
float impostorFacing(vec3 meanNormal, vec3 light) {
  float mean = dot(meanNormal, light);
  float size = min(length(meanNormal), 1.0);
  float variance = 0.28 * (1.0 - size * size) * max(1.0 - mean * mean / max(size, 0.001), 0.0);
  return 0.5 * (mean + sqrt(mean * mean + variance));
}

// The unit normal of a flat surface that this light would make as bright. Give it to an engine's own lighting.
vec3 impostorLitNormal(vec3 meanNormal, vec3 light) {
  float facing = min(impostorFacing(meanNormal, light), 1.0);
  vec3 across = meanNormal - light * dot(meanNormal, light);
  return light * facing + (length(across) > 0.0001 ? normalize(across) : impostorRight(light)) * sqrt(1.0 - facing * facing);
}

// The light and the camera find slightly different surfaces, so a shadow's caster stands back by this, in the model's
// units. Leaves stand back less than solids, since they shade each other from close by.
float impostorStandBack(vec3 meanNormal) {
  return impostorStyle.z * impostorFrame.w * (1.0 - min(1.35 * (1.0 - length(meanNormal)), 0.45));
}

// Right for uneven and mirroring scales too.
vec3 impostorTurnNormal(mat4 toWorld, vec3 normal) {
  vec3 x = toWorld[0].xyz;
  vec3 y = toWorld[1].xyz;
  vec3 z = toWorld[2].xyz;
  return normalize((cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) / dot(cross(x, y), z));
}

// `pixelSize` is how far `cardPoint` moves from one pixel to the next. `color` is linear, with coverage in alpha.
// `meanNormal` is shorter the more the pixel's normals are spread. It and `position` are in the space that `toWorld`
// leads to.
mat4 impostorFind(vec3 cardPoint, vec4 eye, mat4 starts, mat4 rates, float pixelSize, mat4 toWorld, out vec4 color, out vec3 meanNormal, out vec3 position) {
  vec3 origin = impostorOrigin(cardPoint, eye);
  vec3 ray = impostorRay(cardPoint, eye);
  vec3 mean;
  float height;
  vec4 weights;
  mat4 taps = impostorTrace(starts, rates, ray, impostorChord(origin, ray), pixelSize / impostorFrame.w, color, mean, height, weights);
  float size = length(mean);
  meanNormal = impostorTurnNormal(toWorld, size > 0.001 ? mean : ray) * mix(1.0, max(size, 0.001), impostorMaps.x);
  position = (toWorld * vec4(impostorFrame.xyz + (origin + ray * height) * impostorFrame.w, 1.0)).xyz;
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

// An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
float impostorDither(vec2 pixel) {
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}


// A light() function replaces all of Godot's own shading, so this puts the highlight back: GGX, with Hammon's
// visibility and Schlick's Fresnel term.
vec3 gloss(vec3 normal, vec3 to_light, vec3 to_eye, float roughness, vec3 reflectance) {
  vec3 halfway = normalize(to_light + to_eye);
  float width = max(roughness * roughness, 0.002);
  float lit = max(dot(normal, to_light), 0.0001);
  float seen = max(dot(normal, to_eye), 0.0001);
  float aligned = max(dot(normal, halfway), 0.0);
  float lobe = width / (aligned * aligned * (width * width - 1.0) + 1.0);
  vec3 fresnel = mix(reflectance, vec3(1.0), pow(1.0 - clamp(dot(to_light, halfway), 0.0, 1.0), 5.0));
  return fresnel * (lobe * lobe * 0.5 / mix(2.0 * lit * seen, lit + seen, width));
}

// Godot ties a sampler argument to one uniform's hints, so each colour space needs a function of its own.
vec3 emission_at(vec4 tap) {
  return textureLod(impostorEmissive, tap.xy, tap.w).rgb * tap.z;
}

// Godot also blends the samples that alpha-to-coverage keeps, and few drivers can turn that off. So this is an alpha
// that keeps a sure number of samples, and whose product with their share is near the coverage.
float alpha_applied_twice(float coverage) {
  float share = max(floor(sqrt(coverage) * sample_count + 0.58), 1.0) / sample_count;
  return clamp(coverage / share, share - 0.4 / sample_count, share);
}

float depth_of(vec3 position, mat4 projection, float far_end) {
  vec4 clip = projection * vec4(position, 1.0);
  return (clip.z / clip.w - far_end) / (1.0 - far_end);
}

void vertex() {
#ifdef PACK
  // The Compatibility renderer keeps custom data in half floats, so a slot takes two.
  tint_and_slot = vec4(COLOR.rgb, UV.y + INSTANCE_CUSTOM.x + 1024.0 * INSTANCE_CUSTOM.y);
  vec2 corner = table_at(FIRST_CORNER + int(UV.x)).xy;
  vec2 fade = fade_range * impostorSwitch.x;
#else
  vec2 corner = UV;
  vec2 fade = fade_range;
#endif
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  vec3 eye_shift = vec3(0.0);
#else
  vec3 eye_shift = EYE_OFFSET;
#endif
  mat4 from_view = inverse(MODELVIEW_MATRIX);
  card_eye = impostorEye((from_view * vec4(eye_shift, 1.0)).xyz, from_view[2].xyz, PROJECTION_MATRIX[3][3] == 1.0);
  card_point = impostorCardPoint(corner, card_eye);
  float range = distance(MAIN_CAM_INV_VIEW_MATRIX[3].xyz, (MODEL_MATRIX * vec4(impostorFrame.xyz, 1.0)).xyz);
  view_axes = mat3(MODELVIEW_MATRIX);
  view_origin = vec4(MODELVIEW_MATRIX[3].xyz, (range - fade.x) / (fade.y - fade.x));
  mat4 starts;
  mat4 rates;
  impostorCardRays(card_point, card_eye, starts, rates);
  ray_starts = starts;
  ray_rates = rates;
  VERTEX = view_origin.w > 0.0 && (IN_SHADOW_PASS || !only_casts) ? card_point : vec3(0.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  // This renderer looks shadows up at VERTEX, and the card lies deep in the model's own. Its top does not.
  POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
  VERTEX.y = impostorFrame.y + impostorFrame.w;
#endif
}

void fragment() {
  mat4 to_view = mat4(view_axes);
  to_view[3].xyz = view_origin.xyz;
  vec4 surface_color;
  vec3 mean_normal;
  vec3 surface_position;
  float pixel_size = max(length(dFdx(card_point)), length(dFdy(card_point)));
  mat4 taps = impostorFind(card_point, card_eye, ray_starts, ray_rates, pixel_size, to_view, surface_color, mean_normal, surface_position);
  float noise = impostorDither(FRAGCOORD.yx + 99991.0 * PROJECTION_MATRIX[2].xy);
  float alpha = impostorAlpha(surface_color.a, taps, IN_SHADOW_PASS ? 0.0 : sample_count, noise);
  if (alpha <= 0.0 || impostorDither(FRAGCOORD.xy) >= view_origin.w) {
    discard;
  }

  vec3 orm = impostorMaps.y > 0.0 ? impostorSample(impostorOrm, PLACED(taps, impostorOrmPlace)) : vec3(1.0, 1.0, 0.0);
  ALBEDO = surface_color.rgb;
#if defined(PACK) && CURRENT_RENDERER == RENDERER_COMPATIBILITY
  ALBEDO *= pow(tint_and_slot.rgb, vec3(1.0 / 2.2));
#elif defined(PACK)
  ALBEDO *= tint_and_slot.rgb;
#endif
#if defined(COVERS) && CURRENT_RENDERER != RENDERER_COMPATIBILITY
  ALPHA = alpha_applied_twice(surface_color.a);
#elif !defined(TESTS)
  ALPHA = alpha;
#endif
  NORMAL = normalize(mean_normal);
  AO = orm.r;
  ROUGHNESS = orm.g;
  METALLIC = orm.b;
  BACKLIGHT = impostorGrid.w > 0.0 ? impostorSample(impostorTranslucency, PLACED(taps, impostorTranslucencyPlace)) * translucency : vec3(0.0);
  for_light = vec4(mean_normal, orm.b);
  mat4 glow = PLACED(taps, impostorEmissivePlace);
  vec3 emission = emission_at(glow[0]) + emission_at(glow[1]) + emission_at(glow[2]) + emission_at(glow[3]);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  EMISSION = emission * (pow(impostorMaps.z, 1.0 / 2.2) / surface_color.a);  // It is in sRGB here.
#else
  EMISSION = emission * (impostorMaps.z / surface_color.a);
#endif
  if (IN_SHADOW_PASS) {
    surface_position.z -= impostorStandBack(mean_normal) * length(to_view[1].xyz);
  }
  LIGHT_VERTEX = surface_position;
  // Forward+ draws only what equals its depth prepass, whose arithmetic may differ. Both round to the same step.
  float depth = depth_of(surface_position, PROJECTION_MATRIX, CLIP_SPACE_FAR);
  float behind = depth_of((to_view * vec4(card_point, 1.0)).xyz - vec3(0.0, 0.0, impostorFrame.w * length(view_axes[1])), PROJECTION_MATRIX, CLIP_SPACE_FAR);
  float depth_step = exp2(floor(log2(max(abs(FRAGCOORD.z - behind), 1e-12))) - 7.0);
  DEPTH = clamp(round(depth / depth_step) * depth_step, 0.0, 1.0);  // Casters before the light's near plane still cast.
}

void light() {
  vec3 normal = impostorLitNormal(for_light.xyz, LIGHT);
  vec3 arriving = LIGHT_COLOR * (ATTENUATION * max(dot(normal, LIGHT), 0.0) / PI);
  DIFFUSE_LIGHT += arriving + LIGHT_COLOR * BACKLIGHT * (ATTENUATION * impostorFacing(-for_light.xyz, LIGHT) / PI);
  SPECULAR_LIGHT += gloss(normal, LIGHT, VIEW, ROUGHNESS, mix(vec3(0.04), ALBEDO, for_light.w)) * arriving * SPECULAR_AMOUNT;
}
