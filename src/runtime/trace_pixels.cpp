#include "runtime/trace_pixels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/trace_pixels.cpp"
#include <hwy/foreach_target.h>

#include "runtime/pixel_core-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE::glsl {
namespace {

struct TracedLanes {
  Vec4 color;
  Vec3 normal;
  Float along;
  Vec3 weights;
};

// Spare lanes repeat the last point.
Vec2 pointsInLanes(std::span<const glm::vec2> points) {
  std::array<std::array<float, kLanes>, 2> axes{};
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const glm::vec2 point = points[std::min(lane, points.size() - 1)];
    axes[0][lane] = point.x;
    axes[1][lane] = point.y;
  }
  return Vec2(load(axes[0].data()), load(axes[1].data()));
}

Vec4 startOf(const PictureRays& rays, int view, const Vec2& at) {
  return broadcast(rays.starts[view]) + broadcast(rays.startsByX[view]) * at[0] +
         broadcast(rays.startsByY[view]) * at[1];
}

// What each view's alpha was multiplied by. It is less than the view's weight at the edge of its tile.
Vec3 weightsOfAlphas(const BoundLevels& diffuse, const Mat4& taps, Vec3 weights) {
  for (int view = 0; view < kTaps; ++view) {
    const Lanes isUsed = weights[view] > 0.0F;
    if (!any(isUsed)) continue;
    const Float alpha = textureLod(diffuse, swizzle<0, 1>(taps[view]), taps[view][3])[3];
    weights.parts[view] = select(weights[view], min(taps[view][2] / alpha, 1.0F), isUsed && alpha > 0.0F);
  }
  return weights;
}

template <int Size>
HWY_INLINE glm::vec<Size, float> inLane(const Vec<Size>& vector, int lane) {
  glm::vec<Size, float> found;
  for (int part = 0; part < Size; ++part) found[part] = laneOf(vector[part].lanes, lane);
  return found;
}

void storeLane(const TracedLanes& traced, const Mat4& taps, int lane, glm::vec4 correction,
               TracedPixel& pixel) {
  const glm::vec4 color = inLane(traced.color, lane);
  const float along = laneOf(traced.along.lanes, lane);
  // An export's inputs may have been edited to anything.
  if (color.a == 0 || !std::isfinite(color.r + color.g + color.b + color.a + along)) {
    pixel.texel = {};
    return;
  }
  glm::vec3 normal = inLane(traced.normal, lane);
  if (glm::vec3(correction) != glm::vec3(0)) {
    normal += glm::vec3(correction);
    normal /= std::max(glm::length(normal), 1.0F);
  }
  pixel.texel = {glm::vec3(color) * (correction.w * color.a), color.a, normal * color.a, along * color.a};
  for (int view = 0; view < kTaps; ++view) {
    pixel.taps[view] = inLane(taps[view], lane);
    pixel.taps[view].w = std::max(pixel.taps[view].w, 0.0F);
  }
  pixel.weights = inLane(traced.weights, lane);
}

}  // namespace

void traceInLanes(const PictureRays& rays, std::span<const glm::vec2> points, bool findsWeights,
                  TracedPixel* pixels) {
  const PixelCore core(rays.vectors, rays.depth, rays.diffuse, rays.normal);
  const Mat4 rates = broadcast(rays.rates);
  const Vec3 direction(rays.direction.x, rays.direction.y, rays.direction.z);
  const Lanes every{hn::FirstN(kFloats, kLanes)};
  for (size_t first = 0; first < points.size(); first += kLanes) {
    const size_t count = std::min<size_t>(kLanes, points.size() - first);
    const Vec2 at = pointsInLanes(points.subspan(first, count));
    const Mat4 starts(startOf(rays, 0, at), startOf(rays, 1, at), startOf(rays, 2, at),
                      broadcast(rays.starts[3]));
    TracedLanes traced{Vec4(), Vec3(), 0.0F, Vec3()};
    const Mat4 taps =
        core.impostorTrace(every, starts, rates, direction, traced.color, traced.along, traced.weights);
    if (any(traced.color[3] > 0.0F)) traced.normal = core.impostorMeanNormal(every, taps);
    if (findsWeights) traced.weights = weightsOfAlphas(rays.diffuse, taps, traced.weights);
    for (size_t lane = 0; lane < count; ++lane)
      storeLane(traced, taps, static_cast<int>(lane), rays.correction, pixels[first + lane]);
  }
}

}  // namespace impostor::HWY_NAMESPACE::glsl

namespace impostor::HWY_NAMESPACE {
using glsl::traceInLanes;
}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace impostor {

HWY_EXPORT(traceInLanes);

void tracePixels(const PictureRays& rays, std::span<const glm::vec2> points, bool findsWeights,
                 TracedPixel* pixels) {
  HWY_DYNAMIC_DISPATCH(traceInLanes)(rays, points, findsWeights, pixels);
}

}  // namespace impostor
#endif
