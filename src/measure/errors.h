// How far one picture is from another. docs/quality.md defines each figure.
#pragma once

#include "runtime/picture.h"

namespace impostor {

// The four channels that errors are measured in: sRGB times coverage, and coverage.
inline glm::vec4 measuredChannels(const Texel& pixel) {
  if (pixel.coverage == 0) return glm::vec4(0);
  return glm::vec4(SrgbTables::get().encode(pixel.meanColor()), 1) * pixel.coverage;
}

// Sums, so that pictures can be pooled.
struct Errors {
  double squared = 0;  // Of each pixel, the mean over its four channels.
  double meshPixels = 0;
  double intersection = 0;
  double either = 0;
  double normalDegrees = 0;  // This and `heightRadii` are weighted by the intersection.
  double heightRadii = 0;

  Errors& operator+=(const Errors& other);

  [[nodiscard]] double psnr() const;
  [[nodiscard]] double iou() const { return either > 0 ? intersection / either : 1; }
  [[nodiscard]] double meanNormalDegrees() const {
    return intersection > 0 ? normalDegrees / intersection : 0;
  }
  [[nodiscard]] double meanHeightRadii() const { return intersection > 0 ? heightRadii / intersection : 0; }
};

// Leaves out the normal and the height.
Errors compareColors(const Picture& mesh, const Picture& impostor);

Errors compareAll(const Picture& mesh, const Picture& impostor, glm::vec3 direction);

Errors sumOf(const std::vector<Errors>& errors);

}  // namespace impostor
