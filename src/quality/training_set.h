// Pixels of the mesh from many directions, each with the atlas taps that should reproduce it.
#pragma once

#include <vector>

#include "bake/bake_maps.h"
#include "quality/tracer.h"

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

TrainingRounds gatherTrainingSet(const Painter& mesh, const Framing& framing, const Maps& maps, DrawMode mode,
                                 int size, ThreadPool& pool, const Progress& progress);

}  // namespace impostor
