// Draws triangles that span a few samples, one to a lane.
#if defined(IMPOSTOR_RASTER_CPU_SMALL_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_RASTER_CPU_SMALL_TRIANGLES_INL_H
#undef IMPOSTOR_RASTER_CPU_SMALL_TRIANGLES_INL_H
#else
#define IMPOSTOR_RASTER_CPU_SMALL_TRIANGLES_INL_H
#endif

#include <bit>

#include "raster/cpu/alpha_test-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

// Two passes. The first walks all the triangles' boxes in step and lists the samples inside, which are few.
// The second tests and writes those, in full vectors.
class SmallTriangles {
 public:
  static constexpr int kSide = 4;  // Of the largest box.

  HWY_INLINE SmallTriangles(const PackedMesh& mesh, const Triangles& triangles, const Canvas& canvas)
      : mesh_(mesh), triangles_(triangles), canvas_(canvas) {}

  HWY_INLINE void draw(Mask chosen) {
    const int count = listSamples(chosen);
    const AlphaTest alphaTest(mesh_, canvas_);
    for (int first = 0; first < count; first += kLanes)
      writeSamples(load(&samples_[first]), hn::FirstN(kFloats, count - first), alphaTest);
  }

 private:
  // Returns how many.
  HWY_INLINE int listSamples(Mask chosen) {
    const auto& [first, second, third] = triangles_.edges;
    const Ints left = triangles_.minX;
    std::array rowStart{first.at(left, triangles_.minY), second.at(left, triangles_.minY),
                        third.at(left, triangles_.minY)};
    int count = 0;
    for (Ints y = triangles_.minY;; y = y + all(1)) {
      const Mask inRow = hn::AndNot(asMask(hn::Gt(y, triangles_.maxY)), chosen);
      if (!any(inRow)) break;
      std::array values = rowStart;
      for (int column = 0; column < kSide; ++column) {
        const Ints x = left + all(column);
        const Mask hit = hn::And(hn::AndNot(asMask(hn::Gt(x, triangles_.maxX)), inRow),
                                 allInside(values[0], values[1], values[2]));
        const Ints packed = x + hn::ShiftLeft<8>(y) + hn::ShiftLeft<16>(laneNumbers());
        store(picked(packed, lanesOf(hit)), &samples_[count]);
        count += static_cast<int>(hn::CountTrue(kFloats, hit));
        values = {values[0] + first.perX, values[1] + second.perX, values[2] + third.perX};
      }
      rowStart = {rowStart[0] + first.perY, rowStart[1] + second.perY, rowStart[2] + third.perY};
    }
    store(all(0), &samples_[count]);
    return count;
  }

  HWY_INLINE void writeSamples(Ints packed, Mask listed, const AlphaTest& alphaTest) const {
    const Ints x = hn::And(packed, all(255));
    const Ints y = hn::And(hn::ShiftRight<8>(packed), all(255));
    const Ints lanes = hn::ShiftRight<16>(packed);
    const Floats2 at{toFloats(x + all(canvas_.piece.origin.x)), toFloats(y + all(canvas_.piece.origin.y))};
    const Floats depths = triangles_.nearness.picked(lanes).at(at.x, at.y);
    const Ints indices = canvasIndex(canvas_, x, y);
    const Mask inFront = hn::And(listed, hn::Ge(depths, gather(canvas_.nearness, indices)));
    const Ints numbers = picked(triangles_.number, lanes);
    const Mask hit = alphaTest.passing(inFront, triangles_.surface.picked(lanes), numbers, at);

    // Two lanes may hit one sample, so they take turns.
    float* const nearness = canvas_.nearness;
    int32_t* const ids = canvas_.visible.ids();
    for (uint32_t left = bitsOf(hit); left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      const int index = laneOf(indices, lane);
      const float z = laneOf(depths, lane);
      const int32_t number = laneOf(numbers, lane);
      const bool wins = z > nearness[index] || (z == nearness[index] && number > ids[index]);
      ids[index] = wins ? number : ids[index];
      nearness[index] = std::max(z, nearness[index]);
    }
  }

  const PackedMesh& mesh_;
  const Triangles& triangles_;
  const Canvas& canvas_;

  static_assert(kLongestPiece <= 256);
  std::array<int32_t, (kSide * kSide + 1) * kLanes>
      samples_;  // A byte each for x, y and the triangle's lane.
};

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
