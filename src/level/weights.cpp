#include "level/weights.h"

#include <algorithm>
#include <numbers>

#include "base/portable_math.h"

namespace impostor {

// Bytes go about in proportion to weight. So it is the square root of the area, and within bounds, or the one
// castle in a forest would get no texels.
std::vector<double> weightsByUse(const Placements& placements, const std::vector<double>& radii) {
  constexpr double kMostOctaves = 2.5;
  std::vector<double> areas(radii.size());
  for (const Placement& placement : placements) {
    const double radius = largestScaleOf(placement.axes) * radii[placement.asset];
    areas[placement.asset] += radius * radius;
  }
  const auto octavesOf = [](double area) { return naturalLog(area) / (2 * std::numbers::ln2); };
  glm::dvec2 mean(0);
  for (const double area : areas) mean += area > 0 ? glm::dvec2(octavesOf(area), 1) : glm::dvec2(0);
  std::vector<double> weights;
  weights.reserve(areas.size());
  for (const double area : areas) {
    const double octaves = area > 0 ? octavesOf(area) - mean.x / mean.y : -kMostOctaves;
    // The offset keeps a ratio that is a whole power of two off the edge of a step.
    const auto steps =
        static_cast<int>(std::clamp(std::round(2 * octaves + 0.01), -2 * kMostOctaves, 2 * kMostOctaves));
    weights.push_back(std::sqrt(std::ldexp(1.0, steps)));
  }
  return weights;
}

}  // namespace impostor
