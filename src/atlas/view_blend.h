// From a direction to the views that draw it. docs/drawing.md gives the same steps for shader writers.
#pragma once

#include <array>

#include "atlas/layout.h"

namespace impostor {

struct WeightedView {
  int view = 0;
  double weight = 0;
};

// The weights sum to 1, and change continuously with the direction. Unused entries have weight 0.
using ViewBlend = std::array<WeightedView, 4>;

// `direction` is a unit vector towards the camera, in the model's space.
ViewBlend blendFor(const Layout& layout, glm::dvec3 direction);

// The first view of the greatest weight, alone.
ViewBlend nearestOf(const ViewBlend& blend);

}  // namespace impostor
