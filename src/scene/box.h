#pragma once

#include <glm/glm.hpp>
#include <limits>

namespace impostor {

// An axis-aligned box, empty until something is added.
template <class Number>
struct BoxOf {
  using Point = glm::vec<3, Number>;

  Point min{std::numeric_limits<Number>::infinity()};
  Point max{-std::numeric_limits<Number>::infinity()};

  void add(Point point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }

  void add(const BoxOf& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }

  [[nodiscard]] Point center() const { return (min + max) / Number{2}; }
  [[nodiscard]] Point size() const { return max - min; }
  [[nodiscard]] Number longestSide() const { return glm::max(size().x, glm::max(size().y, size().z)); }
};

using Box = BoxOf<double>;

}  // namespace impostor
