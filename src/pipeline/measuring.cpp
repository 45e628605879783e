#include "pipeline/measuring.h"

namespace impostor {

Comparison::Comparison(const ShadedScene& mesh, const RuntimeAtlas& atlas, const QualitySettings& quality,
                       ThreadPool& pool)
    : subjects_{mesh,
                atlas,
                atlas.isMaster ? nullptr : &atlas,
                quality.mode,
                quality.screenSize,
                quality.elevations.value_or(usualElevations(atlas.manifest.framing.tiling.layout))} {
  try {
    if (atlas.isMaster)
      subjects_.shipped = &exported_.emplace(makeRuntimeAtlas(atlas.manifest, atlas.levels[0], {}, pool));
  } catch (const Error&) {
    if (quality.gates.anyOnScreen()) throw;
  }
}

}  // namespace impostor
