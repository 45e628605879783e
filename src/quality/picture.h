// A square, orthographic picture of a mesh or of its impostor: the frame's sphere just fits in it.
#pragma once

#include "bake/painter.h"
#include "image/color.h"

namespace impostor {

using Picture = Image<Texel>;

inline View pictureView(const Sphere& frame, glm::dvec3 direction) {
  return viewAlong(direction, frame.center, glm::dvec2(2 * frame.radius));
}

Picture pictureOfMesh(const Painter& painter, const Sphere& frame, glm::dvec3 direction, int size,
                      int samples = 64);

// The four channels that errors are measured in: sRGB times coverage, and coverage.
inline glm::vec4 measuredChannels(const Texel& pixel) {
  if (pixel.coverage == 0) return glm::vec4(0);
  return glm::vec4(SrgbTables::get().encode(pixel.meanColor()), 1) * pixel.coverage;
}

}  // namespace impostor
