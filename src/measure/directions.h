// The directions that impostors are judged from. The three sets have none in common, and none was baked.
#pragma once

#include <vector>

#include "atlas/layout.h"

namespace impostor {

// The lowest and the highest, in degrees.
using Elevations = glm::dvec2;

// 0 to 60; for a ring, its own.
Elevations usualElevations(const Layout& layout);

// Even by area.
std::vector<glm::dvec3> checkDirections(Elevations elevations, int count);

// Spread alike, for choosing settings.
std::vector<glm::dvec3> tuningDirections(Elevations elevations, int count);

// For fitting texels: as densely as `count` would cover all that the layout serves, but only round these
// elevations.
std::vector<glm::dvec3> trainingDirections(const Layout& layout, Elevations elevations, int count);

}  // namespace impostor
