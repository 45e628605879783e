#include "quality/directions.h"

#include <cmath>

#include "atlas/view.h"
#include "base/portable_math.h"

namespace impostor {
namespace {

// A Fibonacci spiral: equal steps in height are equal areas, and the golden angle never repeats an azimuth.
// Spirals whose first azimuths differ by no whole number of golden angles never meet.
std::vector<glm::dvec3> spiral(int count, double lowest, double highest, double firstAzimuth) {
  constexpr double kGoldenAngle = 137.50776405003785;
  std::vector<glm::dvec3> directions;
  for (int index = 0; index < count; ++index) {
    const double y = glm::mix(sinDegrees(lowest), sinDegrees(highest), (index + 0.5) / count);
    directions.push_back(directionAt(firstAzimuth + kGoldenAngle * index, 0) * std::sqrt(1 - y * y) +
                         glm::dvec3(0, y, 0));
  }
  return directions;
}

std::vector<glm::dvec3> usualViewpoints(const Layout& layout, int count, double firstAzimuth) {
  if (layout.type == LayoutType::Ring)
    return spiral(count, layout.ring.elevation, layout.ring.elevation, firstAzimuth);
  return spiral(count, 0, 60, firstAzimuth);
}

}  // namespace

std::vector<glm::dvec3> checkDirections(const Layout& layout, int count) {
  return usualViewpoints(layout, count, 11.137);
}

std::vector<glm::dvec3> tuningDirections(const Layout& layout, int count) {
  return usualViewpoints(layout, count, 83.719);
}

std::vector<glm::dvec3> servedDirections(const Layout& layout, int count) {
  constexpr double kBeyondViews = 10;
  double lowest = layout.type == LayoutType::HemiOct ? -kBeyondViews : -90;
  double highest = 90;
  if (layout.type == LayoutType::Ring) {
    lowest = std::max(layout.ring.elevation - kBeyondViews, -90.0);
    if (!layout.ring.top) highest = std::min(layout.ring.elevation + kBeyondViews, 90.0);
  }
  std::vector<glm::dvec3> directions = spiral(count, lowest, highest, 0);
  // Outlines reach farthest at the ends of the range and from level, where equal areas put few directions.
  for (const double elevation : {lowest, std::clamp(0.0, lowest, highest), highest}) {
    const std::vector<glm::dvec3> round =
        spiral(count / 5, std::clamp(elevation, -89.0, 89.0), std::clamp(elevation, -89.0, 89.0), 0);
    directions.insert(directions.end(), round.begin(), round.end());
  }
  return directions;
}

std::vector<glm::dvec3> trainingDirections(const Layout& layout, int count) {
  constexpr double kFirstAzimuth = 201.353;
  if (layout.type == LayoutType::Ring) return usualViewpoints(layout, count, kFirstAzimuth);
  return spiral(count, layout.type == LayoutType::HemiOct ? 0 : -90, 90, kFirstAzimuth);
}

}  // namespace impostor
