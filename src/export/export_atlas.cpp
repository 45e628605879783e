#include "export/package.h"

#include "export/compat.h"
#include "export/crossed_cards.h"
#include "export/engine_glue.h"
#include "export/texture_files.h"

namespace impostor {
namespace {

// Adds the frames texture and the manifest's `runtime`. Returns the textures in the order that the glue binds
// them.
std::vector<BoundTexture> addShaderInputs(const ShaderInputs& inputs, const ExportSettings& settings,
                                          Package& package) {
  OrderedJson runtime = describeVectors(inputs);
  std::vector<BoundTexture> textures;
  const auto bind = [&](std::string_view uniform, const OrderedJson& entry, bool isStandIn) {
    runtime["textures"][std::string(uniform)] = entry;
    textures.push_back({std::string(uniform), entry["file"], entry["colorSpace"] == "srgb", isStandIn});
  };
  const OrderedJson& maps = package.manifest["maps"];
  for (const MapKind& kind : kMapKinds) {
    if (kind.sampler.empty()) continue;
    const std::string name(kind.name);
    bind(kind.sampler, maps[maps.contains(name) ? name : "diffuse"], !maps.contains(name));
    if (kind.map != Map::Depth) continue;
    OrderedJson frames = addDataTexture("frames", inputs.frames, settings, package.files);
    frames.update({{"channels", "rgba"}, {"colorSpace", "linear"}});
    bind("impostorFrames", frames, false);
  }
  package.manifest["runtime"] = runtime;
  return textures;
}

}  // namespace

OrderedJson describeCard(const Card& card, glm::dvec3 center) {
  OrderedJson outline;
  for (const glm::dvec2& corner : card.outline) outline.push_back(toJson(corner));
  return {{"outline", outline},
          {"saving", card.saving},
          {"bounds",
           {{"min", toJson(center - card.radius)},
            {"max", toJson(center + card.radius)},
            {"center", toJson(center)},
            {"radius", card.radius}}}};
}

OrderedJson describeVectors(const ShaderInputs& inputs) {
  OrderedJson runtime{{"switchPixels", inputs.switchPixels}};
  for (size_t index = 0; index < kVectorNames.size(); ++index)
    runtime["uniforms"][std::string(kVectorNames[index])] = toJson(inputs.vectors.items[index]);
  return runtime;
}

void addCardAndGlue(const Framing& framing, const Card& card, const ShaderInputs& inputs,
                    const PackTable* table, const ExportSettings& settings, Package& package) {
  package.files.push_back({settings.name + ".card.glb", encodeCardGlb(card, framing)});
  package.manifest["card"] = {{"file", package.files.back().name}};
  package.manifest["card"].update(describeCard(card, framing.frame.center));
  addEngineGlue(settings.target,
                {settings.name, framing, card, inputs, addShaderInputs(inputs, settings, package), table},
                package);
}

Package packageAtlas(const RuntimeAtlas& atlas, const ExportSettings& settings, ThreadPool& pool) {
  const Framing& framing = atlas.manifest.framing;
  Package package{describeSpace(kExportFormat, atlas.manifest), {}, {}};
  package.manifest["atlas"]["levels"] = atlas.levels.size();
  package.manifest["bytes"] = atlas.bytes;
  package.manifest["maps"] = addMapFiles(atlas, settings, pool, package.files);
  addCardAndGlue(framing, atlas.card, atlas.inputs, nullptr, settings, package);
  package.manifest["views"] = describeViews(framing);
  return package;
}

Package exportBake(Atlas& bake, const ExportSettings& settings, ThreadPool& pool) {
  const MapSupply supply = supplyOf(bake, pool);
  Package package;
  if (settings.target == Target::Gltf || isCompat(settings.target)) {
    supply.give(supply.has, bake.maps);
    package = isCompat(settings.target) ? exportCompat(bake, settings, pool)
                                        : exportCrossedCards(bake, settings, pool);
  } else {
    package = packageAtlas(settings.container == Container::Png
                               ? makeRuntimeAtlas(bake.manifest, supply, settings.runtime, pool)
                               : encodedAtlas(bake.manifest, supply, settings.runtime, pool),
                           settings, pool);
  }
  package.manifest.update(describeRecipe(bake.manifest));
  return package;
}

}  // namespace impostor
