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

// Where the sun stands in turn when impostors are judged, in degrees: round from the camera, and up.
inline constexpr std::array kSunTurns{25.0, 90.0, 155.0};
inline constexpr double kSunElevation = 40;

// The light that impostors are judged in: an even sky, and a sun that `facing` of the surface is turned to.
inline float matteLight(float facing) {
  return 0.3F + 0.9F * std::max(facing, 0.0F);
}

// What a piece may be shaded with besides its texels. Each image is made as large as they are.
struct Extras {
  Image<FinishTexel>* finish = nullptr;
  Image<glm::vec3>* lit = nullptr;  // Colour times matteLight(), taken before the samples are averaged.
  glm::vec3 sun{0};
  bool wantsOnlyHeight = false;  // And coverage.
};

}  // namespace impostor
