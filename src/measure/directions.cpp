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

std::vector<glm::dvec3> trainingDirections(const Layout& layout, int count) {
  constexpr double kFirstAzimuth = 201.353;
  if (layout.type == LayoutType::Ring)
    return spiralOfDirections(count, layout.ring.elevation, layout.ring.elevation, kFirstAzimuth);
  return spiralOfDirections(count, layout.type == LayoutType::HemiOct ? 0 : -90, 90, kFirstAzimuth);
}

}  // namespace impostor
