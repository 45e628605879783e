#include "measure/comparison.h"
#include "base/error.h"

namespace impostor {

Comparison::Comparison(const ShadedScene& mesh, const DrawableAtlas& atlas, const QualitySettings& quality,
                       ThreadPool& pool)
    : subjects_{mesh,
                atlas,
                atlas.isMaster ? nullptr : &atlas,
                quality.mode,
                quality.screenSize,
                quality.elevationsFor(atlas.manifest.framing.tiling.layout)} {
  try {
    if (atlas.isMaster)
      subjects_.shipped = &exported_.emplace(
          decodeAtlas(encodeAtlas(atlas.manifest, supplyOf(atlas.levels[0], pool), {}, pool), pool));
  } catch (const Error&) {
    if (quality.gates.anyOnScreen()) throw;
  }
}

Measurement measureBake(const ShadedScene& mesh, const Manifest& manifest, const Maps& maps,
                        const QualitySettings& quality, ThreadPool& pool) {
  const DrawableAtlas master = masterAtlas(manifest, maps);
  return measure(Comparison(mesh, master, quality, pool).subjects(), kCheckDirections, pool);
}

}  // namespace impostor
