#include "atlas/layout.h"

#include <cmath>

#include "atlas/view.h"

namespace impostor {
namespace {

// The octahedral formulas are scaled by N - 1 and worked in integers, so that the horizon and the poles are
// exact.
glm::ivec3 onHemiOctahedron(glm::ivec2 cell, int last) {
  const int x = cell.x - cell.y;
  const int z = cell.x + cell.y - last;
  return {x, last - std::abs(x) - std::abs(z), z};
}

glm::ivec3 onOctahedron(glm::ivec2 cell, int last) {
  const int a = 2 * cell.x - last;
  const int b = 2 * cell.y - last;
  const int y = last - std::abs(a) - std::abs(b);
  if (y >= 0) return {a, y, b};
  return {(a < 0 ? -1 : 1) * (last - std::abs(b)), y, (b < 0 ? -1 : 1) * (last - std::abs(a))};
}

}  // namespace

Layout ringLayout(Ring ring, int columns) {
  if (columns == 0) columns = static_cast<int>(std::ceil(std::sqrt(ring.viewCount())));
  return {LayoutType::Ring, columns, (ring.viewCount() + columns - 1) / columns, ring};
}

glm::dvec3 viewDirection(const Layout& layout, int view) {
  const glm::ivec2 cell = layout.cellOf(view);
  switch (layout.type) {
    case LayoutType::HemiOct:
      return glm::normalize(glm::dvec3(onHemiOctahedron(cell, layout.columns - 1)));
    case LayoutType::Oct:
      return glm::normalize(glm::dvec3(onOctahedron(cell, layout.columns - 1)));
    case LayoutType::AzEl:
      return directionAt(360.0 * cell.x / layout.columns, 90 - 180 * (cell.y + 0.5) / layout.rows);
    case LayoutType::Ring:
      break;
  }
  if (view == layout.ring.count) return {0, 1, 0};
  return directionAt(360.0 * view / layout.ring.count, layout.ring.elevation);
}

}  // namespace impostor
