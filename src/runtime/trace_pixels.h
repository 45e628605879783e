// The shader core's search for each pixel's surface, for many pixels at once.
#pragma once

#include <span>

#include "bake/texel.h"
#include "runtime/shader_vectors.h"

namespace impostor {

inline constexpr int kTaps = 3;  // A pixel blends this many views.

// The levels of one map. With none, it reads zeros.
struct BoundLevels {
  std::vector<const Image<Rgba8>*> colors;
  std::vector<const Image<uint16_t>*> heights;
  const float* decoded = nullptr;  // For sRGB, the value of each byte of red, green or blue.
};

struct PictureRays {
  ShaderVectors vectors;
  BoundLevels diffuse, normal, depth;
  glm::vec3 direction;
  glm::vec4 correction;  // What the mean normal gains, and what the colour is multiplied by.
  // The vertex stage's results, which are linear over the card.
  glm::mat4 starts, startsByX, startsByY, rates;
};

// Where nothing is drawn, only its texel is set.
struct TracedPixel {
  Texel texel;        // Its coverage is soft, and its normal is the mean.
  glm::mat4 taps;     // For each view: atlas coordinates, weight times alpha, and mip level.
  glm::vec3 weights;  // If they were asked for: what each view's alpha was multiplied by.
};

// `points` are in frame radii, along the picture's right and up. Neighbours in the list should lie close.
void tracePixels(const PictureRays& rays, std::span<const glm::vec2> points, bool findsWeights,
                 TracedPixel* pixels);

}  // namespace impostor
