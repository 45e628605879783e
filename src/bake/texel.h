#pragma once

#include <glm/glm.hpp>
#include "atlas/maps.h"

namespace impostor {

// The mean of a texel's samples, where an empty sample counts as 0. So each value is multiplied by coverage.
struct Texel {
  glm::vec3 color;  // Linear.
  float coverage;
  glm::vec3 normal;  // World space.
  float height;      // Towards the camera, in frame radii.

  [[nodiscard]] glm::vec3 meanColor() const { return color / coverage; }
  [[nodiscard]] float meanHeight() const { return height / coverage; }

  // `fallback` where the normals cancel.
  [[nodiscard]] glm::vec3 unitNormal(glm::vec3 fallback) const {
    const float length = glm::length(normal);
    return length > 1e-3F * coverage ? normal / length : fallback;
  }
};

// The finish maps' values, in linear light and likewise multiplied by coverage.
using FinishTexel = PerMap<glm::vec3>;

}  // namespace impostor
