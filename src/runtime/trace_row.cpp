#include "runtime/trace_row.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/trace_row.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {
namespace {

constexpr int kMarchSteps = 12;
constexpr float kWallPenalty = 3;
constexpr float kConsensus = 0.4F;
constexpr float kShortestReach = 0.1F;

HWY_INLINE Floats2 both(glm::vec2 value) {
  return {all(value.x), all(value.y)};
}

struct Hit {
  Floats along, weight;
};

// Where a vector of rays runs in one view.
struct Path {
  const Layer* layer;
  Floats2 origin;  // At along = 0.
  Floats originHeight;

  [[nodiscard]] HWY_INLINE Floats2 texelAt(Floats along) const {
    return origin + both(layer->toTexels[2]) * along;
  }

  [[nodiscard]] HWY_INLINE Floats2 inTile(Floats2 at) const {
    return {clamped(at.x, layer->firstTexel.x, layer->lastTexel.x),
            clamped(at.y, layer->firstTexel.y, layer->lastTexel.y)};
  }

  // Where the ray crosses the view's own plane through the frame's centre.
  [[nodiscard]] HWY_INLINE Floats atPlane() const { return originHeight * all(-1 / layer->toHeight.z); }

  // How far the view's surface lies above the ray: negative while the ray is still in front of it.
  [[nodiscard]] HWY_INLINE Floats gapAt(Floats along, const Image<uint16_t>& depth) const {
    const Floats2 at = inTile(texelAt(along));
    const Ints column = truncated(at.x);
    const Ints row = truncated(at.y);
    const Ints offset = hn::ShiftLeft<1>(row * all(depth.size.x) + column);
    const Ints upper = gatherBytes(asBytes(depth.pixels).data(), offset);
    const Ints lower = gatherBytes(asBytes(depth.pixels).data(), offset + all(2 * depth.size.x));
    const Floats across = at.x - toFloats(column);
    const Floats stored =
        mix(mix(bitField<0, 16>(upper), bitField<16, 16>(upper), across),
            mix(bitField<0, 16>(lower), bitField<16, 16>(lower), across), at.y - toFloats(row));
    return stored * all(2.0F / 65535) - all(1.0F) - (originHeight + all(layer->toHeight.z) * along);
  }

  [[nodiscard]] HWY_INLINE Mask canMeetCoverage(DrawMode mode, Floats reach) const {
    const Floats middle = mode == DrawMode::March ? all(0.0F) : atPlane();
    const Floats half =
        mode == DrawMode::March ? reach : all(mode == DrawMode::Parallax ? 1 / layer->toHeight.z : 0);
    const Floats2 center = texelAt(middle);
    const Floats2 spread = both(glm::abs(layer->toTexels[2])) * half;
    const Floats2 pastFirst = center + spread - both(layer->coveredFirst);
    const Floats2 beforeLast = both(layer->coveredLast) - (center - spread);
    return hn::Gt(hn::Min(hn::Min(pastFirst.x, pastFirst.y), hn::Min(beforeLast.x, beforeLast.y)), all(0.0F));
  }

  // Steps from the front until the ray is under the surface, and interpolates the crossing. If the surface
  // rose to meet the ray, it has hit the side of a step in the depth map, where this view saw nothing: the
  // other views then count for more.
  [[nodiscard]] HWY_INLINE Hit march(Floats reach, Mask wanted, const Image<uint16_t>& depth) const {
    const Floats step = reach * all(2.0F / kMarchSteps);
    Floats probe = reach;
    Floats along = reach;
    Floats gap = gapAt(probe, depth);
    Floats before = gap;
    Mask searching = hn::And(wanted, hn::Lt(gap, all(0.0F)));
    for (int count = 0; count < kMarchSteps && any(searching); ++count) {
      probe = probe - step;
      along = hn::IfThenElse(searching, probe, along);
      before = hn::IfThenElse(searching, gap, before);
      gap = hn::IfThenElse(searching, gapAt(probe, depth), gap);
      searching = hn::And(searching, hn::Lt(gap, all(0.0F)));
    }
    const Mask crossed = hn::And(hn::Lt(before, all(0.0F)), hn::Ge(gap, all(0.0F)));
    const Floats wall = hn::Max((gap - before) / (step * all(layer->toHeight.z)) - all(1.0F), all(0.0F));
    return {along + hn::IfThenElseZero(crossed, step * gap / (gap - before)),
            all(layer->weight) / (all(1.0F) + hn::IfThenElseZero(crossed, all(kWallPenalty) * wall))};
  }

  [[nodiscard]] HWY_INLINE Hit follow(DrawMode mode, Floats reach, Mask wanted,
                                      const Image<uint16_t>& depth) const {
    if (mode == DrawMode::March) return march(reach, wanted, depth);
    Floats along = atPlane();
    if (mode == DrawMode::Parallax) along = along + gapAt(along, depth) * all(1 / layer->toHeight.z);
    return {along, all(layer->weight)};
  }
};

// Makes the weights sum to 1. Each view's depth is noisy in foliage, so marched views then meet part of the
// way.
HWY_INLINE void reconcile(std::span<Hit> hits, DrawMode mode) {
  Floats total = all(0.0F);
  Floats along = all(0.0F);
  for (const Hit& hit : hits) {
    total = total + hit.weight;
    along = along + hit.weight * hit.along;
  }
  for (Hit& hit : hits) {
    hit.weight = hit.weight / total;
    if (mode == DrawMode::March) hit.along = mix(hit.along, along / total, all(kConsensus));
  }
}

HWY_INLINE void storeTaps(const Path& path, const Hit& hit, uint32_t lanes, size_t slot, TracedPixel* pixel) {
  const Floats2 exact = path.texelAt(hit.along);
  const Floats2 at = path.inTile(exact);
  const Mask isOutside = hn::Gt(hn::Max(hn::Abs(exact.x - at.x), hn::Abs(exact.y - at.y)), all(0.5F));
  const Floats weight = hn::IfThenZeroElse(isOutside, hit.weight);
  for (; lanes != 0; lanes &= lanes - 1, ++pixel) {
    const int lane = std::countr_zero(lanes);
    pixel->taps[slot] = {
        {laneOf(at.x, lane), laneOf(at.y, lane)}, laneOf(weight, lane), laneOf(hit.along, lane)};
  }
}

}  // namespace

void traceRowWithLanes(std::span<const Layer> layers, const Image<uint16_t>& depth, DrawMode mode, int size,
                       int row, std::vector<TracedPixel>& pixels) {
  const float pixelSize = 2.0F / static_cast<float>(size);
  const Floats y = all(1 - (static_cast<float>(row) + 0.5F) * pixelSize);
  pixels.clear();
  for (int first = 0; first < size; first += kLanes) {
    const Floats x = (toFloats(all(first) + laneNumbers()) + all(0.5F)) * all(pixelSize) - all(1.0F);
    const Floats reach = hn::Sqrt(hn::Max(all(1.0F) - x * x - y * y, all(kShortestReach * kShortestReach)));
    std::array<Path, 4> paths;
    Mask wanted = hn::FirstN(kFloats, 0);
    for (size_t slot = 0; const Layer& layer : layers) {
      paths[slot] = {&layer, both(layer.center) + both(layer.toTexels[0]) * x + both(layer.toTexels[1]) * y,
                     all(layer.toHeight.x) * x + all(layer.toHeight.y) * y};
      wanted = hn::Or(wanted, paths[slot++].canMeetCoverage(mode, reach));
    }
    wanted = hn::And(wanted, hn::FirstN(kFloats, size - first));
    if (!any(wanted)) continue;

    std::array<Hit, 4> hits;
    for (size_t slot = 0; slot < layers.size(); ++slot)
      hits[slot] = paths[slot].follow(mode, reach, wanted, depth);
    reconcile({hits.data(), layers.size()}, mode);
    const size_t start = pixels.size();
    for (uint32_t lanes = bitsOf(wanted); lanes != 0; lanes &= lanes - 1)
      pixels.push_back({first + std::countr_zero(lanes), {}});
    for (size_t slot = 0; slot < layers.size(); ++slot)
      storeTaps(paths[slot], hits[slot], bitsOf(wanted), slot, &pixels[start]);
  }
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace impostor {

HWY_EXPORT(traceRowWithLanes);

void traceRow(std::span<const Layer> layers, const Image<uint16_t>& depth, DrawMode mode, int size, int row,
              std::vector<TracedPixel>& pixels) {
  HWY_DYNAMIC_DISPATCH(traceRowWithLanes)(layers, depth, mode, size, row, pixels);
}

}  // namespace impostor
#endif
