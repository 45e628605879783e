// What is the same all over a model's surface, and so travels as numbers and not as a map.
#pragma once

#include <glm/glm.hpp>

namespace impostor {

struct UniformFinish {
  double roughness = 1;  // These two count where there is no `orm` map.
  double metalness = 0;
  glm::dvec3 emission{0};  // Linear.
  bool isUnlit = false;

  bool operator==(const UniformFinish&) const = default;
};

}  // namespace impostor
