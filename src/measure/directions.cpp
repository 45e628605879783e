#include "measure/directions.h"

#include <cmath>

#include "atlas/view.h"
#include "base/portable_math.h"

namespace impostor {
namespace {

std::vector<glm::dvec3> usualViewpoints(const Layout& layout, int count, double firstAzimuth) {
  if (layout.type == LayoutType::Ring)
    return spiralOfDirections(count, layout.ring.elevation, layout.ring.elevation, firstAzimuth);
  return spiralOfDirections(count, 0, 60, firstAzimuth);
}

}  // namespace

std::vector<glm::dvec3> checkDirections(const Layout& layout, int count) {
  return usualViewpoints(layout, count, 11.137);
}

std::vector<glm::dvec3> tuningDirections(const Layout& layout, int count) {
  return usualViewpoints(layout, count, 83.719);
}

std::vector<glm::dvec3> trainingDirections(const Layout& layout, int count) {
  constexpr double kFirstAzimuth = 201.353;
  if (layout.type == LayoutType::Ring) return usualViewpoints(layout, count, kFirstAzimuth);
  return spiralOfDirections(count, layout.type == LayoutType::HemiOct ? 0 : -90, 90, kFirstAzimuth);
}

}  // namespace impostor
