#include "atlas/view.h"

#include "base/portable_math.h"

namespace impostor {
namespace {

double levelLength(glm::dvec3 direction) {
  return glm::length(glm::dvec2(direction.x, direction.z));
}

bool isPole(glm::dvec3 direction) {
  return levelLength(direction) < 1e-6;
}

}  // namespace

View viewAlong(glm::dvec3 direction, glm::dvec3 center, glm::dvec2 size) {
  const glm::dvec3 right = isPole(direction)
                               ? glm::dvec3(1, 0, 0)
                               : glm::dvec3(direction.z, 0, -direction.x) / levelLength(direction);
  return {direction, right, glm::cross(direction, right), center, size};
}

glm::dvec3 directionAt(double azimuth, double elevation) {
  const double level = cosDegrees(elevation);
  return {level * sinDegrees(azimuth), sinDegrees(elevation), level * cosDegrees(azimuth)};
}

double azimuthOf(glm::dvec3 direction) {
  if (isPole(direction)) return 0;
  const double angle = atan2Degrees(direction.x, direction.z);
  return angle < 0 ? std::fmod(angle + 360, 360) : angle;
}

double elevationOf(glm::dvec3 direction) {
  return atan2Degrees(direction.y, levelLength(direction));
}

// A Fibonacci spiral: equal steps in height are equal areas, and the golden angle never repeats an azimuth.
std::vector<glm::dvec3> spiralOfDirections(int count, double lowest, double highest, double firstAzimuth) {
  constexpr double kGoldenAngle = 137.50776405003785;
  std::vector<glm::dvec3> directions;
  for (int index = 0; index < count; ++index) {
    const double y = glm::mix(sinDegrees(lowest), sinDegrees(highest), (index + 0.5) / count);
    directions.push_back(directionAt(firstAzimuth + kGoldenAngle * index, 0) * std::sqrt(1 - y * y) +
                         glm::dvec3(0, y, 0));
  }
  return directions;
}

}  // namespace impostor
