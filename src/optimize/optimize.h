// `bake --optimize`: choose a tiling, bake it, and fit its texels.
#pragma once

#include "atlas/manifest.h"
#include "measure/measure.h"
#include "optimize/tiling_search.h"

namespace impostor {

struct OptimizeSettings {
  Budget budget;
  Pins pins;
  bool fitsTexels = true;
};

struct OptimizeGoal {
  OptimizeSettings settings;
  MapSet maps;
  bool keepsFraming;  // Then only the texels are fitted.
  Gates gates;        // With a PSNR, the smallest atlas that passes them; else the best within the budget.
};

struct Optimized {
  Framing framing;
  Maps maps;
  Optimization record;
  std::optional<TexelFit> fitted;
};

// Throws `usage` if the pins and the budget leave no tiling.
Optimized optimize(const SearchProblem& problem, const OptimizeGoal& goal, ThreadPool& pool,
                   const Progress& progress);

}  // namespace impostor
