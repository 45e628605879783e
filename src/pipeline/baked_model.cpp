#include "pipeline/baked_model.h"

#include "base/json.h"
#include "base/text.h"
#include "import/input_files.h"
#include "options/settings.h"
#include "options/settings_json.h"

namespace impostor {

Model importAsBaked(const Manifest& manifest, const Path& manifestPath, const ModelRequest& request,
                    ThreadPool& pool, Warnings& warnings) {
  ImportOptions options = aboutFile(manifestPath, [&] {
    const OptionGroups known{modelOptions()};
    Json recorded = Json::object();
    for (const Json settings = Json::parse(manifest.settings); const auto& [key, value] : settings.items()) {
      if (findOption(known, key) != nullptr) recorded[key] = value;
    }
    OptionValues values;
    values.set("all-nodes", "true");  // As the first release baked, whose manifests do not say.
    readOptions(recorded, known, {}, "settings.", values);
    return parseImportOptions(values);
  });
  // The same files as the bake read, so that they can be compared with its sources.
  MapChoice baked;
  for (const Map map : kAllMaps)
    baked.listed[map] = manifest.maps[map] || (request.wantsEveryTexture && map != Map::Translucency);
  baked.addsNeeded =
      Json::parse(manifest.settings).value("maps", Json()).dump().find("auto") != std::string::npos;
  baked.chooseTextures(options);
  options.root = request.root;
  // An export of the first release records no settings, but its transform shows the turn.
  options.zUp |= manifest.sources.empty() && manifest.transform[2] == glm::dvec4(0, 1, 0, 0);
  Model model = importModel(request.model, options, pool, warnings);
  if (!request.wantsEveryTexture) settleMaps(baked, model.scene);
  return model;
}

Measurement measureAgainst(const Model& model, const RuntimeAtlas& atlas, QualitySettings quality,
                           ThreadPool& pool) {
  const ShadedScene mesh(model.scene, model.bounds, RendererKind::Cpu, pool);
  quality.mode = atlas.mode();
  return measure(Comparison(mesh, atlas, quality, pool).subjects(), kCheckDirections, pool);
}

std::string hashOfModel(const Path& model, const ImportOptions& options) {
  std::string hashes;
  Warnings none;
  ModelWarnings warnings(model, none);
  InputFiles files(model, options, warnings);
  for (const Path& file : filesOfModel(model, options)) {
    try {
      hashes += contentHash(files.read(file));
    } catch (const Error&) {
      hashes += '-';  // If it is needed, the import says so.
    }
  }
  return contentHash(asBytes(hashes));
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
