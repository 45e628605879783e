#include "export/export_atlas.h"

#include "export/card.h"
#include "export/compat.h"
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

}  // namespace

Package exportAtlas(const Atlas& atlas, const ExportSettings& settings, ThreadPool& pool) {
  if (isCompat(settings.target)) return exportCompat(atlas, settings, pool);
  if (settings.packsDepth && (atlas.maps.normal.empty() || atlas.maps.depth.empty())) {
    throw Error(code::kUnsuitableBake, "has no depth to pack, or no normal map to pack it into",
                "bake it with --maps diffuse,normal,depth");
  }
  const PreparedLevels prepared = prepareLevels(atlas, settings, pool);
  Manifest manifest = atlas.manifest;
  manifest.framing = prepared.framing;
  const Card card = fitCard(atlas, settings.cardVertices, pool);

  Package package{describeSpace(kExportFormat, manifest), {}, {}};
  package.manifest["atlas"]["levels"] = prepared.usable;
  package.manifest["maps"] = addTextures(prepared, manifest, settings, pool, package.files);
  package.files.push_back({settings.name + ".card.glb", encodeCardGlb(card, manifest.framing)});
  package.manifest["card"] = describeCard(card, manifest.framing.frame.center, package.files.back().name);
  package.manifest["views"] = describeViews(manifest.framing);
  return package;
}

}  // namespace impostor
