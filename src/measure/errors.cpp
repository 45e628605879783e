#include "measure/errors.h"

#include <numbers>

#include "base/portable_math.h"

namespace impostor {

Errors& Errors::operator+=(const Errors& other) {
  squared += other.squared;
  meshPixels += other.meshPixels;
  intersection += other.intersection;
  either += other.either;
  normalDegrees += other.normalDegrees;
  heightRadii += other.heightRadii;
  return *this;
}

double Errors::psnr() const {
  constexpr double kBest = 99;
  if (squared == 0) return kBest;
  return std::min(kBest, -10 * naturalLog(squared / std::max(meshPixels, 1.0)) / std::numbers::ln10);
}

Errors compareColors(const Picture& mesh, const Picture& impostor) {
  Errors errors;
  for (size_t index = 0; index < mesh.pixels.size(); ++index) {
    const Texel& truth = mesh.pixels[index];
    const Texel& drawn = impostor.pixels[index];
    if (truth.coverage == 0 && drawn.coverage == 0) continue;
    const glm::vec4 difference = measuredChannels(drawn) - measuredChannels(truth);
    errors.squared += glm::dot(difference, difference) / 4;
    errors.meshPixels += truth.coverage > 0 ? 1 : 0;
    errors.intersection += std::min(truth.coverage, drawn.coverage);
    errors.either += std::max(truth.coverage, drawn.coverage);
  }
  return errors;
}

Errors compareAll(const Picture& mesh, const Picture& impostor, glm::vec3 direction) {
  Errors errors = compareColors(mesh, impostor);
  for (size_t index = 0; index < mesh.pixels.size(); ++index) {
    const Texel& truth = mesh.pixels[index];
    const Texel& drawn = impostor.pixels[index];
    const float weight = std::min(truth.coverage, drawn.coverage);
    if (weight == 0) continue;
    const glm::vec3 first = truth.unitNormal(direction);
    const glm::vec3 second = drawn.unitNormal(direction);
    errors.normalDegrees +=
        weight * atan2Degrees(glm::length(glm::cross(first, second)), glm::dot(first, second));
    errors.heightRadii += weight * std::abs(drawn.meanHeight() - truth.meanHeight());
  }
  return errors;
}

Errors sumOf(const std::vector<Errors>& errors) {
  Errors sum;
  for (const Errors& each : errors) sum += each;
  return sum;
}

}  // namespace impostor
