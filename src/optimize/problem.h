// What the optimiser is asked for.
#pragma once

#include "bake/shaded_scene.h"
#include "measure/comparison.h"
#include "optimize/tiling_choices.h"

namespace impostor {

struct OptimizeSettings {
  Budget budget;
  Pins pins;
  bool fitsTexels = true;
  bool isQuick = false;  // Then it predicts the curve, and fits for a short while.

  bool operator==(const OptimizeSettings&) const = default;
};

// Then the smaller sizes do not count.
inline bool aimsOnlyAtMaster(const Gates& gates) {
  return gates.minPsnr && !gates.anyOnScreen();
}

struct SearchProblem {
  std::vector<const ShadedScene*> meshes;  // They will share one framing.
  Framing start;                           // Its frame, pivot, layout type and padding always stay.
  OptimizeSettings settings;
  QualitySettings quality;
  int samples;
  MapSet maps;
  bool keepsFraming = false;  // Then only the texels are fitted.

  // Otherwise the goal is the best atlas within the budget.
  [[nodiscard]] bool seeksSmallest() const { return quality.gates.minPsnr || quality.gates.anyOnScreen(); }

  // A gate is proved by finished bakes.
  [[nodiscard]] bool trustsPrediction() const { return settings.isQuick && !quality.gates.any(); }

  [[nodiscard]] bool hasFixedViews() const {
    return settings.pins.grid || start.tiling.layout.type == LayoutType::Ring;
  }

  [[nodiscard]] Elevations elevations() const { return quality.elevationsFor(start.tiling.layout); }

  // Those that the measures look at.
  [[nodiscard]] MapSet drawnMaps() const {
    MapSet drawn = maps;
    for (const Map map : kFinishMaps) drawn[map] = false;
    return drawn;
  }
};

}  // namespace impostor
