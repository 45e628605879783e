// Pixels of the mesh from many directions and at each size, with the atlas taps that should reproduce them.
#pragma once

#include <vector>

#include "base/progress.h"
#include "measure/comparison.h"
#include "runtime/trace_pixels.h"

namespace impostor {

// Packed, since there are millions.
struct TrainingPixel {
  // Of each tap, in 65535ths: the place across and down its view's tile, and the weight.
  glm::u16vec3 across, down, weights;
  Rgba8 color;   // See measuredChannels().
  Rgba8 normal;  // The mean one; its alpha is the brightest of `color`'s channels.
};

struct TrainingPicture {
  float level = 0;   // Of mips, as the shader picks it.
  float weight = 1;  // Of each pixel.
  std::vector<TrainingPixel> pixels;
};

// From one direction.
struct TrainingShot {
  std::array<int, kTaps> views;  // Of the taps.
  PerSize<TrainingPicture> pictures;
};

// Every shot that draws from a band of the atlas's views.
struct TrainingSet {
  int levels;
  int firstView, endView;  // Of the band.
  std::vector<int> views;  // In order: those that the shots draw from, which reach past the band.
  // Shots within one round use no view in common, so they can update the atlas at once, in any order.
  std::vector<std::vector<const TrainingShot*>> rounds;
};

// From `count` directions. In a grid, a view shares shots only with its neighbours, so memory holds one band
// at a time. `maps` are read before the first visit, which may change them.
void forEachTrainingSet(const ShadedScene& mesh, const Framing& framing, const Maps& maps,
                        const QualitySettings& quality, int count, ThreadPool& pool, const Progress& progress,
                        const std::function<void(const TrainingSet&)>& visit);

// Regularised least squares on colour and coverage, and then on normals, through the mips that an export will
// make of them. Depth stays, so each ray keeps its taps. A texel with no coverage gains none.
void fitTexels(const ShadedScene& mesh, const Framing& framing, const QualitySettings& quality, bool isQuick,
               Maps& maps, ThreadPool& pool, const Progress& progress);

}  // namespace impostor
