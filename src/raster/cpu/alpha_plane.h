// A texture's alpha, laid out so that one four-byte load fetches all of a bilinear sample.
#pragma once

#include "base/bytes.h"
#include "image/image.h"
#include "scene/material.h"

namespace impostor {

// Entry (x, y) is the alpha of texel (x - 1, y - 1) and of the one below it. The border holds what the
// wrap modes put there.
struct AlphaPlane {
  glm::ivec2 size;  // Of the texture.
  int rowBytes;
  AlignedVector<uint8_t> pairs;

  // For each cell of a square grid over the texture, how many rings of cells round it hold no texel with an
  // alpha of `faintest` or more.
  static constexpr int kCells = 128;
  std::vector<uint8_t> clearances;

  AlphaPlane(const Image<Rgba8>& image, Sampler sampler, uint8_t faintest);
};

}  // namespace impostor
