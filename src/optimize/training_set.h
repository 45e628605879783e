// Pixels of the mesh from many directions and at each size, with the atlas taps that should reproduce them.
#pragma once

#include <vector>

#include "base/progress.h"
#include "measure/comparison.h"
#include "runtime/trace_pixels.h"

namespace impostor {

// Packed, since there are millions.
struct TrainingPixel {
  struct Tap {
    glm::u16vec2 corner;  // The top-left texel, in the finer of the picture's two levels.
    glm::u8vec2 share;    // In 255ths.
    uint16_t weight;      // In 65535ths.
  };

  std::array<Tap, kTaps> taps;
  Rgba8 color;   // See measuredChannels().
  Rgba8 normal;  // The mean one; its alpha is the brightest of `color`'s channels.
};

struct TrainingPicture {
  float level = 0;   // Of mips, as the shader picks it.
  float weight = 1;  // Of each pixel.
  std::vector<TrainingPixel> pixels;
};

// One direction's pictures.
using TrainingShot = PerSize<TrainingPicture>;

struct TrainingSet {
  int levels = 1;
  // Shots within one round use no view in common, so they can update the atlas at once, in any order.
  std::vector<std::vector<TrainingShot>> rounds;
};

// From `count` directions.
TrainingSet gatherTrainingSet(const ShadedScene& mesh, const Framing& framing, const Maps& maps,
                              const QualitySettings& quality, int count, ThreadPool& pool,
                              const Progress& progress);

// Regularised least squares on colour and coverage, and then on normals, through the mips that an export will
// make of them. Depth stays, so each ray keeps its taps. A texel with no coverage gains none.
void fitTexels(const ShadedScene& mesh, const Framing& framing, const QualitySettings& quality, bool isQuick,
               Maps& maps, ThreadPool& pool, const Progress& progress);

}  // namespace impostor
