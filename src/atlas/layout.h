// Which direction each tile of an atlas is seen from. docs/format.md gives the formulas.
#pragma once

#include <glm/glm.hpp>

#include "base/names.h"

namespace impostor {

enum class LayoutType { HemiOct, Oct, AzEl, Ring };
inline constexpr Names<LayoutType, 4> kLayoutNames{{"hemi-oct", "oct", "azel", "ring"}};

struct Ring {
  int count = 24;
  double elevation = 0;  // Degrees.
  bool top = true;

  [[nodiscard]] int viewCount() const { return count + (top ? 1 : 0); }
  bool operator==(const Ring&) const = default;
};

struct Layout {
  LayoutType type = LayoutType::HemiOct;
  int columns = 12;
  int rows = 12;
  Ring ring = {};  // LayoutType::Ring only.

  [[nodiscard]] int viewCount() const { return type == LayoutType::Ring ? ring.viewCount() : columns * rows; }
  [[nodiscard]] glm::ivec2 cellOf(int view) const { return {view % columns, view / columns}; }
  bool operator==(const Layout&) const = default;
};

// `columns` of 0 makes the atlas as square as it can be.
Layout ringLayout(Ring ring, int columns);

// The unit vector from the model towards the camera. Views count row by row.
glm::dvec3 viewDirection(const Layout& layout, int view);

}  // namespace impostor
