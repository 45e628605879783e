#include "export/package.h"

#include "export/compat.h"
#include "export/crossed_cards.h"
#include "export/engine_glue.h"
#include "export/texture_files.h"
#include "image/containers.h"

namespace impostor {

void addCardAndGlue(ExportManifest& manifest, const PackTable* table, Package& package) {
  const AtlasDescription& atlas = manifest.atlas;
  const ExportSettings& settings = manifest.settings;
  const TextureFiles& frames =
      manifest.frames.emplace(addFramesTexture(atlas.inputs.frames, settings, package.files));
  std::vector<BoundTexture> textures;  // In the order that the glue binds them.
  for (const MapKind& kind : kMapKinds) {
    const TextureFiles texture =
        manifest.maps[kind.map].value_or(manifest.maps[Map::Diffuse].value_or(frames));
    if (!kind.sampler.empty())
      textures.push_back({std::string(kind.sampler), texture.file, texture.srgb, !manifest.maps[kind.map]});
    if (kind.map == Map::Depth) textures.push_back({"impostorFrames", frames.file, false, false});
  }
  package.files.push_back({settings.name + ".card.glb", encodeCardGlb(atlas.card, atlas.manifest.framing)});
  addEngineGlue(settings.target,
                {settings.name, atlas.manifest.framing, atlas.card, atlas.inputs, textures, table}, package);
}

size_t addPlacementsFile(Bytes cells, const ExportSettings& settings, Package& package) {
  size_t offset = 0;
  if (settings.target == Target::Godot4) cells = encodeBytesResource(cells, offset);
  const char* suffix =
      settings.target == Target::Godot4 ? "res" : (settings.target == Target::UnityUrp ? "bytes" : "bin");
  package.files.push_back({fmt::format("{}.placements.{}", settings.name, suffix), std::move(cells)});
  return offset;
}

ExportManifest exportBake(Atlas& bake, const ExportSettings& settings, ThreadPool& pool, Package& package,
                          Warnings& warnings) {
  const MapSupply supply = supplyOf(bake, pool);
  if (!usesOurShader(settings.target)) {
    checkSinglePrecision(bake.manifest);
    supply.give(supply.has, bake.maps);
    return (isCompat(settings.target) ? exportCompat : exportCrossedCards)(bake, settings, pool, package,
                                                                           warnings);
  }
  EncodedAtlas atlas = encodeAtlas(bake.manifest, supply, settings.runtime, pool);
  ExportManifest manifest{.atlas = atlas, .settings = settings, .bytes = atlas.bytes()};
  addMapFiles(std::move(atlas.blocks), manifest, pool, package.files);
  addCardAndGlue(manifest, nullptr, package);
  return manifest;
}

}  // namespace impostor
