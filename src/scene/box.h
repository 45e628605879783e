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

  [[nodiscard]] bool isEmpty() const { return !(min.x <= max.x); }

  [[nodiscard]] bool touches(const BoxOf& other) const {
    return glm::all(glm::lessThanEqual(min, other.max)) && glm::all(glm::lessThanEqual(other.min, max));
  }

  // The box round its corners.
  [[nodiscard]] BoxOf transformed(const glm::mat<4, 4, Number>& transform) const {
    BoxOf result;
    for (int corner = 0; corner < 8 && !isEmpty(); ++corner) {
      const glm::bvec3 isHigh(corner & 1, corner & 2, corner & 4);
      result.add(Point(transform * glm::vec<4, Number>(glm::mix(min, max, isHigh), 1)));
    }
    return result;
  }

  [[nodiscard]] Point center() const { return (min + max) / Number{2}; }
  [[nodiscard]] Point size() const { return max - min; }
  [[nodiscard]] Number longestSide() const { return glm::max(size().x, glm::max(size().y, size().z)); }
};

using Box = BoxOf<double>;

}  // namespace impostor
