// Follows a picture's rays into the views that draw them, one ray to a lane. This is the reference for
// runtime shaders, and docs/drawing.md describes it step by step.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "atlas/draw_mode.h"
#include "image/image.h"

namespace impostor {

// A view as the picture's rays cross it. A ray's point is (x, y, along), in frame radii from the frame's
// centre, along the picture's right, up and direction. Texel centres are at whole numbers.
struct Layer {
  float weight;
  glm::vec2 center;
  glm::mat3x2 toTexels;
  glm::vec3 toHeight;
  glm::vec2 firstTexel, lastTexel;      // Of the tile.
  glm::vec2 coveredFirst, coveredLast;  // Beyond these, a tap finds no coverage.
};

struct Tap {
  glm::vec2 at;  // In the atlas. Its bilinear footprint is inside its tile.
  float weight;
  float along;
};

// One tap for each layer. The weights sum to 1, less those of taps that fell outside their tile.
struct TracedPixel {
  int column;
  std::array<Tap, 4> taps;
};

// Replaces `pixels` with those of one row of a square picture whose rays can meet a covered texel.
void traceRow(std::span<const Layer> layers, const Image<uint16_t>& depth, DrawMode mode, int size, int row,
              std::vector<TracedPixel>& pixels);

}  // namespace impostor
