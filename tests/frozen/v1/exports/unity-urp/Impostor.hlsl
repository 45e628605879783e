// Draws an impostor as `impostor render` does. Shader Model 4 or newer; docs/drawing.md explains each step.
//
// Declare these before it, with the values and textures of the export's manifest:
//   float4 impostorFrame, impostorPivot, impostorGrid, impostorRing, impostorTile, impostorDepthChannel,
//          impostorMaps, impostorStyle;
//   Texture2D impostorDiffuse, impostorNormal, impostorDepth, impostorFrames;
//   SamplerState impostorSampler;  // Trilinear.
// Positions and directions are in the model's right-handed space unless a comment says otherwise.

static const float IMPOSTOR_TURN = 6.28318531;

// From a direction to views and weights.

float3 impostorRight(float3 direction) {
  float level = length(direction.xz);
  return level < 1e-6 ? float3(1, 0, 0) : float3(direction.z, 0, -direction.x) / max(level, 1e-6);
}

float2 impostorCell(float view) {
  float row = floor((view + 0.5) / impostorGrid.y);
  return float2(view - row * impostorGrid.y, row);
}

// Between the lower half of an octahedron and the corners of its square. Zero counts as positive.
float2 impostorFold(float2 place, float size) {
  return float2(place.x < 0 ? -1.0 : 1.0, place.y < 0 ? -1.0 : 1.0) * (size - abs(place.yx));
}

float3 impostorDirectionAt(float azimuth, float elevation) {
  return float3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
}

float3 impostorViewDirection(float view) {
  float2 cell = impostorCell(view);
  float last = impostorGrid.y - 1;
  if (impostorGrid.x < 1.5) {  // In whole numbers, so that the poles are exact.
    float2 level = impostorGrid.x < 0.5 ? float2(cell.x - cell.y, cell.x + cell.y - last) : 2 * cell - last;
    float y = last - abs(level.x) - abs(level.y);
    if (y < 0) level = impostorFold(level, last);
    return normalize(float3(level.x, y, level.y));
  }
  if (impostorGrid.x < 2.5) {
    float2 turns = (cell + float2(0, 0.5)) / impostorGrid.y;
    return impostorDirectionAt(IMPOSTOR_TURN * turns.x, IMPOSTOR_TURN * (0.25 - 0.5 * turns.y));
  }
  if (view >= impostorRing.x) return float3(0, 1, 0);
  return impostorDirectionAt(IMPOSTOR_TURN * view / impostorRing.x, impostorRing.y);
}

// A span is two neighbours along one axis of the grid, and the weight of the second.
float3 impostorClampedSpan(float position) {
  float inside = clamp(position, 0.0, impostorGrid.y - 1);
  float first = min(floor(inside), impostorGrid.y - 2);
  return float3(first, first + 1, inside - first);
}

float3 impostorAzimuthSpan(float3 direction, float count) {
  float turns = length(direction.xz) < 1e-6 ? 0.0 : frac(atan2(direction.x, direction.z) / IMPOSTOR_TURN);
  float first = min(floor(turns * count), count - 1);
  return float3(first, first + 1 < count ? first + 1 : 0.0, turns * count - first);
}

float2 impostorOnOctahedron(float3 d) {
  if (impostorGrid.x < 0.5) {
    float sum = abs(d.x) + max(d.y, 0.0) + abs(d.z);
    return sum < 1e-6 ? float2(1, 1) : float2(d.z + d.x, d.z - d.x) / max(sum, 1e-6);
  }
  float2 level = d.xz / (abs(d.x) + abs(d.y) + abs(d.z));
  return d.y < 0 ? impostorFold(level, 1.0) : level;
}

void impostorChooseViews(float3 direction, out float4 views, out float4 weights) {
  float elevation = atan2(direction.y, length(direction.xz));
  float3 across = impostorAzimuthSpan(direction, impostorGrid.x < 2.5 ? impostorGrid.y : impostorRing.x);
  if (impostorGrid.x < 2.5) {
    float3 down = impostorClampedSpan((0.5 - 2 * elevation / IMPOSTOR_TURN) * impostorGrid.y - 0.5);
    if (impostorGrid.x < 1.5) {
      float2 position = (impostorOnOctahedron(direction) * 0.5 + 0.5) * (impostorGrid.y - 1);
      across = impostorClampedSpan(position.x);
      down = impostorClampedSpan(position.y);
    }
    views = down.xxyy * impostorGrid.y + across.xyxy;
    weights = float2(1 - across.z, across.z).xyxy * float2(1 - down.z, down.z).xxyy;
  } else {
    float top = impostorRing.z * saturate((elevation - impostorRing.y) / (IMPOSTOR_TURN / 4 - impostorRing.y));
    views = float4(across.xy, impostorRing.x, 0);
    weights = float4(float2(1 - across.z, across.z) * (1 - top), top, 0);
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
  if (billboard < 0.5 && !orthographic) return float4(camera, 1);
  float3 toward = normalize(orthographic || billboard < 1.5 ? axis : camera - impostorFrame.xyz);
  if (billboard < 1.5) return float4(toward, 0);
  if (billboard < 2.5) return float4(cross(impostorRight(toward), float3(0, 1, 0)), 0);
  float4 views, weights;
  impostorChooseViews(toward, views, weights);
  return float4(impostorViewDirection(impostorNearestView(views, weights)), 0);
}

// Where the card's corner with these texture coordinates goes.
float3 impostorCardPoint(float2 uv, float4 eye) {
  float3 toEye = eye.xyz - impostorFrame.xyz * eye.w;
  float3 facing = normalize(toEye);
  float3 right = impostorRight(facing);
  float3 offset = (right * (2 * uv.x - 1) + cross(facing, right) * (1 - 2 * uv.y)) * impostorFrame.w;
  // With true rays the foot is right on any plane, but the front of the model looks larger than its middle.
  if (eye.w > 0.5) return impostorFrame.xyz + offset / max(1 - impostorFrame.w / length(toEye), 0.1);
  return impostorFrame.xyz + offset + facing * dot(impostorPivot.xyz - impostorFrame.xyz, facing);
}

// From a pixel to a place in each view. Lengths are in frame radii, and the ray is origin + along * ray.

// The view's centre along its right and up, and its size.
float4 impostorViewFrame(float2 cell) {
  float4 center = impostorFrames.Load(int3(2 * cell.x, cell.y, 0));
  float4 size = impostorFrames.Load(int3(2 * cell.x + 1, cell.y, 0));
  float4 stored = (float4(center.xz, size.xz) * 256 + float4(center.yw, size.yw)) / 257;
  return float4(stored.xy * 2 - 1, stored.zw) * impostorTile.w;
}

// Keeps a tap inside its tile, on both of the levels that it blends.
float2 impostorAtlasUv(float2 cell, float2 inTile, float level) {
  float2 margin = 0.5 * exp2(ceil(level)) / impostorTile.xy;
  return (cell + clamp(inTile, margin, 1 - margin)) / impostorGrid.yz;
}

// How far the view's surface lies above the ray. `path` and `height` each hold a start and a rate.
float impostorGap(float2 cell, float4 path, float2 height, float level, float along) {
  float2 uv = impostorAtlasUv(cell, path.xy + path.zw * along, level);
  return dot(impostorDepth.SampleLevel(impostorSampler, uv, level), impostorDepthChannel) * 2 - 1 - (height.x + height.y * along);
}

// Returns where the ray meets the surface, and how far to trust that.
float2 impostorMarch(float2 cell, float4 path, float2 height, float level, float reach) {
  float stride = reach / 6;
  float along = reach;
  float gap = impostorGap(cell, path, height, level, along);
  float before = gap;
  [loop] for (int probe = 0; probe < 12 && gap < 0; probe++) {
    along -= stride;
    before = gap;
    gap = impostorGap(cell, path, height, level, along);
  }
  if (gap < 0 || before >= 0) return float2(along, 1);
  float wall = max((gap - before) / (stride * height.y) - 1, 0.0);
  return float2(along + stride * gap / (gap - before), 1 / (1 + 3 * wall));
}

// Returns where the ray meets this view's surface, the view's weight, and the mip level.
float3 impostorFollow(float view, float weight, float3 origin, float3 ray, float pixel, out float4 path) {
  path = float4(0, 0, 0, 0);
  if (weight <= 0) return float3(0, 0, 0);
  float2 cell = impostorCell(view);
  float4 frame = impostorViewFrame(cell);
  float3 direction = impostorViewDirection(view);
  float3 right = impostorRight(direction);
  float3 up = cross(direction, right);
  float2 scale = float2(1, -1) / frame.zw;
  path = float4(0.5 + (float2(dot(origin, right), dot(origin, up)) - frame.xy) * scale,
                float2(dot(ray, right), dot(ray, up)) * scale);
  float2 height = float2(dot(origin, direction), max(dot(ray, direction), 0.2));
  float2 texels = pixel * impostorTile.xy / frame.zw;
  float level = min(0.5 * log2(max(0.5 * texels.x * texels.y, 1.0)), impostorTile.z);  // Half a level sharp.

  float2 hit = float2(-height.x / height.y, 1);
  if (impostorStyle.x > 2.5) {
    hit = impostorMarch(cell, path, height, level, sqrt(max(1 - dot(origin, origin), 0.01)));
  } else if (impostorStyle.x > 1.5) {
    hit.x += impostorGap(cell, path, height, level, hit.x) / height.y;
  }
  return float3(hit.x, hit.y * weight, level);
}

// Adds the view to `color`. Returns its tap: atlas coordinates, weight times alpha, and level.
float4 impostorTap(float view, float4 path, float along, float weight, float level, inout float4 color) {
  float2 inTile = path.xy + path.zw * along;
  if (weight <= 0 || any(abs(inTile - 0.5) > 0.5)) return float4(0, 0, 0, 0);
  float2 uv = impostorAtlasUv(impostorCell(view), inTile, level);
  float4 diffuse = impostorDiffuse.SampleLevel(impostorSampler, uv, level);
  color += float4(diffuse.rgb, 1) * (weight * diffuse.a);
  return float4(uv, weight * diffuse.a, level);
}

// Any other map, such as orm or emissive, at the taps that impostorDraw() returned.
float3 impostorSample(Texture2D map, float4x4 taps) {
  float4 sum = float4(0, 0, 0, 0);
  [unroll] for (int slot = 0; slot < 4; slot++) {
    sum += float4(map.SampleLevel(impostorSampler, taps[slot].xy, taps[slot].w).rgb, 1) * taps[slot].z;
  }
  return sum.rgb / max(sum.a, 1e-6);
}

// Right for uneven and mirroring scales too.
float3 impostorTurnNormal(float4x4 toWorld, float3 normal) {
  float3 x = mul(toWorld, float4(1, 0, 0, 0)).xyz;
  float3 y = mul(toWorld, float4(0, 1, 0, 0)).xyz;
  float3 z = mul(toWorld, float4(0, 0, 1, 0)).xyz;
  return normalize((cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) / dot(cross(x, y), z));
}

// `pixelSize` is how far `cardPoint` moves from one pixel to the next. `color` is linear, with coverage in alpha;
// `normal` and `position` are in the space that mul(toWorld, ...) leads to.
float4x4 impostorDraw(float3 cardPoint, float4 eye, float pixelSize, float4x4 toWorld, out float4 color, out float3 normal,
                      out float3 position) {
  float3 ray = normalize(eye.xyz - cardPoint * eye.w);
  float3 origin = (cardPoint - impostorFrame.xyz) / impostorFrame.w;
  origin -= ray * dot(origin, ray);
  float4 views, weights;
  impostorChooseViews(normalize(eye.xyz - impostorFrame.xyz * eye.w), views, weights);
  if (impostorStyle.x < 0.5) {
    views.x = impostorNearestView(views, weights);
    weights = float4(1, 0, 0, 0);
  }

  float pixel = pixelSize / impostorFrame.w;
  float4 pathA, pathB, pathC, pathD;
  float3 a = impostorFollow(views.x, weights.x, origin, ray, pixel, pathA);
  float3 b = impostorFollow(views.y, weights.y, origin, ray, pixel, pathB);
  float3 c = impostorFollow(views.z, weights.z, origin, ray, pixel, pathC);
  float3 d = impostorFollow(views.w, weights.w, origin, ray, pixel, pathD);
  float4 along = float4(a.x, b.x, c.x, d.x);
  weights = float4(a.y, b.y, c.y, d.y) / (a.y + b.y + c.y + d.y);
  // One view's depth is noisy in foliage, so marched views meet part of the way.
  if (impostorStyle.x > 2.5) along += (dot(along, weights) - along) * 0.4;

  float4 sum = float4(0, 0, 0, 0);
  float4 tapA = impostorTap(views.x, pathA, along.x, weights.x, a.z, sum);
  float4 tapB = impostorTap(views.y, pathB, along.y, weights.y, b.z, sum);
  float4 tapC = impostorTap(views.z, pathC, along.z, weights.z, c.z, sum);
  float4 tapD = impostorTap(views.w, pathD, along.w, weights.w, d.z, sum);
  float4x4 taps = float4x4(tapA, tapB, tapC, tapD);
  float coverage = max(sum.a, 1e-6);
  color = float4(sum.rgb / coverage, sum.a);
  float3 blended = (impostorSample(impostorNormal, taps) * 2 - 1) * impostorMaps.x;
  normal = impostorTurnNormal(toWorld, length(blended) > 0.001 ? blended : ray);
  float3 met = origin + ray * (dot(along, float4(tapA.z, tapB.z, tapC.z, tapD.z)) / coverage);
  position = mul(toWorld, float4(impostorFrame.xyz + met * impostorFrame.w, 1)).xyz;
  return taps;
}

// An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
float impostorDither(float2 pixel) {
  return frac(52.9829189 * frac(dot(pixel, float2(0.06711056, 0.00583715))));
}
