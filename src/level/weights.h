// How much each asset of a level counts in its budget.
#pragma once

#include "level/placement.h"

namespace impostor {

// By the area that all its instances could cover. `radii` are those of the assets' frames. The weights lie
// round 1, and go in steps, so that planting one more tree seldom has anything baked again.
std::vector<double> weightsByUse(const Placements& placements, const std::vector<double>& radii);

}  // namespace impostor
