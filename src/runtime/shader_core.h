// Generated from shaders/runtime/impostor.glsl by scripts/generate.
// clang-format off
#pragma once

#include "runtime/glsl.h"
#include "runtime/shader_vectors.h"

namespace impostor::glsl {

// NOLINTBEGIN
struct ShaderCore {
  ShaderVectors vectors;
  sampler2D impostorDepth, impostorDiffuse, impostorFrames, impostorNormal;
  vec4 impostorFrame{vectors[ShaderVector::Frame]};
  vec4 impostorPivot{vectors[ShaderVector::Pivot]};
  vec4 impostorGrid{vectors[ShaderVector::Grid]};
  vec4 impostorRing{vectors[ShaderVector::Ring]};
  vec4 impostorTile{vectors[ShaderVector::Tile]};
  vec4 impostorDepthChannel{vectors[ShaderVector::DepthChannel]};
  vec4 impostorMaps{vectors[ShaderVector::Maps]};
  vec4 impostorStyle{vectors[ShaderVector::Style]};

  static constexpr float IMPOSTOR_TURN = 6.28318531F;

  // From a direction to views and weights.

  vec3 impostorRight(vec3 direction) const {
    float level = length(swizzle<0, 2>(direction));
    return level < 0.000001F ? vec3(1.0F, 0.0F, 0.0F) : vec3(direction.z, 0.0F, -direction.x) / level;
  }

  vec2 impostorCell(float index) const {
    float row = floor((index + 0.5F) / impostorGrid.y);
    return vec2(index - row * impostorGrid.y, row);
  }

  // Between the lower half of an octahedron and the corners of its square. Zero counts as positive.
  vec2 impostorFold(vec2 place, float size) const {
    return vec2(place.x < 0.0F ? -1.0F : 1.0F, place.y < 0.0F ? -1.0F : 1.0F) * (vec2(size) - abs(swizzle<1, 0>(place)));
  }

  vec3 impostorDirectionAt(float azimuth, float elevation) const {
    return vec3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
  }

  vec3 impostorViewDirection(float index) const {
    vec2 cell = impostorCell(index);
    float last = impostorGrid.y - 1.0F;
    if (impostorGrid.x < 1.5F) {  // In whole numbers, so that the poles are exact.
      vec2 level = impostorGrid.x < 0.5F ? vec2(cell.x - cell.y, cell.x + cell.y - last) : 2.0F * cell - vec2(last);
      float y = last - abs(level.x) - abs(level.y);
      if (y < 0.0F) level = impostorFold(level, last);
      return normalize(vec3(level.x, y, level.y));
    }
    if (impostorGrid.x < 2.5F) {
      vec2 turns = (cell + vec2(0.0F, 0.5F)) / impostorGrid.y;
      return impostorDirectionAt(IMPOSTOR_TURN * turns.x, IMPOSTOR_TURN * (0.25F - 0.5F * turns.y));
    }
    if (index >= impostorRing.x) return vec3(0.0F, 1.0F, 0.0F);
    return impostorDirectionAt(IMPOSTOR_TURN * index / impostorRing.x, impostorRing.y);
  }

  // A span is two neighbours along one axis of the grid, and the weight of the second.
  vec3 impostorClampedSpan(float position) const {
    float inside = clamp(position, 0.0F, impostorGrid.y - 1.0F);
    float first = min(floor(inside), impostorGrid.y - 2.0F);
    return vec3(first, first + 1.0F, inside - first);
  }

  vec3 impostorAzimuthSpan(vec3 direction, float count) const {
    float turns = length(swizzle<0, 2>(direction)) < 0.000001F ? 0.0F : fract(atan(direction.x, direction.z) / IMPOSTOR_TURN);
    float first = min(floor(turns * count), count - 1.0F);
    return vec3(first, first + 1.0F < count ? first + 1.0F : 0.0F, turns * count - first);
  }

  vec2 impostorOnOctahedron(vec3 d) const {
    if (impostorGrid.x < 0.5F) {
      float sum = abs(d.x) + max(d.y, 0.0F) + abs(d.z);
      return sum < 0.000001F ? vec2(1.0F) : vec2(d.z + d.x, d.z - d.x) / sum;
    }
    vec2 level = swizzle<0, 2>(d) / (abs(d.x) + abs(d.y) + abs(d.z));
    return d.y < 0.0F ? impostorFold(level, 1.0F) : level;
  }

  void impostorChooseViews(vec3 direction, vec4& views, vec4& weights) const {
    float elevation = atan(direction.y, length(swizzle<0, 2>(direction)));
    vec3 across = impostorAzimuthSpan(direction, impostorGrid.x < 2.5F ? impostorGrid.y : impostorRing.x);
    if (impostorGrid.x < 2.5F) {
      vec3 down = impostorClampedSpan((0.5F - 2.0F * elevation / IMPOSTOR_TURN) * impostorGrid.y - 0.5F);
      if (impostorGrid.x < 1.5F) {
        vec2 position = (impostorOnOctahedron(direction) * 0.5F + vec2(0.5F)) * (impostorGrid.y - 1.0F);
        across = impostorClampedSpan(position.x);
        down = impostorClampedSpan(position.y);
      }
      views = swizzle<0, 0, 1, 1>(down) * impostorGrid.y + swizzle<0, 1, 0, 1>(across);
      weights = mix(vec4(1.0F, 0.0F, 1.0F, 0.0F), vec4(0.0F, 1.0F, 0.0F, 1.0F), across.z) *
                mix(vec4(1.0F, 1.0F, 0.0F, 0.0F), vec4(0.0F, 0.0F, 1.0F, 1.0F), down.z);
    } else {
      float top = impostorRing.z * clamp((elevation - impostorRing.y) / (IMPOSTOR_TURN / 4.0F - impostorRing.y), 0.0F, 1.0F);
      views = vec4(swizzle<0, 1>(across), impostorRing.x, 0.0F);
      weights = vec4(vec2(1.0F - across.z, across.z) * (1.0F - top), top, 0.0F);
    }
  }

  float impostorNearestView(vec4 views, vec4 weights) const {
    float most = max(max(weights.x, weights.y), max(weights.z, weights.w));
    return weights.x == most ? views.x : (weights.y == most ? views.y : (weights.z == most ? views.z : views.w));
  }

  // The card.

  // Where the rays start: a point (w = 1), or for parallel rays a direction (w = 0). `axis` points back along the
  // camera's line of sight. Take both from the view being drawn, which in a shadow pass is the light's.
  vec4 impostorEye(vec3 camera, vec3 axis, bool orthographic) const {
    float billboard = impostorStyle.y;
    if (billboard < 0.5F && !orthographic) return vec4(camera, 1.0F);
    vec3 toward = normalize(orthographic || billboard < 1.5F ? axis : camera - swizzle<0, 1, 2>(impostorFrame));
    if (billboard < 1.5F) return vec4(toward, 0.0F);
    if (billboard < 2.5F) return vec4(cross(impostorRight(toward), vec3(0.0F, 1.0F, 0.0F)), 0.0F);
    vec4 views;
    vec4 weights;
    impostorChooseViews(toward, views, weights);
    return vec4(impostorViewDirection(impostorNearestView(views, weights)), 0.0F);
  }

  // Where the card's corner with these texture coordinates goes.
  vec3 impostorCardPoint(vec2 uv, vec4 eye) const {
    vec3 toEye = swizzle<0, 1, 2>(eye) - swizzle<0, 1, 2>(impostorFrame) * eye.w;
    vec3 facing = normalize(toEye);
    vec3 right = impostorRight(facing);
    vec3 offset = (right * (2.0F * uv.x - 1.0F) + cross(facing, right) * (1.0F - 2.0F * uv.y)) * impostorFrame.w;
    // With true rays the foot is right on any plane, but the front of the model looks larger than its middle.
    if (eye.w > 0.5F) return swizzle<0, 1, 2>(impostorFrame) + offset / max(1.0F - impostorFrame.w / length(toEye), 0.1F);
    return swizzle<0, 1, 2>(impostorFrame) + offset + facing * dot(swizzle<0, 1, 2>(impostorPivot) - swizzle<0, 1, 2>(impostorFrame), facing);
  }

  // From a pixel to a place in each view. Lengths are in frame radii, and the ray is origin + along * ray.

  // The view's centre along its right and up, and its size.
  vec4 impostorViewFrame(vec2 cell) const {
    vec2 texels = vec2(2.0F * impostorGrid.y, max(impostorGrid.z, 2.0F));  // Godot 3 would decode a texelFetch as sRGB.
    vec4 center = textureLod(impostorFrames, vec2(2.0F * cell.x + 0.5F, cell.y + 0.5F) / texels, 0.0F);
    vec4 size = textureLod(impostorFrames, vec2(2.0F * cell.x + 1.5F, cell.y + 0.5F) / texels, 0.0F);
    vec4 stored = (vec4(swizzle<0, 2>(center), swizzle<0, 2>(size)) * 256.0F + vec4(swizzle<1, 3>(center), swizzle<1, 3>(size))) / 257.0F;
    return vec4(swizzle<0, 1>(stored) * 2.0F - vec2(1.0F), swizzle<2, 3>(stored)) * impostorTile.w;
  }

  // Keeps a tap inside its tile, on both of the levels that it blends.
  vec2 impostorAtlasUv(vec2 cell, vec2 inTile, float level) const {
    vec2 margin = 0.5F * exp2(ceil(level)) / swizzle<0, 1>(impostorTile);
    return (cell + clamp(inTile, margin, vec2(1.0F) - margin)) / swizzle<1, 2>(impostorGrid);
  }

  // How far the view's surface lies above the ray. `path` and `height` each hold a start and a rate.
  float impostorGap(vec2 cell, vec4 path, vec2 height, float level, float along) const {
    vec4 stored = textureLod(impostorDepth, impostorAtlasUv(cell, swizzle<0, 1>(path) + swizzle<2, 3>(path) * along, level), level);
    return dot(stored, impostorDepthChannel) * 2.0F - 1.0F - (height.x + height.y * along);
  }

  // Returns where the ray meets the surface, and how far to trust that.
  vec2 impostorMarch(vec2 cell, vec4 path, vec2 height, float level, float reach) const {
    float stride = reach / 6.0F;
    float along = reach;
    float gap = impostorGap(cell, path, height, level, along);
    float before = gap;
    for (int probe = 0; probe < 12; probe++) {
      if (gap >= 0.0F) break;
      along -= stride;
      before = gap;
      gap = impostorGap(cell, path, height, level, along);
    }
    if (gap < 0.0F || before >= 0.0F) return vec2(along, 1.0F);
    float wall = max((gap - before) / (stride * height.y) - 1.0F, 0.0F);
    return vec2(along + stride * gap / (gap - before), 1.0F / (1.0F + 3.0F * wall));
  }

  // Returns where the ray meets this view's surface, the view's weight, and the mip level.
  vec3 impostorFollow(float index, float weight, vec3 origin, vec3 ray, float pixel, vec4& path) const {
    path = vec4(0.0F);
    if (weight <= 0.0F) return vec3(0.0F);
    vec2 cell = impostorCell(index);
    vec4 frame = impostorViewFrame(cell);
    vec3 direction = impostorViewDirection(index);
    vec3 right = impostorRight(direction);
    vec3 up = cross(direction, right);
    vec2 scale = vec2(1.0F, -1.0F) / swizzle<2, 3>(frame);
    path = vec4(vec2(0.5F) + (vec2(dot(origin, right), dot(origin, up)) - swizzle<0, 1>(frame)) * scale,
                vec2(dot(ray, right), dot(ray, up)) * scale);
    vec2 height = vec2(dot(origin, direction), max(dot(ray, direction), 0.2F));
    vec2 texels = pixel * swizzle<0, 1>(impostorTile) / swizzle<2, 3>(frame);
    float level = min(0.5F * log2(max(0.5F * texels.x * texels.y, 1.0F)), impostorTile.z);  // Half a level sharp.

    vec2 hit = vec2(-height.x / height.y, 1.0F);
    if (impostorStyle.x > 2.5F) {
      hit = impostorMarch(cell, path, height, level, sqrt(max(1.0F - dot(origin, origin), 0.01F)));
    } else if (impostorStyle.x > 1.5F) {
      hit.x += impostorGap(cell, path, height, level, hit.x) / height.y;
    }
    return vec3(hit.x, hit.y * weight, level);
  }

  // Adds the view to `color`. Returns its tap: atlas coordinates, weight times alpha, and level.
  vec4 impostorTap(float index, vec4 path, float along, float weight, float level, vec4& color) const {
    vec2 inTile = swizzle<0, 1>(path) + swizzle<2, 3>(path) * along;
    if (weight <= 0.0F || max(abs(inTile.x - 0.5F), abs(inTile.y - 0.5F)) > 0.5F) return vec4(0.0F);
    vec2 uv = impostorAtlasUv(impostorCell(index), inTile, level);
    vec4 diffuse = textureLod(impostorDiffuse, uv, level);
    color += vec4(swizzle<0, 1, 2>(diffuse), 1.0F) * (weight * diffuse.a);
    return vec4(uv, weight * diffuse.a, level);
  }

  // Any other map, such as orm or emissive, at the taps that impostorDraw() returned.
  vec3 impostorSample(const sampler2D& map, const mat4& taps) const {
    vec3 sum = swizzle<0, 1, 2>(textureLod(map, swizzle<0, 1>(taps[0]), taps[0].w)) * taps[0].z + swizzle<0, 1, 2>(textureLod(map, swizzle<0, 1>(taps[1]), taps[1].w)) * taps[1].z +
               swizzle<0, 1, 2>(textureLod(map, swizzle<0, 1>(taps[2]), taps[2].w)) * taps[2].z + swizzle<0, 1, 2>(textureLod(map, swizzle<0, 1>(taps[3]), taps[3].w)) * taps[3].z;
    return sum / max(taps[0].z + taps[1].z + taps[2].z + taps[3].z, 0.000001F);
  }

  // Right for uneven and mirroring scales too.
  vec3 impostorTurnNormal(const mat4& toWorld, vec3 normal) const {
    vec3 x = swizzle<0, 1, 2>(toWorld[0]);
    vec3 y = swizzle<0, 1, 2>(toWorld[1]);
    vec3 z = swizzle<0, 1, 2>(toWorld[2]);
    return normalize((cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) / dot(cross(x, y), z));
  }

  // `pixelSize` is how far `cardPoint` moves from one pixel to the next. `color` is linear, with coverage in alpha;
  // `normal` and `position` are in the space that `toWorld` leads to.
  mat4 impostorDraw(vec3 cardPoint, vec4 eye, float pixelSize, const mat4& toWorld, vec4& color, vec3& normal, vec3& position) const {
    vec3 ray = normalize(swizzle<0, 1, 2>(eye) - cardPoint * eye.w);
    vec3 origin = (cardPoint - swizzle<0, 1, 2>(impostorFrame)) / impostorFrame.w;
    origin -= ray * dot(origin, ray);
    vec4 views;
    vec4 weights;
    impostorChooseViews(normalize(swizzle<0, 1, 2>(eye) - swizzle<0, 1, 2>(impostorFrame) * eye.w), views, weights);
    if (impostorStyle.x < 0.5F) {
      views.x = impostorNearestView(views, weights);
      weights = vec4(1.0F, 0.0F, 0.0F, 0.0F);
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
    if (impostorStyle.x > 2.5F) along = mix(along, vec4(dot(along, weights)), 0.4F);

    vec4 sum = vec4(0.0F);
    vec4 tapA = impostorTap(views.x, pathA, along.x, weights.x, a.z, sum);
    vec4 tapB = impostorTap(views.y, pathB, along.y, weights.y, b.z, sum);
    vec4 tapC = impostorTap(views.z, pathC, along.z, weights.z, c.z, sum);
    vec4 tapD = impostorTap(views.w, pathD, along.w, weights.w, d.z, sum);
    mat4 taps = mat4(tapA, tapB, tapC, tapD);
    float coverage = max(sum.a, 0.000001F);
    color = vec4(swizzle<0, 1, 2>(sum) / coverage, sum.a);
    vec3 blended = (impostorSample(impostorNormal, taps) * 2.0F - vec3(1.0F)) * impostorMaps.x;
    normal = impostorTurnNormal(toWorld, length(blended) > 0.001F ? blended : ray);
    vec3 place = origin + ray * (dot(along, vec4(tapA.z, tapB.z, tapC.z, tapD.z)) / coverage);
    position = swizzle<0, 1, 2>((toWorld * vec4(swizzle<0, 1, 2>(impostorFrame) + place * impostorFrame.w, 1.0F)));
    return taps;
  }

  // An even spread over (0, 1) for a dithered fade: Jimenez's interleaved gradient noise.
  float impostorDither(vec2 pixel) const {
    return fract(52.9829189F * fract(dot(pixel, vec2(0.06711056F, 0.00583715F))));
  }
};
// NOLINTEND

}  // namespace impostor::glsl
