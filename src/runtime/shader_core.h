// Generated from shaders/runtime/impostor.glsl by scripts/generate.
// clang-format off
#pragma once

#include "runtime/glsl.h"
#include "runtime/shader_vectors.h"

namespace impostor::glsl {

// NOLINTBEGIN
struct ShaderCore {
  ShaderVectors vectors;
  sampler2D impostorFrames;
  vec4 impostorFrame{vectors[ShaderVector::Frame]};
  vec4 impostorPivot{vectors[ShaderVector::Pivot]};
  vec4 impostorExtent{vectors[ShaderVector::Extent]};
  vec4 impostorGrid{vectors[ShaderVector::Grid]};
  vec4 impostorRing{vectors[ShaderVector::Ring]};
  vec4 impostorTile{vectors[ShaderVector::Tile]};
  vec4 impostorDepthChannel{vectors[ShaderVector::DepthChannel]};
  vec4 impostorMaps{vectors[ShaderVector::Maps]};
  vec4 impostorFinish{vectors[ShaderVector::Finish]};
  vec4 impostorEmission{vectors[ShaderVector::Emission]};
  vec4 impostorCutoffs{vectors[ShaderVector::Cutoffs]};
  vec4 impostorLighting{vectors[ShaderVector::Lighting]};
  vec4 impostorUnderside{vectors[ShaderVector::Underside]};
  vec4 impostorSway{vectors[ShaderVector::Sway]};
  vec4 impostorFoliage{vectors[ShaderVector::Foliage]};
  vec4 impostorStyle{vectors[ShaderVector::Style]};
  static constexpr float IMPOSTOR_TURN = 6.28318531F;
  static constexpr float IMPOSTOR_TEXEL_IN_PIXELS = 0.63F;
  static constexpr float IMPOSTOR_SOLID = 0.9F;
  static constexpr float IMPOSTOR_SOLID_SETBACK = 0.02F;
  static constexpr vec4 impostorDiffusePlace = vec4(0.0F, 0.0F, 1.0F, 1.0F);
  static constexpr vec4 impostorNormalPlace = vec4(0.0F, 0.0F, 1.0F, 1.0F);
  static constexpr vec4 impostorDepthPlace = vec4(0.0F, 0.0F, 1.0F, 1.0F);
  static constexpr vec4 impostorFramesPlace = vec4(0.0F, 0.0F, 1.0F, 1.0F);

  vec2 impostorPlaced(vec2 uv, vec4 place) const {
    return swizzle<0, 1>(place) + uv * swizzle<2, 3>(place);
  }

  vec3 impostorRight(vec3 direction) const {
    float level = length(swizzle<0, 2>(direction));
    return level < 0.000001F ? vec3(1.0F, 0.0F, 0.0F) : vec3(direction.z, 0.0F, -direction.x) / level;
  }

  vec2 impostorCell(float index) const {
    float row = floor((index + 0.5F) / impostorGrid.y);
    return vec2(index - row * impostorGrid.y, row);
  }

  vec2 impostorFold(vec2 place, float size) const {
    return vec2(place.x < 0.0F ? -1.0F : 1.0F, place.y < 0.0F ? -1.0F : 1.0F) * (vec2(size) - abs(swizzle<1, 0>(place)));
  }

  vec3 impostorDirectionAt(float azimuth, float elevation) const {
    return vec3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
  }

  vec3 impostorViewDirection(float index) const {
    vec2 cell = impostorCell(index);
    float last = impostorGrid.y - 1.0F;
    if (impostorGrid.x < 1.5F) {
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

  float impostorLargest(vec4 values) const {
    return max(max(values.x, values.y), max(values.z, values.w));
  }

  float impostorNearestView(vec4 views, vec4 weights) const {
    float most = impostorLargest(weights);
    return weights.x == most ? views.x : (weights.y == most ? views.y : (weights.z == most ? views.z : views.w));
  }

  void impostorChooseTriangle(vec3 direction, vec3& views, vec3& weights) const {
    vec4 four;
    vec4 shares;
    impostorChooseViews(direction, four, shares);
    float nearest = impostorNearestView(four, shares);
    float lead = dot(impostorViewDirection(four.x), impostorViewDirection(four.w)) - dot(impostorViewDirection(four.y), impostorViewDirection(four.z));
    bool joinsFirstAndLast = impostorGrid.x < 2.5F && lead > 0.0001F;
    four = joinsFirstAndLast ? swizzle<0, 3, 1, 2>(four) : swizzle<1, 2, 0, 3>(four);
    shares = joinsFirstAndLast ? swizzle<0, 3, 1, 2>(shares) : swizzle<1, 2, 0, 3>(shares);
    vec3 corners = vec3(swizzle<0, 1>(four), shares.z < shares.w ? four.w : four.z);
    vec3 parts = vec3(swizzle<0, 1>(shares) + vec2(min(shares.z, shares.w)), abs(shares.z - shares.w));
    float most = max(parts.x, max(parts.y, parts.z));
    views = parts.x == most ? corners : (parts.y == most ? swizzle<1, 2, 0>(corners) : swizzle<2, 0, 1>(corners));
    weights = parts.x == most ? parts : (parts.y == most ? swizzle<1, 2, 0>(parts) : swizzle<2, 0, 1>(parts));
    if (impostorStyle.x < 0.5F) {
      views = vec3(nearest);
      weights = vec3(1.0F, 0.0F, 0.0F);
    }
  }

  vec3 impostorCardPoint(vec2 uv, vec4 eye) const {
    vec3 toEye = swizzle<0, 1, 2>(eye) - swizzle<0, 1, 2>(impostorFrame) * eye.w;
    vec3 facing = normalize(toEye);
    vec3 right = impostorRight(facing);
    vec3 offset = (right * (2.0F * uv.x - 1.0F) + cross(facing, right) * (1.0F - 2.0F * uv.y)) * impostorFrame.w;

    if (eye.w > 0.5F) return swizzle<0, 1, 2>(impostorFrame) + offset / max(1.0F - impostorFrame.w / length(toEye), 0.1F);
    return swizzle<0, 1, 2>(impostorFrame) + offset + facing * dot(swizzle<0, 1, 2>(impostorPivot) - swizzle<0, 1, 2>(impostorFrame), facing);
  }

  vec4 impostorViewFrame(vec2 cell) const {
    vec2 texels = vec2(2.0F * impostorGrid.y, max(impostorGrid.z, 2.0F));
    vec4 center = textureLod(impostorFrames, impostorPlaced(vec2(2.0F * cell.x + 0.5F, cell.y + 0.5F) / texels, impostorFramesPlace), 0.0F);
    vec4 size = textureLod(impostorFrames, impostorPlaced(vec2(2.0F * cell.x + 1.5F, cell.y + 0.5F) / texels, impostorFramesPlace), 0.0F);
    vec4 stored = (vec4(swizzle<0, 2>(center), swizzle<0, 2>(size)) * 256.0F + vec4(swizzle<1, 3>(center), swizzle<1, 3>(size))) / 257.0F;
    return vec4(swizzle<0, 1>(stored) * 2.0F - vec2(1.0F), max(swizzle<2, 3>(stored), vec2(0.00001F))) * impostorTile.w;
  }

  float impostorServedElevation(float elevation) const {
    float lowest = impostorGrid.x < 0.5F ? 0.0F : (impostorGrid.x < 2.5F ? -IMPOSTOR_TURN : impostorRing.y);
    float highest = impostorGrid.x > 2.5F && impostorRing.z < 0.5F ? impostorRing.y : IMPOSTOR_TURN;
    return clamp(elevation, lowest, highest);
  }

  float impostorHeldElevation(float elevation) const {
    float served = impostorServedElevation(elevation);
    float kept = max(IMPOSTOR_TURN / 12.0F - abs(elevation - served), 0.0F);
    return clamp(elevation, served - kept, served + kept);
  }

  vec3 impostorToEye(vec4 eye) const {
    return normalize(swizzle<0, 1, 2>(eye) - swizzle<0, 1, 2>(impostorFrame) * eye.w);
  }

  vec4 impostorCorrection(vec4 eye) const {
    vec3 facing = impostorToEye(eye);
    float elevation = atan(facing.y, length(swizzle<0, 2>(facing)));
    float share = clamp((impostorServedElevation(elevation) - elevation) * (18.0F / IMPOSTOR_TURN), 0.0F, 1.5F);
    vec3 gains = swizzle<0, 1, 2>(impostorLighting) + swizzle<0, 1, 2>(impostorUnderside) * share;
    return vec4(facing * gains.x - vec3(0.0F, gains.y, 0.0F), 1.0F + gains.z);
  }

  vec3 impostorTilt(vec3 before, vec3 right, vec2 angle) const {
    return before * angle.x + cross(before, right) * angle.y + right * (dot(before, right) * (1.0F - angle.x));
  }

  float impostorViewRay(float index, vec3 origin, vec3 ray, vec4& start, vec4& rate) const {
    vec2 cell = impostorCell(index);
    vec4 frame = impostorViewFrame(cell);
    vec3 direction = impostorViewDirection(index);
    vec3 right = impostorRight(direction);
    vec3 up = cross(direction, right);
    vec2 scale = vec2(1.0F, -1.0F) / (swizzle<2, 3>(frame) * swizzle<1, 2>(impostorGrid));
    float slant = 1.0F / max(dot(ray, direction), 0.2F);
    float hasDepth = impostorDepthChannel.x + impostorDepthChannel.w;
    start = vec4((vec2(dot(origin, right), dot(origin, up)) - swizzle<0, 1>(frame)) * scale, vec2(-dot(origin, direction), hasDepth) * slant);
    rate = vec4(vec2(dot(ray, right), dot(ray, up)) * scale, (cell + vec2(0.5F)) / swizzle<1, 2>(impostorGrid));
    return sqrt(impostorTile.x * impostorTile.y / (frame.z * frame.w));
  }

  vec3 impostorRay(vec3 cardPoint, vec4 eye) const {
    return (swizzle<0, 1, 2>(eye) - cardPoint * eye.w) / length(swizzle<0, 1, 2>(eye) - swizzle<0, 1, 2>(impostorFrame) * eye.w);
  }

  vec3 impostorOrigin(vec3 cardPoint, vec4 eye) const {
    vec3 origin = (cardPoint - swizzle<0, 1, 2>(impostorFrame)) / impostorFrame.w;
    return origin - swizzle<0, 1, 2>(eye) * (dot(origin, swizzle<0, 1, 2>(eye)) * (1.0F - eye.w));
  }

  void impostorCardRays(vec3 cardPoint, vec4 eye, mat4& starts, mat4& rates) const {
    vec3 facing = impostorToEye(eye);
    vec3 right = impostorRight(facing);
    float elevation = atan(facing.y, length(swizzle<0, 2>(facing)));
    float tilt = impostorHeldElevation(elevation) - elevation;
    vec2 angle = tilt == 0.0F ? vec2(1.0F, 0.0F) : vec2(cos(tilt), sin(tilt));
    vec3 origin = impostorTilt(impostorOrigin(cardPoint, eye), right, angle);
    vec3 ray = impostorTilt(impostorRay(cardPoint, eye), right, angle);

    vec3 views;
    vec3 weights;
    impostorChooseTriangle(impostorTilt(facing, right, angle), views, weights);
    vec4 startA;
    vec4 rateA;
    float texelsA = impostorViewRay(views.x, origin, ray, startA, rateA);
    if (impostorStyle.x < 0.5F) {
      starts = mat4(startA, startA, startA, vec4(weights, texelsA));
      rates = mat4(rateA, rateA, rateA, vec4(0.0F));
      return;
    }
    vec4 startB;
    vec4 startC;
    vec4 rateB;
    vec4 rateC;
    float texelsB = impostorViewRay(views.y, origin, ray, startB, rateB);
    float texelsC = impostorViewRay(views.z, origin, ray, startC, rateC);
    starts = mat4(startA, startB, startC, vec4(weights, dot(weights, vec3(texelsA, texelsB, texelsC))));
    rates = mat4(rateA, rateB, rateC, vec4(0.0F));
  }

  void impostorSizeRays(const mat4& cardStarts, const mat4& cardRates, float pixelSize, mat4& starts, mat4& rates) const {
    float pixel = pixelSize / impostorFrame.w;

    float sharpening = mix(1.0F, 0.7F, clamp((pixel - 0.125F) / 0.375F, 0.0F, 1.0F));
    float level = min(log2(IMPOSTOR_TEXEL_IN_PIXELS * sharpening * max(cardStarts[3].w * pixel, 0.5F)), impostorTile.z);
    vec2 size = swizzle<0, 1>(impostorTile) * swizzle<1, 2>(impostorGrid) / exp2(max(ceil(level), 0.0F));
    starts = mat4(cardStarts[0], cardStarts[1], cardStarts[2], vec4(swizzle<0, 1, 2>(cardStarts[3]), level));
    rates = mat4(cardRates[0], cardRates[1], cardRates[2], vec4(vec2(0.5F) / swizzle<1, 2>(impostorGrid) - vec2(0.5F) / size, size));
  }

  vec2 impostorGrownCorner(vec2 uv, float pixelSize) const {
    float growth = max(0.9F * pixelSize / impostorFrame.w - 0.03F, 0.0F);
    return uv + clamp(10.0F * (uv - vec2(0.5F)), vec2(-1.0F), vec2(1.0F)) * (0.5F * growth);
  }

  void impostorCorner(vec2 uv, vec4 eye, float pixelSize, vec3& position, mat4& starts, mat4& rates) const {
    float zoom = impostorStyle.w > 1.5F ? max(0.8F * pixelSize / impostorFrame.w, 1.0F) : 1.0F;
    vec3 cardPoint = impostorCardPoint(impostorGrownCorner(uv, min(pixelSize / zoom, impostorFrame.w)), eye);
    mat4 cardStarts;
    mat4 cardRates;
    impostorCardRays(cardPoint, eye, cardStarts, cardRates);
    mat4 thinned = mat4(cardStarts[0], cardStarts[1], cardStarts[2], vec4(swizzle<0, 1, 2>(cardStarts[3]) / (zoom * zoom), cardStarts[3].w));
    impostorSizeRays(thinned, cardRates, pixelSize / zoom, starts, rates);
    position = swizzle<0, 1, 2>(impostorFrame) + (cardPoint - swizzle<0, 1, 2>(impostorFrame)) * zoom;
  }

  float impostorCutoff(float level) const {
    vec4 distances = abs(vec4(3.0F * max(level, 0.0F) / max(impostorTile.z, 1.0F)) - vec4(0.0F, 1.0F, 2.0F, 3.0F));
    return max(dot(impostorCutoffs, max(vec4(1.0F) - distances, vec4(0.0F))), 0.001F);
  }

  float impostorAlpha(float coverage, const mat4& taps, float samples, float noise) const {
    float style = samples > 0.5F ? impostorStyle.w : 0.0F;
    if (style > 2.5F) return coverage;
    if (style > 1.5F) return coverage > noise ? 1.0F : 0.0F;
    if (style > 0.5F && samples > 1.5F) return floor(coverage * samples + 0.5F) / samples;
    return step(impostorCutoff(taps[0].w), coverage);
  }

  float impostorFacing(vec3 meanNormal, vec3 light) const {
    float mean = dot(meanNormal, light);
    float size = min(length(meanNormal), 1.0F);
    float variance = 0.3F * (1.0F - size * size) * max(1.0F - mean * mean / max(size * size, 0.001F), 0.0F);
    return 0.5F * (mean + sqrt(mean * mean + variance));
  }

  vec3 impostorLitNormal(vec3 meanNormal, vec3 light) const {
    float facing = min(impostorFacing(meanNormal, light), 1.0F);
    vec3 across = meanNormal - light * dot(meanNormal, light);
    return light * facing + (length(across) > 0.0001F ? normalize(across) : impostorRight(light)) * sqrt(1.0F - facing * facing);
  }

  float impostorDither(vec2 pixel) const {
    return fract(52.9829189F * fract(dot(pixel, vec2(0.06711056F, 0.00583715F))));
  }
};
// NOLINTEND

}  // namespace impostor::glsl
