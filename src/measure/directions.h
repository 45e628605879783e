// The directions that impostors are judged from. The three sets have none in common, and none was baked.
#pragma once

#include <vector>

#include "atlas/layout.h"

namespace impostor {

// Even by area over elevations 0 to 60; for a ring, round its own elevation.
std::vector<glm::dvec3> checkDirections(const Layout& layout, int count);

// Spread alike, for choosing settings.
std::vector<glm::dvec3> tuningDirections(const Layout& layout, int count);

// Over all that the layout serves, for fitting texels.
std::vector<glm::dvec3> trainingDirections(const Layout& layout, int count);

}  // namespace impostor
