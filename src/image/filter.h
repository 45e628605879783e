// Sampling and halving, a texel at a time. The renderers have vector kernels of their own.
#pragma once

#include "image/image.h"

namespace impostor {

// fetch(x, y) gives a texel, and decides what lies past the edges.
template <class Fetch>
auto bilinearAt(glm::dvec2 uv, glm::ivec2 size, Fetch fetch) {
  const glm::dvec2 place = glm::clamp(uv * glm::dvec2(size) - 0.5, -1e15, 1e15);
  const glm::i64vec2 corner(glm::floor(place));
  const glm::vec2 share(place - glm::dvec2(corner));
  const auto row = [&](int64_t y) { return glm::mix(fetch(corner.x, y), fetch(corner.x + 1, y), share.x); };
  return glm::mix(row(corner.y), row(corner.y + 1), share.y);
}

// sample(level) filters one whole level.
template <class Sample>
auto trilinearAt(double level, size_t lastLevel, Sample sample) {
  level = std::min(std::max(0.0, level), static_cast<double>(lastLevel));  // In this order, NaN becomes 0.
  const auto finer = static_cast<size_t>(level);
  return glm::mix(sample(finer), sample(std::min(finer + 1, lastLevel)),
                  static_cast<float>(level - static_cast<double>(finer)));
}

// The next mip level of an image of this size, from mean(corners) of each block of four texels.
template <class Mean>
auto halved(glm::ivec2 size, Mean mean) {
  Image<std::invoke_result_t<Mean, std::array<glm::ivec2, 4>>> half(glm::max(size / 2, 1));
  const auto source = [&](glm::ivec2 at) { return at * size / (2 * half.size); };
  for (glm::ivec2 at(0); at.y < half.size.y; ++at.y) {
    for (at.x = 0; at.x < half.size.x; ++at.x)
      half[at] = mean(std::array{source(2 * at), source(2 * at + glm::ivec2(1, 0)),
                                 source(2 * at + glm::ivec2(0, 1)), source(2 * at + 1)});
  }
  return half;
}

}  // namespace impostor
