// For one direction, where in the atlas each pixel of a picture is drawn from.
#pragma once

#include "atlas/framing.h"
#include "atlas/maps.h"
#include "runtime/trace_row.h"

namespace impostor {

class Tracer {
 public:
  Tracer(const Framing& framing, const Maps& maps, glm::dvec3 direction, DrawMode mode);

  // Calls visit(pixel, taps) for each pixel whose ray can meet a covered texel.
  template <class Visit>
  void forEachPixel(int size, Visit visit) const {
    std::vector<TracedPixel> pixels;
    for (int row = 0; row < size; ++row) {
      traceRow(layers_, depth_, mode_, size, row, pixels);
      for (const TracedPixel& pixel : pixels) visit(glm::ivec2(pixel.column, row), pixel.taps);
    }
  }

 private:
  const Image<uint16_t>& depth_;
  DrawMode mode_;
  std::vector<Layer> layers_;
};

// The corner and fractions of a bilinear tap.
struct Footprint {
  int index;  // Of the top-left texel.
  glm::vec2 share;

  Footprint(glm::vec2 at, int width)
      : index(static_cast<int>(at.y) * width + static_cast<int>(at.x)),
        share(at - glm::vec2(glm::ivec2(at))) {}

  [[nodiscard]] bool meetsCoverage(const Image<Rgba8>& diffuse) const {
    const Rgba8* upper = &diffuse.pixels[index];
    return (upper[0].a | upper[1].a | upper[diffuse.size.x].a | upper[diffuse.size.x + 1].a) != 0;
  }

  // `decode` turns a texel into what is blended.
  template <class Decode>
  [[nodiscard]] glm::vec4 sample(const Image<Rgba8>& image, Decode decode) const {
    const Rgba8* upper = &image.pixels[index];
    const Rgba8* lower = upper + image.size.x;
    return glm::mix(glm::mix(decode(upper[0]), decode(upper[1]), share.x),
                    glm::mix(decode(lower[0]), decode(lower[1]), share.x), share.y);
  }
};

}  // namespace impostor
