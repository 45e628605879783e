// Fitting texels to pixels of the mesh from many directions, each with the atlas taps that should reproduce
// it.
#pragma once

#include <vector>

#include "atlas/draw_mode.h"
#include "bake/bake_maps.h"
#include "measure/measure.h"
#include "runtime/tracer.h"

namespace impostor {

// Packed, since there are millions.
struct TrainingPixel {
  struct Tap {
    int32_t index;      // Of the top-left texel.
    glm::u8vec2 share;  // In 255ths.
    uint16_t weight;    // In 65535ths.
  };

  std::array<Tap, 4> taps;
  Rgba8 truth;  // See measuredChannels().
};

using TrainingPicture = std::vector<TrainingPixel>;

// Pictures within one round use no view in common, so they can update the atlas at once, in any order.
using TrainingRounds = std::vector<std::vector<TrainingPicture>>;

TrainingRounds gatherTrainingSet(const ShadedScene& mesh, const Framing& framing, const Maps& maps,
                                 DrawMode mode, int size, ThreadPool& pool, const Progress& progress);

// Regularised least squares on colour and coverage, for pictures of `size` pixels drawn in `mode`. Depth
// stays, so each ray keeps its taps. A texel with no coverage gains none.
void fitTexels(const ShadedScene& mesh, const Framing& framing, DrawMode mode, int size, Maps& maps,
               ThreadPool& pool, const Progress& progress);

}  // namespace impostor
