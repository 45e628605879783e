// Samples that lie apart, kept until they can be tested and written in full vectors.
#if defined(IMPOSTOR_RASTER_CPU_SAMPLE_LIST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_RASTER_CPU_SAMPLE_LIST_INL_H
#undef IMPOSTOR_RASTER_CPU_SAMPLE_LIST_INL_H
#else
#define IMPOSTOR_RASTER_CPU_SAMPLE_LIST_INL_H
#endif

#include <bit>
#include <utility>

#include "raster/cpu/alpha_test-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

class SampleList {
 public:
  static constexpr int kRoom = 2048;  // How many may be added between two calls of drawIfMany().

  HWY_INLINE SampleList(const PackedMesh& mesh, const Triangles& triangles, const Canvas& canvas)
      : mesh_(mesh), triangles_(triangles), canvas_(canvas) {}

  // `x` and `y` are in the piece, and `lanes` are those of the samples' triangles.
  HWY_INLINE void add(Mask chosen, Ints x, Ints y, Ints lanes) {
    const size_t count = count_;
    store(picked(x + hn::ShiftLeft<8>(y) + hn::ShiftLeft<16>(lanes), lanesOf(chosen)), &samples_[count]);
    count_ = count + hn::CountTrue(kFloats, chosen);
  }

  HWY_INLINE void drawIfMany() {
    if (count_ >= kMany) draw();
  }

  HWY_INLINE void finish() {
    if (count_ > 0) draw();
  }

 private:
  static constexpr int kMany = 128;

  HWY_NOINLINE void draw() {
    const size_t count = std::exchange(count_, 0);
    store(all(0), &samples_[count]);
    const AlphaTest alphaTest(mesh_, canvas_);
    for (size_t first = 0; first < count; first += kLanes)
      writeSamples(load(&samples_[first]), hn::FirstN(kFloats, count - first), alphaTest);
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
  size_t count_ = 0;
  std::array<int32_t, kMany + kRoom + kLanes> samples_;  // A byte each for x, y and the triangle's lane.
};

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
