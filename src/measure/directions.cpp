#include "measure/directions.h"

#include <cmath>

#include "atlas/view.h"
#include "base/portable_math.h"

namespace impostor {

Elevations usualElevations(const Layout& layout) {
  return layout.type == LayoutType::Ring ? Elevations(layout.ring.elevation) : Elevations(0, 60);
}

std::vector<glm::dvec3> checkDirections(Elevations elevations, int count) {
  return spiralOfDirections(count, elevations[0], elevations[1], 11.137);
}

std::vector<glm::dvec3> tuningDirections(Elevations elevations, int count) {
  return spiralOfDirections(count, elevations[0], elevations[1], 83.719);
}

std::vector<glm::dvec3> trainingDirections(const Layout& layout, Elevations elevations, int count) {
  constexpr double kFirstAzimuth = 201.353;
  if (layout.type == LayoutType::Ring)
    return spiralOfDirections(count, elevations[0], elevations[1], kFirstAzimuth);
  // Views at the range's ends also serve beyond it, and must not be fitted to one side alone.
  const double lowest = layout.type == LayoutType::HemiOct ? 0 : -90;
  const double margin = (90 - lowest) / layout.columns;
  const Elevations range(std::max(elevations[0] - margin, std::min(elevations[0], lowest)),
                         std::min(elevations[1] + margin, 90.0));
  const double share = (sinDegrees(range[1]) - sinDegrees(range[0])) / (1 - sinDegrees(lowest));
  return spiralOfDirections(static_cast<int>(std::ceil(count * share)), range[0], range[1], kFirstAzimuth);
}

}  // namespace impostor
