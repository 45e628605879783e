#include "jobs/baked_model.h"

namespace impostor {

BakeSettings settingsAsBaked(const Manifest& manifest, const Path& manifestPath,
                             const std::optional<Path>& root) {
  BakeSettings settings = settingsOfModelIn(manifest, manifestPath);
  settings.import.root = root;
  return settings;
}

Model importToMeasure(const Path& model, const BakeSettings& settings, ModelStore& models,
                      Warnings& warnings) {
  Model imported = models.import({model, settings.import}, warnings);
  settleMaps(settings.maps, imported.scene);
  return imported;
}

ModelSource nearMeshSource(const Path& model, const BakeSettings& settings, bool keepsGlass) {
  ModelSource source{model, settings.import};
  source.options.keepsAll = true;
  source.options.keepsGlass = keepsGlass;
  MapChoice every = MapChoice::automatic();
  every.listed[Map::Translucency] = settings.maps.listed[Map::Translucency];
  every.chooseTextures(source.options);
  return source;
}

Measurement measureAgainst(const Model& model, const DrawableAtlas& atlas, QualitySettings quality,
                           ThreadPool& pool) {
  const ShadedScene mesh(model.scene, model.bounds, RendererKind::Cpu, pool);
  quality.mode = atlas.mode;
  return measure(Comparison(mesh, atlas, quality, pool).subjects(), kCheckDirections, pool);
}

bool checkSameModel(const Manifest& manifest, const Model& model, Warnings& warnings) {
  for (const NamedFile& source : manifest.sources) {
    if (source.hash.empty() || std::ranges::count(model.files, source.hash, &HashedFile::hash) > 0) continue;
    warnings.push_back({code::kModelDiffers,
                        fmt::format("is not the model that was baked: nothing in it matches the bake's {}",
                                    inQuotes(source.name)),
                        "bake it again, or name the model that was baked", textOf(model.files.front().path)});
    return false;
  }
  return true;
}

}  // namespace impostor
