// Generated from impostor.glsl by scripts/generate.
// Draws an impostor as `impostor render` does. Shader Model 4 or newer; docs/drawing.md explains each step.
// Declare its inputs before it: each vector as a float4, each texture as a Texture2D, and a trilinear
// SamplerState impostorSampler.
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

static const float IMPOSTOR_TURN = 6.28318531;

// From a direction to views and weights.

float3 impostorRight(float3 direction) {
  float level = length(direction.xz);
  return level < 0.000001 ? float3(1.0, 0.0, 0.0) : float3(direction.z, 0.0, -direction.x) / level;
}

float2 impostorCell(float index) {
  float row = floor((index + 0.5) / impostorGrid.y);
  return float2(index - row * impostorGrid.y, row);
}

// Between the lower half of an octahedron and the corners of its square. Zero counts as positive.
float2 impostorFold(float2 place, float size) {
  return float2(place.x < 0.0 ? -1.0 : 1.0, place.y < 0.0 ? -1.0 : 1.0) * ((float2)size - abs(place.yx));
}

float3 impostorDirectionAt(float azimuth, float elevation) {
  return float3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
}

float3 impostorViewDirection(float index) {
  float2 cell = impostorCell(index);
  float last = impostorGrid.y - 1.0;
  if (impostorGrid.x < 1.5) {  // In whole numbers, so that the poles are exact.
    float2 level = impostorGrid.x < 0.5 ? float2(cell.x - cell.y, cell.x + cell.y - last) : 2.0 * cell - (float2)last;
    float y = last - abs(level.x) - abs(level.y);
    if (y < 0.0) level = impostorFold(level, last);
    return normalize(float3(level.x, y, level.y));
  }
  if (impostorGrid.x < 2.5) {
    float2 turns = (cell + float2(0.0, 0.5)) / impostorGrid.y;
    return impostorDirectionAt(IMPOSTOR_TURN * turns.x, IMPOSTOR_TURN * (0.25 - 0.5 * turns.y));
  }
  if (index >= impostorRing.x) return float3(0.0, 1.0, 0.0);
  return impostorDirectionAt(IMPOSTOR_TURN * index / impostorRing.x, impostorRing.y);
}

// A span is two neighbours along one axis of the grid, and the weight of the second.
float3 impostorClampedSpan(float position) {
  float inside = clamp(position, 0.0, impostorGrid.y - 1.0);
  float first = min(floor(inside), impostorGrid.y - 2.0);
  return float3(first, first + 1.0, inside - first);
}

float3 impostorAzimuthSpan(float3 direction, float count) {
  float turns = length(direction.xz) < 0.000001 ? 0.0 : frac(atan2(direction.x, direction.z) / IMPOSTOR_TURN);
  float first = min(floor(turns * count), count - 1.0);
  return float3(first, first + 1.0 < count ? first + 1.0 : 0.0, turns * count - first);
}

float2 impostorOnOctahedron(float3 d) {
  if (impostorGrid.x < 0.5) {
    float sum = abs(d.x) + max(d.y, 0.0) + abs(d.z);
    return sum < 0.000001 ? (float2)1.0 : float2(d.z + d.x, d.z - d.x) / sum;
  }
  float2 level = d.xz / (abs(d.x) + abs(d.y) + abs(d.z));
  return d.y < 0.0 ? impostorFold(level, 1.0) : level;
}

void impostorChooseViews(float3 direction, out float4 views, out float4 weights) {
  float elevation = atan2(direction.y, length(direction.xz));
  float3 across = impostorAzimuthSpan(direction, impostorGrid.x < 2.5 ? impostorGrid.y : impostorRing.x);
  if (impostorGrid.x < 2.5) {
    float3 down = impostorClampedSpan((0.5 - 2.0 * elevation / IMPOSTOR_TURN) * impostorGrid.y - 0.5);
    if (impostorGrid.x < 1.5) {
      float2 position = (impostorOnOctahedron(direction) * 0.5 + (float2)0.5) * (impostorGrid.y - 1.0);
      across = impostorClampedSpan(position.x);
      down = impostorClampedSpan(position.y);
    }
    views = down.xxyy * impostorGrid.y + across.xyxy;
    weights = lerp(float4(1.0, 0.0, 1.0, 0.0), float4(0.0, 1.0, 0.0, 1.0), across.z) *
              lerp(float4(1.0, 1.0, 0.0, 0.0), float4(0.0, 0.0, 1.0, 1.0), down.z);
  } else {
    float top = impostorRing.z * clamp((elevation - impostorRing.y) / (IMPOSTOR_TURN / 4.0 - impostorRing.y), 0.0, 1.0);
    views = float4(across.xy, impostorRing.x, 0.0);
    weights = float4(float2(1.0 - across.z, across.z) * (1.0 - top), top, 0.0);
  }
}

float impostorNearestView(float4 views, float4 weights) {
  float most = max(max(weights.x, weights.y), max(weights.z, weights.w));
  return weights.x == most ? views.x : (weights.y == most ? views.y : (weights.z == most ? views.z : views.w));
}

// The card.

// Where the rays start: a point (w = 1), or for parallel rays a direction (w = 0). `axis` points back along the
// camera's line of sight. Take both from the view being drawn, which in a shadow pass is the light's.
float4 impostorEye(float3 camera, float3 axis, bool orthographic) {
  float billboard = impostorStyle.y;
  if (billboard < 0.5 && !orthographic) return float4(camera, 1.0);
  float3 toward = normalize(orthographic || billboard < 1.5 ? axis : camera - impostorFrame.xyz);
  if (billboard < 1.5) return float4(toward, 0.0);
  if (billboard < 2.5) return float4(cross(impostorRight(toward), float3(0.0, 1.0, 0.0)), 0.0);
  float4 views;
  float4 weights;
  impostorChooseViews(toward, views, weights);
  return float4(impostorViewDirection(impostorNearestView(views, weights)), 0.0);
}

// Where the card's corner with these texture coordinates goes.
float3 impostorCardPoint(float2 uv, float4 eye) {
  float3 toEye = eye.xyz - impostorFrame.xyz * eye.w;
  float3 facing = normalize(toEye);
  float3 right = impostorRight(facing);
  float3 offset = (right * (2.0 * uv.x - 1.0) + cross(facing, right) * (1.0 - 2.0 * uv.y)) * impostorFrame.w;
  // With true rays the foot is right on any plane, but the front of the model looks larger than its middle.
  if (eye.w > 0.5) return impostorFrame.xyz + offset / max(1.0 - impostorFrame.w / length(toEye), 0.1);
  return impostorFrame.xyz + offset + facing * dot(impostorPivot.xyz - impostorFrame.xyz, facing);
}

// From a pixel to a place in each view. Lengths are in frame radii, and the ray is origin + along * ray.

// The view's centre along its right and up, and its size.
float4 impostorViewFrame(float2 cell) {
  float2 texels = float2(2.0 * impostorGrid.y, max(impostorGrid.z, 2.0));  // Godot 3 would decode a texelFetch as sRGB.
  float4 center = impostorFrames.SampleLevel(impostorSampler, float2(2.0 * cell.x + 0.5, cell.y + 0.5) / texels, 0.0);
  float4 size = impostorFrames.SampleLevel(impostorSampler, float2(2.0 * cell.x + 1.5, cell.y + 0.5) / texels, 0.0);
  float4 stored = (float4(center.xz, size.xz) * 256.0 + float4(center.yw, size.yw)) / 257.0;
  return float4(stored.xy * 2.0 - (float2)1.0, stored.zw) * impostorTile.w;
}

// Keeps a tap inside its tile, on both of the levels that it blends.
float2 impostorAtlasUv(float2 cell, float2 inTile, float level) {
  float2 margin = 0.5 * exp2(ceil(level)) / impostorTile.xy;
  return (cell + clamp(inTile, margin, (float2)1.0 - margin)) / impostorGrid.yz;
}

// How far the view's surface lies above the ray. `path` and `height` each hold a start and a rate.
float impostorGap(float2 cell, float4 path, float2 height, float level, float along) {
  float4 stored = impostorDepth.SampleLevel(impostorSampler, impostorAtlasUv(cell, path.xy + path.zw * along, level), level);
  return dot(stored, impostorDepthChannel) * 2.0 - 1.0 - (height.x + height.y * along);
}

// Returns where the ray meets the surface, and how far to trust that.
float2 impostorMarch(float2 cell, float4 path, float2 height, float level, float reach) {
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
  if (gap < 0.0 || before >= 0.0) return float2(along, 1.0);
  float wall = max((gap - before) / (stride * height.y) - 1.0, 0.0);
  return float2(along + stride * gap / (gap - before), 1.0 / (1.0 + 3.0 * wall));
}

// Returns where the ray meets this view's surface, the view's weight, and the mip level.
float3 impostorFollow(float index, float weight, float3 origin, float3 ray, float pixel, out float4 path) {
  path = (float4)0.0;
  if (weight <= 0.0) return (float3)0.0;
  float2 cell = impostorCell(index);
  float4 frame = impostorViewFrame(cell);
  float3 direction = impostorViewDirection(index);
  float3 right = impostorRight(direction);
  float3 up = cross(direction, right);
  float2 scale = float2(1.0, -1.0) / frame.zw;
  path = float4((float2)0.5 + (float2(dot(origin, right), dot(origin, up)) - frame.xy) * scale,
              float2(dot(ray, right), dot(ray, up)) * scale);
  float2 height = float2(dot(origin, direction), max(dot(ray, direction), 0.2));
  float2 texels = pixel * impostorTile.xy / frame.zw;
  float level = min(0.5 * log2(max(0.5 * texels.x * texels.y, 1.0)), impostorTile.z);  // Half a level sharp.

  float2 hit = float2(-height.x / height.y, 1.0);
  if (impostorStyle.x > 2.5) {
    hit = impostorMarch(cell, path, height, level, sqrt(max(1.0 - dot(origin, origin), 0.01)));
  } else if (impostorStyle.x > 1.5) {
    hit.x += impostorGap(cell, path, height, level, hit.x) / height.y;
  }
  return float3(hit.x, hit.y * weight, level);
}

// Adds the view to `color`. Returns its tap: atlas coordinates, weight times alpha, and level.
float4 impostorTap(float index, float4 path, float along, float weight, float level, inout float4 color) {
  float2 inTile = path.xy + path.zw * along;
  if (weight <= 0.0 || max(abs(inTile.x - 0.5), abs(inTile.y - 0.5)) > 0.5) return (float4)0.0;
  float2 uv = impostorAtlasUv(impostorCell(index), inTile, level);
  float4 diffuse = impostorDiffuse.SampleLevel(impostorSampler, uv, level);
  color += float4(diffuse.rgb, 1.0) * (weight * diffuse.a);
  return float4(uv, weight * diffuse.a, level);
}

// Any other map, such as orm or emissive, at the taps that impostorDraw() returned.
float3 impostorSample(Texture2D map, float4x4 taps) {
  float3 sum = map.SampleLevel(impostorSampler, taps[0].xy, taps[0].w).rgb * taps[0].z + map.SampleLevel(impostorSampler, taps[1].xy, taps[1].w).rgb * taps[1].z +
             map.SampleLevel(impostorSampler, taps[2].xy, taps[2].w).rgb * taps[2].z + map.SampleLevel(impostorSampler, taps[3].xy, taps[3].w).rgb * taps[3].z;
  return sum / max(taps[0].z + taps[1].z + taps[2].z + taps[3].z, 0.000001);
}

// Right for uneven and mirroring scales too.
float3 impostorTurnNormal(float4x4 toWorld, float3 normal) {
  float3 x = transpose(toWorld)[0].xyz;
  float3 y = transpose(toWorld)[1].xyz;
  float3 z = transpose(toWorld)[2].xyz;
  return normalize((cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) / dot(cross(x, y), z));
}

// `pixelSize` is how far `cardPoint` moves from one pixel to the next. `color` is linear, with coverage in alpha;
// `normal` and `position` are in the space that `toWorld` leads to.
float4x4 impostorDraw(float3 cardPoint, float4 eye, float pixelSize, float4x4 toWorld, out float4 color, out float3 normal, out float3 position) {
  float3 ray = normalize(eye.xyz - cardPoint * eye.w);
  float3 origin = (cardPoint - impostorFrame.xyz) / impostorFrame.w;
  origin -= ray * dot(origin, ray);
  float4 views;
  float4 weights;
  impostorChooseViews(normalize(eye.xyz - impostorFrame.xyz * eye.w), views, weights);
  if (impostorStyle.x < 0.5) {
    views.x = impostorNearestView(views, weights);
    weights = float4(1.0, 0.0, 0.0, 0.0);
  }

  float pixel = pixelSize / impostorFrame.w;
  float4 pathA;
  float4 pathB;
  float4 pathC;
  float4 pathD;
  float3 a = impostorFollow(views.x, weights.x, origin, ray, pixel, pathA);
  float3 b = impostorFollow(views.y, weights.y, origin, ray, pixel, pathB);
  float3 c = impostorFollow(views.z, weights.z, origin, ray, pixel, pathC);
  float3 d = impostorFollow(views.w, weights.w, origin, ray, pixel, pathD);
  float4 along = float4(a.x, b.x, c.x, d.x);
  weights = float4(a.y, b.y, c.y, d.y) / (a.y + b.y + c.y + d.y);
  // One view's depth is noisy in foliage, so marched views meet part of the way.
  if (impostorStyle.x > 2.5) along = lerp(along, (float4)(dot(along, weights)), 0.4);

  float4 sum = (float4)0.0;
  float4 tapA = impostorTap(views.x, pathA, along.x, weights.x, a.z, sum);
  float4 tapB = impostorTap(views.y, pathB, along.y, weights.y, b.z, sum);
  float4 tapC = impostorTap(views.z, pathC, along.z, weights.z, c.z, sum);
  float4 tapD = impostorTap(views.w, pathD, along.w, weights.w, d.z, sum);
  float4x4 taps = float4x4(tapA, tapB, tapC, tapD);
  float coverage = max(sum.a, 0.000001);
  color = float4(sum.rgb / coverage, sum.a);
  float3 blended = (impostorSample(impostorNormal, taps) * 2.0 - (float3)1.0) * impostorMaps.x;
  normal = impostorTurnNormal(toWorld, length(blended) > 0.001 ? blended : ray);
  float3 place = origin + ray * (dot(along, float4(tapA.z, tapB.z, tapC.z, tapD.z)) / coverage);
  position = (mul(toWorld, float4(impostorFrame.xyz + place * impostorFrame.w, 1.0))).xyz;
  return taps;
}

// An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
float impostorDither(float2 pixel) {
  return frac(52.9829189 * frac(dot(pixel, float2(0.06711056, 0.00583715))));
}
