#include "atlas/view_blend.h"

#include <algorithm>
#include <cmath>

#include "atlas/view.h"

namespace impostor {
namespace {

// Two neighbours along one axis, and the weight of the second.
struct Span {
  int first, second;
  double share;
};

Span clampedSpan(double position, int count) {
  position = std::clamp(position, 0.0, count - 1.0);
  const int first = std::min(static_cast<int>(position), count - 2);
  return {first, first + 1, position - first};
}

Span azimuthSpan(glm::dvec3 direction, int count) {
  const double position = azimuthOf(direction) / 360 * count;
  const auto first = static_cast<int>(position);
  return {first % count, (first + 1) % count, position - first};
}

ViewBlend bilinear(Span across, Span down, int columns) {
  return {{{down.first * columns + across.first, (1 - across.share) * (1 - down.share)},
           {down.first * columns + across.second, across.share * (1 - down.share)},
           {down.second * columns + across.first, (1 - across.share) * down.share},
           {down.second * columns + across.second, across.share * down.share}}};
}

double signOf(double value) {
  return value < 0 ? -1 : 1;
}

// From below, the horizon stands in; from straight below, its +Z.
glm::dvec2 onHemiOctahedron(glm::dvec3 d) {
  const double sum = std::abs(d.x) + std::max(d.y, 0.0) + std::abs(d.z);
  return sum < 1e-6 ? glm::dvec2(1) : glm::dvec2(d.z + d.x, d.z - d.x) / sum;
}

glm::dvec2 onOctahedron(glm::dvec3 d) {
  d /= std::abs(d.x) + std::abs(d.y) + std::abs(d.z);
  if (d.y >= 0) return {d.x, d.z};
  return {signOf(d.x) * (1 - std::abs(d.z)), signOf(d.z) * (1 - std::abs(d.x))};
}

ViewBlend octahedralBlend(glm::dvec2 square, int grid) {
  const glm::dvec2 position = (square + 1.0) / 2.0 * (grid - 1.0);
  return bilinear(clampedSpan(position.x, grid), clampedSpan(position.y, grid), grid);
}

ViewBlend ringBlend(const Ring& ring, glm::dvec3 direction) {
  const Span around = azimuthSpan(direction, ring.count);
  const double top =
      ring.top ? std::max((elevationOf(direction) - ring.elevation) / (90 - ring.elevation), 0.0) : 0;
  return {{{around.first, (1 - around.share) * (1 - top)},
           {around.second, around.share * (1 - top)},
           {ring.top ? ring.count : 0, top}}};
}

}  // namespace

ViewBlend blendFor(const Layout& layout, glm::dvec3 direction) {
  const int grid = layout.columns;
  switch (layout.type) {
    case LayoutType::HemiOct:
      return octahedralBlend(onHemiOctahedron(direction), grid);
    case LayoutType::Oct:
      return octahedralBlend(onOctahedron(direction), grid);
    case LayoutType::AzEl:
      return bilinear(azimuthSpan(direction, grid),
                      clampedSpan((90 - elevationOf(direction)) / 180 * grid - 0.5, grid), grid);
    case LayoutType::Ring:
      break;
  }
  return ringBlend(layout.ring, direction);
}

ViewBlend nearestOf(const ViewBlend& blend) {
  return {{{std::ranges::max_element(blend, {}, &WeightedView::weight)->view, 1}}};
}

}  // namespace impostor
