// One orthographic view, in the model's world space (right-handed, +Y up). Angles are in degrees.
#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace impostor {

struct View {
  glm::dvec3 direction;  // From the model towards the camera.
  glm::dvec3 right;
  glm::dvec3 up;
  glm::dvec3 center;  // Lands in the middle of the tile.
  glm::dvec2 size;    // Of the whole tile, padding included.

  bool operator==(const View&) const = default;
};

View viewAlong(glm::dvec3 direction, glm::dvec3 center, glm::dvec2 size);

glm::dvec3 directionAt(double azimuth, double elevation);

// In [0, 360), from +Z towards +X; 0 at the poles.
double azimuthOf(glm::dvec3 direction);
double elevationOf(glm::dvec3 direction);

// Even by area between two elevations. Spirals whose first azimuths differ by no whole number of golden
// angles never meet.
std::vector<glm::dvec3> spiralOfDirections(int count, double lowest, double highest, double firstAzimuth);

}  // namespace impostor
