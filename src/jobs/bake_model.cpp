#include "jobs/bake_model.h"

#include "bake/bake_maps.h"
#include "bake/foliage.h"
#include "optimize/optimize.h"
#include "runtime/brightness.h"

namespace impostor {
namespace {

std::string remedyForGates(const BakeSettings& settings) {
  if (settings.framing) return "give the shared frame more views or texels, or lower the gate";
  return settings.optimizes ? "raise --max-texels, or lower the gate"
                            : "use more views or texels, or --optimize";
}

void render(Model& model, const BakeSettings& settings, const MapSet& maps, ThreadPool& pool,
            const Progress& progress, Stopwatch& stopwatch, BakedModel& baked) {
  Manifest& manifest = baked.manifest;
  if (settings.framing) checkInsideFrame(model.scene, *settings.framing, pool);
  if (!settings.framing)
    manifest.framing = frameModel(model.scene, model.bounds, settings.tiling, settings.pivot, pool);
  manifest.bounds = model.bounds;
  manifest.emissiveStrength = emissiveStrengthOf(model.scene);
  ShadedScene shaded(model.scene, model.bounds, settings.renderer, pool);
  model.scene.images
      .clear();  // The shaded scene has what it needs of them, and the atlas can use their memory.
  if (settings.computesOcclusion) {
    const glm::ivec2 tile = manifest.framing.tiling.tile;
    shaded.addOcclusion(model.bounds.sphere,
                        settings.optimizes ? settings.quality.screenSize : std::max(tile.x, tile.y), pool);
  }
  stopwatch.finished("prepare");

  if (settings.optimizes) {
    Optimized found = optimizeAtlas({{&shaded},
                                     manifest.framing,
                                     settings.optimize,
                                     settings.quality,
                                     settings.samples,
                                     maps,
                                     settings.framing.has_value()},
                                    pool, progress);
    manifest.framing = std::move(found.framing);
    manifest.optimization = found.record;
    manifest.fitted = std::move(found.fitted);
    if (!manifest.finish.isUnlit) manifest.brightness = found.brightness;
    baked.measurement = std::move(found.measurement);
    baked.maps = std::move(found.maps);
  } else {
    baked.maps = bakeMaps(shaded, manifest.framing, settings.samples, maps, pool, progress);
    if (!manifest.finish.isUnlit)
      manifest.brightness = brightnessOf(shaded, manifest.framing, baked.maps, pool);
  }
  stopwatch.finished("render");
  if (settings.quality.gates.any()) {
    if (!baked.measurement)
      baked.measurement = measureBake(shaded, manifest, baked.maps, settings.quality, pool);
    enforceGates(settings.quality.gates, *baked.measurement, remedyForGates(settings));
    stopwatch.finished("check");
  }
  if (baked.measurement) manifest.measured = baked.measurement->score();
}

}  // namespace

BakedModel bakeModel(Model model, const BakeSettings& settings, const ChosenMaps& maps, ThreadPool& pool,
                     const Progress& progress, Stopwatch& stopwatch) {
  BakedModel baked;
  Manifest& manifest = baked.manifest;
  manifest.framing = settings.framing.value_or(Framing());
  manifest.transform = model.transform;
  manifest.finish = maps.numbers;
  manifest.plant = plantOf(model);
  if (settings.stiffness) manifest.plant.stiffness = *settings.stiffness;
  try {
    if (!model.scene.instances.empty()) render(model, settings, maps.maps, pool, progress, stopwatch, baked);
  } catch (const Error& error) {
    if (!settings.import.mayShowNothing || error.diagnostic.code.name != code::kNothingVisible.name) throw;
  }
  if (!baked.maps.diffuse.empty()) return baked;
  // An empty frame of a clip, whose framing was given.
  const Sphere& frame = manifest.framing.frame;
  manifest.bounds = {frame.center, frame.center, frame};
  for (const Map map : kAllMaps) {
    if (maps.maps[map])
      withMap(baked.maps, map, [&]<class Pixel>(Image<Pixel>& image) {
        image = Image<Pixel>(manifest.framing.tiling.atlasSize());
      });
  }
  return baked;
}

}  // namespace impostor
