// A model to its atlas, in memory.
#pragma once

#include "base/progress.h"
#include "jobs/stopwatch.h"
#include "options/settings.h"

namespace impostor {

struct BakedModel {
  Manifest manifest;  // It names no files.
  Maps maps;
  std::optional<Measurement> measurement;  // If there are gates, or it was optimised.
};

// `maps` are from settleMaps(). The model's memory is free again when this returns. Throws `gate-failed`.
BakedModel bakeModel(Model model, const BakeSettings& settings, const ChosenMaps& maps, ThreadPool& pool,
                     const Progress& progress, Stopwatch& stopwatch);

}  // namespace impostor
