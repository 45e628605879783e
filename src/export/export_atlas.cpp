#include "export/export_atlas.h"

#include "export/compat.h"
#include "export/engine_glue.h"
#include "export/prepared_levels.h"
#include "export/texture_files.h"

namespace impostor {
namespace {

OrderedJson addTextures(const PreparedLevels& prepared, const Manifest& manifest,
                        const ExportSettings& settings, ThreadPool& pool, std::vector<PackedFile>& files) {
  OrderedJson maps;
  for (const Map map : kAllMaps) {
    if (!manifest.maps[map]) continue;
    const bool isPacked = map == Map::Depth && settings.packsDepth;
    OrderedJson entry = isPacked ? maps["normal"] : addTexture(map, prepared.levels, settings, pool, files);
    entry.erase("space");
    entry.update({{"channels", isPacked              ? "a"
                               : map == Map::Depth   ? "r"
                               : map == Map::Diffuse ? "rgba"
                                                     : "rgb"},
                  {"colorSpace", isSrgb(map) ? "srgb" : "linear"},
                  {"levels", prepared.levels.size()}});
    entry.update(describeMeaning(map, manifest));
    maps[std::string(kMapNames(map))] = entry;
  }
  return maps;
}

OrderedJson describeCard(const Card& card, glm::dvec3 center, const std::string& file) {
  OrderedJson outline;
  for (const glm::dvec2& corner : card.outline) outline.push_back(toJson(corner));
  return {{"file", file},
          {"outline", outline},
          {"saving", card.saving},
          {"bounds",
           {{"min", toJson(center - card.radius)},
            {"max", toJson(center + card.radius)},
            {"center", toJson(center)},
            {"radius", card.radius}}}};
}

// Adds the frames texture and the manifest's `runtime`. Returns the textures in the order that the glue binds
// them.
std::vector<BoundTexture> addShaderInputs(const ShaderInputs& inputs, const ExportSettings& settings,
                                          ThreadPool& pool, Package& package) {
  OrderedJson entries = package.manifest["maps"];
  entries["frames"] = addDataTexture("frames", inputs.frames, settings, pool, package.files);
  entries["frames"].update({{"channels", "rgba"}, {"colorSpace", "linear"}, {"levels", 1}});
  OrderedJson runtime{{"switchPixels", inputs.switchPixels}};
  for (size_t index = 0; index < kVectorNames.size(); ++index)
    runtime["uniforms"][std::string(kVectorNames[index])] = toJson(inputs.vectors[index]);
  std::vector<BoundTexture> textures;
  for (const std::string map : {"diffuse", "normal", "depth", "frames", "orm", "emissive"}) {
    const std::string uniform =
        fmt::format("impostor{}{}", static_cast<char>(std::toupper(map[0])), map.substr(1));
    const OrderedJson& entry = runtime["textures"][uniform] =
        entries[entries.contains(map) ? map : "diffuse"];
    textures.push_back({uniform, entry["file"], entry["colorSpace"] == "srgb", !entries.contains(map)});
  }
  package.manifest["runtime"] = runtime;
  return textures;
}

// Engines hold all of these in floats, and so would get infinity or zero.
void checkFitsSinglePrecision(const Manifest& manifest) {
  constexpr double kLargest = 1e31;  // Leaves room for a view that is 10^5 radii wide.
  const Framing& framing = manifest.framing;
  const Bounds& bounds = manifest.bounds;
  const std::initializer_list<std::pair<const char*, double>> sizes{
      {"frame.center", glm::length(framing.frame.center)},
      {"frame.radius", std::max(framing.frame.radius, 1 / framing.frame.radius)},
      {"pivot", glm::length(framing.pivot)},
      {"bounds", std::max({glm::length(bounds.min), glm::length(bounds.max),
                           glm::length(bounds.sphere.center), bounds.sphere.radius})},
      {"maps.emissive.strength", manifest.emissiveStrength}};
  for (const auto& [place, size] : sizes) {
    if (size < kLargest) continue;
    throw Error(code::kBadManifest, fmt::format("{} is beyond what an engine's numbers can hold", place),
                "scale or move the model, and bake it again");
  }
}

}  // namespace

Package exportAtlas(const Atlas& atlas, const ExportSettings& settings, ThreadPool& pool) {
  checkFitsSinglePrecision(atlas.manifest);
  if (isCompat(settings.target)) return exportCompat(atlas, settings, pool);
  if (settings.packsDepth && (atlas.maps.normal.empty() || atlas.maps.depth.empty())) {
    throw Error(code::kUnsuitableBake, "has no depth to pack, or no normal map to pack it into",
                "bake it with --maps diffuse,normal,depth");
  }
  const PreparedLevels prepared = prepareLevels(atlas, settings, pool);
  Manifest manifest = atlas.manifest;
  manifest.framing = prepared.framing;
  const Card card =
      settings.cardVertices ? fitCard(atlas, *settings.cardVertices, pool) : squareCard(manifest.framing);

  Package package{describeSpace(kExportFormat, manifest), {}, {}};
  package.manifest["atlas"]["levels"] = prepared.usable;
  package.manifest["maps"] = addTextures(prepared, manifest, settings, pool, package.files);
  package.files.push_back({settings.name + ".card.glb", encodeCardGlb(card, manifest.framing)});
  package.manifest["card"] = describeCard(card, manifest.framing.frame.center, package.files.back().name);
  const ShaderInputs inputs = shaderInputsFor(atlas, manifest.framing, prepared.usable, settings);
  addEngineGlue(
      settings.target,
      {settings.name, manifest.framing, card, inputs, addShaderInputs(inputs, settings, pool, package)},
      package);
  package.manifest["views"] = describeViews(manifest.framing);
  return package;
}

}  // namespace impostor
