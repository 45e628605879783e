#include <fmt/core.h>

#include "atlas/manifest.h"
#include "atlas/manifest_json.h"

namespace impostor {
namespace {

OrderedJson describeMap(Map map, const MapFile& file, const Manifest& manifest) {
  OrderedJson json{{"file", file.name},
                   {"channels", kindOf(map).channels == "r" ? "r" : "rgba"},
                   {"bits", kindOf(map).channels == "r" ? 16 : 8},
                   {"colorSpace", isSrgb(map) ? "srgb" : "linear"}};
  json.update(describeMeaning(map, manifest));
  if (!file.pixelHash.empty()) json["hash"] = file.pixelHash;
  if (!file.fileHash.empty()) json["fileHash"] = file.fileHash;
  return json;
}

OrderedJson describeMaps(const Manifest& manifest) {
  OrderedJson json;
  for (const Map map : kAllMaps) {
    if (const auto& file = manifest.maps[map])
      json[std::string(kMapNames(map))] = describeMap(map, *file, manifest);
  }
  return json;
}

constexpr std::string_view kChecksumKey = ",\n  \"checksum\": ";

// Ends the document with a hash of the program's version, the output revision and all the text before.
std::string sealed(std::string_view members) {
  const std::string hash =
      contentHash(asBytes(fmt::format("{} {}{}", IMPOSTOR_VERSION, kOutputRevision, members)));
  return fmt::format("{}{}\"{}\"\n}}\n", members, kChecksumKey, hash);
}

OrderedJson describeBake(const Manifest& manifest) {
  const Framing& framing = manifest.framing;
  const Tiling& tiling = framing.tiling;
  OrderedJson json = describeFormat(kManifestFormat);
  json.update(describeSpace(manifest));
  json["maps"] = describeMaps(manifest);
  json.update(describeRecipe(manifest));
  if (const auto& chosen = manifest.optimization) {
    json["optimized"] = {{"grid", {tiling.layout.columns, tiling.layout.rows}},
                         {"tile", toJson(tiling.tile)},
                         {"fit", kFrameFitNames(tiling.fit)},
                         {"samples", chosen->samples},
                         {"candidates", chosen->candidates},
                         {"tuningPsnr", chosen->tuningPsnr}};
  }
  if (const auto& fitted = manifest.fitted)
    json["fitted"] = {{"mode", kDrawModeNames(fitted->mode)}, {"screenSize", fitted->screenSize}};
  if (const auto& brightness = manifest.brightness) {
    json["brightness"] = {{"albedo", brightness->albedo}, {"lit", toJson(brightness->lit)}};
    if (brightness->below) json["brightness"]["below"] = toJson(*brightness->below);
  }
  json["stamp"] = toJson(manifest.stamp);
  if (manifest.frameStamp) json["frameStamp"] = toJson(*manifest.frameStamp);
  json["views"] = describeViews(framing);
  for (size_t view = 0; manifest.fitted && view < framing.views.size(); ++view)
    json["views"][view]["coverage"] = manifest.fitted->coverage[view];
  return json;
}

}  // namespace

OrderedJson toJson(const std::vector<NamedFile>& files) {
  OrderedJson json = OrderedJson::array();
  for (const NamedFile& file : files) {
    OrderedJson& entry = json.emplace_back(OrderedJson{{"name", file.name}});
    if (!isUtf8(file.name)) entry["nameBytes"] = toBytes(file.name);
    if (!file.hash.empty()) entry["hash"] = file.hash;
  }
  return json;
}

OrderedJson toJson(const Layout& layout) {
  OrderedJson json{{"type", kLayoutNames(layout.type)}, {"columns", layout.columns}, {"rows", layout.rows}};
  if (layout.type == LayoutType::Ring) {
    json.update(
        {{"count", layout.ring.count}, {"elevation", layout.ring.elevation}, {"top", layout.ring.top}});
  }
  return json;
}

OrderedJson toJson(const Bounds& bounds) {
  return {{"min", toJson(bounds.min)},
          {"max", toJson(bounds.max)},
          {"center", toJson(bounds.sphere.center)},
          {"radius", bounds.sphere.radius}};
}

OrderedJson toJson(const Stamp& stamp) {
  return {{"recipe", stamp.recipe}, {"models", stamp.models}};
}

OrderedJson describeFormat(std::string_view format) {
  return {{"format", format},
          {"version", kManifestVersion},
          {"generator", "impostor " IMPOSTOR_VERSION},
          {"revision", kOutputRevision}};
}

OrderedJson describeSpace(const Manifest& manifest) {
  const Framing& framing = manifest.framing;
  const Tiling& tiling = framing.tiling;
  OrderedJson json{{"layout", toJson(tiling.layout)},
                   {"atlas",
                    {{"size", toJson(tiling.atlasSize())},
                     {"tile", toJson(tiling.tile)},
                     {"padding", tiling.padding},
                     {"fit", kFrameFitNames(tiling.fit)}}},
                   {"bounds", toJson(manifest.bounds)},
                   {"frame", {{"center", toJson(framing.frame.center)}, {"radius", framing.frame.radius}}},
                   {"pivot", toJson(framing.pivot)},
                   {"transform", columnByColumn(manifest.transform)}};
  if (const UniformFinish& finish = manifest.finish; finish != UniformFinish()) {
    json["finish"] = {{"roughness", finish.roughness},
                      {"metalness", finish.metalness},
                      {"emission", toJson(finish.emission)},
                      {"unlit", finish.isUnlit}};
  }
  if (const Plant& plant = manifest.plant; plant != Plant()) {
    json["plant"] = {{"stiffness", plant.stiffness},
                     {"foliage", toJson(glm::dvec4(plant.foliageWeights, plant.foliageBias))},
                     {"levelness", plant.levelness}};
  }
  return json;
}

OrderedJson describeMeaning(Map map, const Manifest& manifest) {
  const double radius = manifest.framing.frame.radius;
  OrderedJson json = OrderedJson::object();
  if (map == Map::Normal) json["space"] = "world";
  if (map == Map::Depth) json["range"] = {-radius, radius};
  if (map == Map::Emissive) json["strength"] = manifest.emissiveStrength;
  return json;
}

OrderedJson describeScreen(const Score& score) {
  return {{"psnr", score.psnr},
          {"area", score.area},
          {"light", score.light},
          {"worst", {{"psnr", score.worstPsnr}}},
          {"size", score.screenSize}};
}

OrderedJson toJson(const Score& score) {
  return {{"screen", describeScreen(score)},
          {"mode", kDrawModeNames(score.mode)},
          {"screenSize", score.screenSize},
          {"bytes", score.bytes},
          {"switchPixels", score.switchPixels}};
}

OrderedJson toJson(const std::vector<RecordedWarning>& warnings) {
  OrderedJson json = OrderedJson::array();
  for (const auto& [code, message, remedy] : warnings)
    json.push_back({{"code", code}, {"message", message}, {"remedy", remedy}});
  return json;
}

OrderedJson describeRecipe(const Manifest& manifest) {
  OrderedJson json{{"sources", toJson(manifest.sources)},
                   {"settings", OrderedJson::parse(manifest.settings)},
                   {"warnings", toJson(manifest.warnings)}};
  if (!manifest.unreadSources.empty()) json["unreadSources"] = toJson(manifest.unreadSources);
  if (manifest.measured) json["measured"] = toJson(*manifest.measured);
  return json;
}

OrderedJson describeViews(const Framing& framing) {
  OrderedJson json = OrderedJson::array();
  for (int index = 0; const View& view : framing.views) {
    const glm::ivec2 cell = framing.tiling.layout.cellOf(index);
    const Rect rect = framing.tiling.rectOf(index++);
    json.push_back({{"column", cell.x},
                    {"row", cell.y},
                    {"rect", toJson(glm::ivec4(rect.origin, rect.size))},
                    {"azimuth", azimuthOf(view.direction)},
                    {"elevation", elevationOf(view.direction)},
                    {"direction", toJson(view.direction)},
                    {"right", toJson(view.right)},
                    {"up", toJson(view.up)},
                    {"center", toJson(view.center)},
                    {"size", toJson(view.size)}});
  }
  return json;
}

std::string describeFraming(const Framing& framing) {
  Manifest manifest;
  manifest.framing = framing;
  return describeSpace(manifest).dump() + describeViews(framing).dump();
}

std::string formatSealed(const OrderedJson& document) {
  const std::string text = formatJson(document);
  return sealed(std::string_view(text).substr(0, text.rfind("\n}")));
}

std::string formatManifest(const Manifest& manifest) {
  return formatSealed(describeBake(manifest));
}

bool isUneditedFromThisVersion(std::string_view text) {
  return text == sealed(text.substr(0, text.rfind(kChecksumKey)));
}

}  // namespace impostor
