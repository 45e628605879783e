#include "export/export_manifest.h"

namespace impostor {
namespace {

template <class Value>
OrderedJson valueOrNull(const std::optional<Value>& value) {
  return value ? OrderedJson(*value) : OrderedJson();
}

OrderedJson describeTexture(const TextureFiles& texture) {
  OrderedJson json{{"file", texture.file}};
  if (texture.mips) json["mips"] = *texture.mips;
  json.update({{"format", kGpuFormatNames(texture.format)},
               {"levels", texture.levels},
               {"size", toJson(texture.size)},
               {"channels", texture.channels},
               {"colorSpace", texture.srgb ? "srgb" : "linear"}});
  return json;
}

TextureFiles readTexture(const Field& entry, std::optional<Map> map, glm::ivec2 size) {
  TextureFiles texture{entry["file"].text(), entry["format"].oneOf(kGpuFormatNames),
                       entry["levels"].integer(), size};
  texture.srgb = map && isSrgb(*map);
  const bool hasOneChannel = bytesPerBlock(texture.format) <= 2 || texture.format == GpuFormat::Bc4;
  entry["format"].expect(
      texture.format == GpuFormat::R8G8B8A8 ||
          (map && (hasOneChannel == (map == Map::Depth) || texture.format == GpuFormat::Astc)),
      "one that suits the map");
  entry["levels"].expect(texture.levels >= 1 && texture.levels <= 16, "from 1 to 16");
  if (!entry.has("mips")) return texture;
  std::vector<std::string>& mips = texture.mips.emplace();
  for (const Field& name : entry["mips"].items()) mips.push_back(name.text());
  entry["mips"].expect(std::ssize(mips) + 1 == texture.levels, "a file for each further level");
  return texture;
}

void readVectors(const Field& runtime, AtlasDescription& atlas) {
  atlas.inputs.switchPixels = runtime["switchPixels"].integer();
  runtime["switchPixels"].expect(atlas.inputs.switchPixels > 0, "above 0");
  const Field uniforms = runtime["uniforms"];
  for (size_t index = 0; index < kVectorNames.size(); ++index) {
    const std::string name(kVectorNames[index]);
    if (uniforms.has(name)) atlas.inputs.vectors.items[index] = uniforms[name].vector<4>();
  }
  const double mode = uniforms["impostorStyle"].vector<4>().x;
  uniforms["impostorStyle"].expect(
      mode >= 0 && mode <= static_cast<int>(atlas.has(Map::Depth) ? DrawMode::March : DrawMode::Blend),
      "a mode that its maps allow");
  atlas.mode = static_cast<DrawMode>(mode);
}

Card readCard(const Field& field) {
  Card card{{}, field["bounds"]["radius"].positive(), field["saving"].number()};
  for (const Field& corner : field["outline"].items()) card.outline.push_back(corner.vector<2>());
  field["outline"].expect(card.outline.size() >= 3 && card.outline.size() <= 64, "from 3 to 64 corners");
  return card;
}

}  // namespace

OrderedJson describeOptions(const ExportSettings& settings) {
  const RuntimeSettings& runtime = settings.runtime;
  return {{"for", kTargetNames(settings.target)},
          {"container", kContainerNames(settings.container)},
          {"codec", kCodecNames(runtime.codec)},
          {"supercompression", kSupercompressionNames(settings.supercompression)},
          {"levels", valueOrNull(runtime.levels)},
          {"alpha", runtime.alpha == AlphaDrawing::AsBaked ? OrderedJson()
                                                           : OrderedJson(kAlphaDrawingNames(runtime.alpha))},
          {"alphaCutoff", runtime.testsAlpha() ? OrderedJson(runtime.alphaCutoff) : OrderedJson()},
          {"mode", runtime.mode ? OrderedJson(kDrawModeNames(*runtime.mode)) : OrderedJson()},
          {"packDepth", runtime.packsDepth},
          {"cardVertices", runtime.cardVertices.value_or(0)}};
}

OrderedJson describeCardAndVectors(const AtlasDescription& atlas) {
  const Card& card = atlas.card;
  const glm::dvec3 center = atlas.manifest.framing.frame.center;
  OrderedJson json;
  for (const glm::dvec2& corner : card.outline) json["card"]["outline"].push_back(toJson(corner));
  json["card"]["saving"] = card.saving;
  json["card"]["bounds"] = toJson(Bounds{center - card.radius, center + card.radius, {center, card.radius}});
  json["runtime"]["switchPixels"] = atlas.inputs.switchPixels;
  for (size_t index = 0; index < kVectorNames.size(); ++index)
    json["runtime"]["uniforms"][std::string(kVectorNames[index])] = toJson(atlas.inputs.vectors.items[index]);
  return json;
}

OrderedJson describeAtlas(const AtlasDescription& atlas) {
  OrderedJson json = describeSpace(atlas.manifest);
  json["atlas"]["levels"] = atlas.levelCount;
  for (const Map map : kAllMaps) {
    if (atlas.has(map)) json["maps"][std::string(kMapNames(map))] = describeMeaning(map, atlas.manifest);
  }
  if (!atlas.card.outline.empty()) json.update(describeCardAndVectors(atlas));
  json.update(describeRecipe(atlas.manifest));
  return json;
}

void addFilesAndOrigin(const ExportManifest& manifest, OrderedJson& json) {
  json["bytes"] = manifest.bytes;
  for (const Map map : kAllMaps) {
    if (const auto& texture = manifest.maps[map])
      json["maps"][std::string(kMapNames(map))].update(describeTexture(*texture));
  }
  if (manifest.frames) {
    json["card"]["file"] = manifest.settings.name + ".card.glb";
    for (const MapKind& kind : kMapKinds) {
      if (kind.sampler.empty()) continue;
      const OrderedJson entry = json["maps"][manifest.maps[kind.map] ? std::string(kind.name) : "diffuse"];
      json["runtime"]["textures"][std::string(kind.sampler)] = entry;
    }
    json["runtime"]["textures"]["impostorFrames"] = describeTexture(*manifest.frames);
  }
  if (manifest.nearMesh) json["nearMesh"] = {{"file", *manifest.nearMesh}};
  json["export"] = describeOptions(manifest.settings);
  json["export"]["bakeHash"] = manifest.bakeHash;
  json["stamp"] = toJson(manifest.stamp);
  json["files"] = toJson(manifest.files);
}

OrderedJson describeExport(const ExportManifest& manifest) {
  OrderedJson json = describeFormat(kExportFormat);
  json.update(describeAtlas(manifest.atlas));
  if (manifest.frames) json["views"] = describeViews(manifest.atlas.manifest.framing);
  if (!manifest.frames) json["parameters"] = manifest.parameters;
  addFilesAndOrigin(manifest, json);
  return json;
}

AtlasDescription readAtlasDescription(const Field& root, const RuntimeSettings& settings) {
  const Field levels = root["atlas"]["levels"];
  AtlasDescription atlas{readManifest(root), settings, {}, levels.integer()};
  checkSinglePrecision(atlas.manifest);
  levels.expect(atlas.levelCount >= 1 && atlas.levelCount <= 16, "from 1 to 16");
  for (const MapKind& kind : kMapKinds)
    atlas.textures[kind.map] = atlas.manifest.maps[kind.map] && !kind.sampler.empty();
  if (settings.packsDepth) atlas.textures[Map::Depth] = false;
  root["maps"].expect(!settings.packsDepth || atlas.textures[Map::Normal],
                      "one with the normal map that export.packDepth needs");
  readVectors(root["runtime"], atlas);
  atlas.card = readCard(root["card"]);
  return atlas;
}

ExportManifest readFilesAndOrigin(const Field& root,
                                  const std::function<glm::ivec2(const Field&, std::optional<Map>)>& sizeOf) {
  ExportManifest manifest;
  const Field options = root["export"];
  RuntimeSettings& runtime = manifest.settings.runtime;
  runtime.codec = options["codec"].oneOf(kCodecNames);
  runtime.packsDepth = options["packDepth"].boolean();
  runtime.alpha =
      options["alpha"].json().is_null() ? AlphaDrawing::AsBaked : options["alpha"].oneOf(kAlphaDrawingNames);
  for (const MapKind& kind : kMapKinds) {
    const std::string name(kind.name);
    if (root["maps"].has(name) && !kind.sampler.empty() && !(kind.map == Map::Depth && runtime.packsDepth))
      manifest.maps[kind.map] =
          readTexture(root["maps"][name], kind.map, sizeOf(root["maps"][name], kind.map));
  }
  const Field frames = root["runtime"]["textures"]["impostorFrames"];
  manifest.frames = readTexture(frames, {}, sizeOf(frames, {}));
  manifest.stamp = readStamp(root);
  manifest.files = readFiles(root, "files");
  return manifest;
}

ExportManifest readExport(const Field& root) {
  if (!root.has("runtime")) {
    throw Error(
        code::kBadManifest,
        "is an export for another project's shader or for any glTF viewer, which cannot be drawn here",
        "name the bake that it was made from");
  }
  const Tiling tiling = readManifest(root).framing.tiling;
  ExportManifest manifest = readFilesAndOrigin(root, [&](const Field& /*entry*/, std::optional<Map> map) {
    return map ? tiling.atlasSize() : sizeOfFrames(tiling.layout);
  });
  manifest.atlas = readAtlasDescription(root, manifest.settings.runtime);
  readViews(root, manifest.atlas.manifest.framing);
  for (const std::optional<TextureFiles>& texture : manifest.maps.items)
    root["atlas"]["levels"].expect(!texture || texture->levels >= manifest.atlas.levelCount,
                                   "no more than each map's levels");
  return manifest;
}

}  // namespace impostor
