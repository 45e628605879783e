// `bake --optimize`: choose a tiling, bake it, and fit its texels.
#pragma once

#include "optimize/quality_curve.h"

namespace impostor {

// All but the framing are of the problem's last mesh.
struct Optimized {
  Framing framing;
  Maps maps;
  std::optional<Optimization> record;
  std::optional<TexelFit> fitted;
  std::optional<Brightness> brightness;
  std::optional<Measurement> measurement;
};

// Unless it is quick, it is never worse than a plain bake within the budget. Throws `usage` if the pins and
// the budget leave no tiling.
Optimized optimizeAtlas(const SearchProblem& problem, ThreadPool& pool, const Progress& progress);

// Only the framing that it would choose.
Framing optimizeFraming(const SearchProblem& problem, ThreadPool& pool, const Progress& progress);

// For a pack to choose from: from few texels to many, and from worse to better. With gates, the first point
// was finished and passed them, and the others are expected to. Throws `gate-failed` if none can.
std::vector<Draft> measureCurve(const SearchProblem& problem, ThreadPool& pool);

}  // namespace impostor
