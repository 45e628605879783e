// Where one instance of a level stands.
#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace impostor {

// A point p of its asset lies at origin + axes * p.
struct Placement {
  glm::dvec3 origin;
  glm::mat3 axes;
  uint16_t asset = 0;
  glm::u8vec3 tint{255};  // sRGB.
};

using Placements = std::vector<Placement>;

// Engines keep a level in single precision, and square its distances.
inline constexpr double kFarthestPlacement = 1e12;

// No length grows by more than this. It is exact unless the axes shear (Gershgorin's bound).
inline double largestScaleOf(const glm::dmat3& axes) {
  const glm::dmat3 products = glm::transpose(axes) * axes;
  const glm::dvec3 sums = glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2]);
  return std::sqrt(glm::max(sums.x, glm::max(sums.y, sums.z)));
}

}  // namespace impostor
