// Draws an impostor as `impostor render` does. GLSL ES 3.00 and GLSL 3.30; docs/drawing.md explains each step.
// It has no structs, macros or derivatives, so that it also compiles in a vertex stage and in Godot.
// Declare its inputs before it: each vector as a vec4, and each texture as a sampler2D.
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

const float IMPOSTOR_TURN = 6.28318531;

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

float impostorNearestView(vec4 views, vec4 weights) {
  float most = max(max(weights.x, weights.y), max(weights.z, weights.w));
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

// From a pixel to a place in each view. Lengths are in frame radii, and the ray is origin + along * ray.

// The view's centre along its right and up, and its size.
vec4 impostorViewFrame(vec2 cell) {
  vec2 texels = vec2(2.0 * impostorGrid.y, max(impostorGrid.z, 2.0));  // Godot 3 would decode a texelFetch as sRGB.
  vec4 center = textureLod(impostorFrames, vec2(2.0 * cell.x + 0.5, cell.y + 0.5) / texels, 0.0);
  vec4 size = textureLod(impostorFrames, vec2(2.0 * cell.x + 1.5, cell.y + 0.5) / texels, 0.0);
  vec4 stored = (vec4(center.xz, size.xz) * 256.0 + vec4(center.yw, size.yw)) / 257.0;
  return vec4(stored.xy * 2.0 - vec2(1.0), stored.zw) * impostorTile.w;
}

// Keeps a tap inside its tile, on both of the levels that it blends.
vec2 impostorAtlasUv(vec2 cell, vec2 inTile, float level) {
  vec2 margin = 0.5 * exp2(ceil(level)) / impostorTile.xy;
  return (cell + clamp(inTile, margin, vec2(1.0) - margin)) / impostorGrid.yz;
}

// How far the view's surface lies above the ray. `path` and `height` each hold a start and a rate.
float impostorGap(vec2 cell, vec4 path, vec2 height, float level, float along) {
  vec4 stored = textureLod(impostorDepth, impostorAtlasUv(cell, path.xy + path.zw * along, level), level);
  return dot(stored, impostorDepthChannel) * 2.0 - 1.0 - (height.x + height.y * along);
}

// Returns where the ray meets the surface, and how far to trust that.
vec2 impostorMarch(vec2 cell, vec4 path, vec2 height, float level, float reach) {
  float stride = reach / 6.0;
  float along = reach;
  float gap = impostorGap(cell, path, height, level, along);
  float before = gap;
  for (int probe = 0; probe < 12; probe++) {
    if (gap >= 0.0) break;
    along -= stride;
    before = gap;
    gap = impostorGap(cell, path, height, level, along);
  }
  if (gap < 0.0 || before >= 0.0) return vec2(along, 1.0);
  float wall = max((gap - before) / (stride * height.y) - 1.0, 0.0);
  return vec2(along + stride * gap / (gap - before), 1.0 / (1.0 + 3.0 * wall));
}

// Returns where the ray meets this view's surface, the view's weight, and the mip level.
vec3 impostorFollow(float index, float weight, vec3 origin, vec3 ray, float pixel, out vec4 path) {
  path = vec4(0.0);
  if (weight <= 0.0) return vec3(0.0);
  vec2 cell = impostorCell(index);
  vec4 frame = impostorViewFrame(cell);
  vec3 direction = impostorViewDirection(index);
  vec3 right = impostorRight(direction);
  vec3 up = cross(direction, right);
  vec2 scale = vec2(1.0, -1.0) / frame.zw;
  path = vec4(vec2(0.5) + (vec2(dot(origin, right), dot(origin, up)) - frame.xy) * scale,
              vec2(dot(ray, right), dot(ray, up)) * scale);
  vec2 height = vec2(dot(origin, direction), max(dot(ray, direction), 0.2));
  vec2 texels = pixel * impostorTile.xy / frame.zw;
  float level = min(0.5 * log2(max(0.5 * texels.x * texels.y, 1.0)), impostorTile.z);  // Half a level sharp.

  vec2 hit = vec2(-height.x / height.y, 1.0);
  if (impostorStyle.x > 2.5) {
    hit = impostorMarch(cell, path, height, level, sqrt(max(1.0 - dot(origin, origin), 0.01)));
  } else if (impostorStyle.x > 1.5) {
    hit.x += impostorGap(cell, path, height, level, hit.x) / height.y;
  }
  return vec3(hit.x, hit.y * weight, level);
}

// Adds the view to `color`. Returns its tap: atlas coordinates, weight times alpha, and level.
vec4 impostorTap(float index, vec4 path, float along, float weight, float level, inout vec4 color) {
  vec2 inTile = path.xy + path.zw * along;
  if (weight <= 0.0 || max(abs(inTile.x - 0.5), abs(inTile.y - 0.5)) > 0.5) return vec4(0.0);
  vec2 uv = impostorAtlasUv(impostorCell(index), inTile, level);
  vec4 diffuse = textureLod(impostorDiffuse, uv, level);
  color += vec4(diffuse.rgb, 1.0) * (weight * diffuse.a);
  return vec4(uv, weight * diffuse.a, level);
}

// Any other map, such as orm or emissive, at the taps that impostorDraw() returned.
vec3 impostorSample(sampler2D map, mat4 taps) {
  vec3 sum = textureLod(map, taps[0].xy, taps[0].w).rgb * taps[0].z + textureLod(map, taps[1].xy, taps[1].w).rgb * taps[1].z +
             textureLod(map, taps[2].xy, taps[2].w).rgb * taps[2].z + textureLod(map, taps[3].xy, taps[3].w).rgb * taps[3].z;
  return sum / max(taps[0].z + taps[1].z + taps[2].z + taps[3].z, 0.000001);
}

// Right for uneven and mirroring scales too.
vec3 impostorTurnNormal(mat4 toWorld, vec3 normal) {
  vec3 x = toWorld[0].xyz;
  vec3 y = toWorld[1].xyz;
  vec3 z = toWorld[2].xyz;
  return normalize((cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) / dot(cross(x, y), z));
}

// `pixelSize` is how far `cardPoint` moves from one pixel to the next. `color` is linear, with coverage in alpha;
// `normal` and `position` are in the space that `toWorld` leads to.
mat4 impostorDraw(vec3 cardPoint, vec4 eye, float pixelSize, mat4 toWorld, out vec4 color, out vec3 normal, out vec3 position) {
  vec3 ray = normalize(eye.xyz - cardPoint * eye.w);
  vec3 origin = (cardPoint - impostorFrame.xyz) / impostorFrame.w;
  origin -= ray * dot(origin, ray);
  vec4 views;
  vec4 weights;
  impostorChooseViews(normalize(eye.xyz - impostorFrame.xyz * eye.w), views, weights);
  if (impostorStyle.x < 0.5) {
    views.x = impostorNearestView(views, weights);
    weights = vec4(1.0, 0.0, 0.0, 0.0);
  }

  float pixel = pixelSize / impostorFrame.w;
  vec4 pathA;
  vec4 pathB;
  vec4 pathC;
  vec4 pathD;
  vec3 a = impostorFollow(views.x, weights.x, origin, ray, pixel, pathA);
  vec3 b = impostorFollow(views.y, weights.y, origin, ray, pixel, pathB);
  vec3 c = impostorFollow(views.z, weights.z, origin, ray, pixel, pathC);
  vec3 d = impostorFollow(views.w, weights.w, origin, ray, pixel, pathD);
  vec4 along = vec4(a.x, b.x, c.x, d.x);
  weights = vec4(a.y, b.y, c.y, d.y) / (a.y + b.y + c.y + d.y);
  // One view's depth is noisy in foliage, so marched views meet part of the way.
  if (impostorStyle.x > 2.5) along = mix(along, vec4(dot(along, weights)), 0.4);

  vec4 sum = vec4(0.0);
  vec4 tapA = impostorTap(views.x, pathA, along.x, weights.x, a.z, sum);
  vec4 tapB = impostorTap(views.y, pathB, along.y, weights.y, b.z, sum);
  vec4 tapC = impostorTap(views.z, pathC, along.z, weights.z, c.z, sum);
  vec4 tapD = impostorTap(views.w, pathD, along.w, weights.w, d.z, sum);
  mat4 taps = mat4(tapA, tapB, tapC, tapD);
  float coverage = max(sum.a, 0.000001);
  color = vec4(sum.rgb / coverage, sum.a);
  vec3 blended = (impostorSample(impostorNormal, taps) * 2.0 - vec3(1.0)) * impostorMaps.x;
  normal = impostorTurnNormal(toWorld, length(blended) > 0.001 ? blended : ray);
  vec3 place = origin + ray * (dot(along, vec4(tapA.z, tapB.z, tapC.z, tapD.z)) / coverage);
  position = (toWorld * vec4(impostorFrame.xyz + place * impostorFrame.w, 1.0)).xyz;
  return taps;
}

// An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
float impostorDither(vec2 pixel) {
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}
