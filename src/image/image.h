// Pixels in memory. Row 0 is the top; rows have no gaps.
#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "base/aligned_vector.h"

namespace impostor {

using Rgba8 = glm::u8vec4;

struct Rect {
  glm::ivec2 origin;
  glm::ivec2 size;

  [[nodiscard]] glm::ivec2 end() const { return origin + size; }
};

inline size_t areaOf(glm::ivec2 size) {
  return static_cast<size_t>(size.x) * size.y;
}

template <class Pixel>
struct Image {
  glm::ivec2 size{0};
  AlignedVector<Pixel> pixels;

  Image() = default;
  explicit Image(glm::ivec2 size) : size(size), pixels(areaOf(size)) {}

  [[nodiscard]] bool empty() const { return pixels.empty(); }

  Pixel* row(int y) { return pixels.data() + static_cast<size_t>(y) * size.x; }
  [[nodiscard]] const Pixel* row(int y) const { return pixels.data() + static_cast<size_t>(y) * size.x; }

  Pixel& operator[](glm::ivec2 at) { return row(at.y)[at.x]; }
  const Pixel& operator[](glm::ivec2 at) const { return row(at.y)[at.x]; }
};

// Nearest-texel resampling, for masks that must line up with another image.
template <class Pixel>
Image<Pixel> resized(const Image<Pixel>& image, glm::ivec2 size) {
  if (size == image.size) return image;
  Image<Pixel> result(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x)
      result[{x, y}] = image[(2 * glm::ivec2(x, y) + 1) * image.size / (2 * size)];
  }
  return result;
}

}  // namespace impostor
