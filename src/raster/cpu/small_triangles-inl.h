// Finds the samples of triangles that span only a few, one triangle to a lane.
#if defined(IMPOSTOR_RASTER_CPU_SMALL_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_RASTER_CPU_SMALL_TRIANGLES_INL_H
#undef IMPOSTOR_RASTER_CPU_SMALL_TRIANGLES_INL_H
#else
#define IMPOSTOR_RASTER_CPU_SMALL_TRIANGLES_INL_H
#endif

#include "raster/cpu/sample_list-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

inline constexpr int kSmallSide = 4;  // Of the largest box.

// Walks all the triangles' boxes in step, and lists the samples inside, which are few.
HWY_INLINE void listSmallTriangles(const Triangles& triangles, Mask chosen, SampleList& samples) {
  const auto& [first, second, third] = triangles.edges;
  const Ints left = triangles.minX;
  std::array rowStart{first.at(left, triangles.minY), second.at(left, triangles.minY),
                      third.at(left, triangles.minY)};
  for (Ints y = triangles.minY;; y = y + all(1)) {
    const Mask inRow = hn::AndNot(asMask(hn::Gt(y, triangles.maxY)), chosen);
    if (!any(inRow)) break;
    std::array values = rowStart;
    for (int column = 0; column < kSmallSide; ++column) {
      const Ints x = left + all(column);
      const Mask hit = hn::And(hn::AndNot(asMask(hn::Gt(x, triangles.maxX)), inRow),
                               allInside(values[0], values[1], values[2]));
      samples.add(hit, x, y, laneNumbers());
      values = {values[0] + first.perX, values[1] + second.perX, values[2] + third.perX};
    }
    rowStart = {rowStart[0] + first.perY, rowStart[1] + second.perY, rowStart[2] + third.perY};
  }
  samples.drawIfMany();
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
