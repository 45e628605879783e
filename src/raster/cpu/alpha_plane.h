// A texture's alpha, laid out so that one four-byte load fetches all of a bilinear sample.
#pragma once

#include "base/bytes.h"
#include "image/image.h"
#include "scene/material.h"

namespace impostor {

// The alphas between which a sample may or may not exist, on any of the meshes that share a texture.
struct AlphaRange {
  int faintest = 255;  // No sample exists where every texel that it reads has less.
  int solid = 0;       // Every MASK sample exists where they all have this or more.
};

// Entry (x, y) is the alpha of texel (x - 1, y - 1) and of the one below it. The border holds what the
// wrap modes put there.
struct AlphaPlane {
  glm::ivec2 size;  // Of the texture.
  int rowBytes;
  AlignedVector<uint8_t> pairs;

  // Two bits for each entry of `pairs`, about the four texels that a sample there reads. At an eighth of the
  // size, these stay in the processor's cache, and they settle all samples but those on a cut-out's edge.
  enum Verdict { kClear, kOnEdge, kSolid };
  AlignedVector<uint8_t> verdicts;

  // For each cell of a square grid over the texture, how many rings of cells round it hold no texel with an
  // alpha of `faintest` or more.
  static constexpr int kCells = 128;
  std::vector<uint8_t> clearances;

  AlphaPlane(const Image<Rgba8>& image, Sampler sampler, AlphaRange range);
};

}  // namespace impostor
