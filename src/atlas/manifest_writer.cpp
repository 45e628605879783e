#include <fmt/core.h>

#include "atlas/manifest.h"
#include "base/json.h"

namespace impostor {
namespace {

template <glm::length_t Length, class Number>
OrderedJson list(glm::vec<Length, Number> vector) {
  OrderedJson items = OrderedJson::array();
  for (int axis = 0; axis < Length; ++axis) items.push_back(vector[axis] + 0);  // Adding 0 turns -0 into 0.
  return items;
}

OrderedJson columnByColumn(const glm::dmat4& matrix) {
  OrderedJson items = OrderedJson::array();
  for (int index = 0; index < 16; ++index) items.push_back(matrix[index / 4][index % 4] + 0);
  return items;
}

OrderedJson describeLayout(const Layout& layout) {
  OrderedJson json{{"type", kLayoutNames(layout.type)}, {"columns", layout.columns}, {"rows", layout.rows}};
  if (layout.type == LayoutType::Ring) {
    json.update(
        {{"count", layout.ring.count}, {"elevation", layout.ring.elevation}, {"top", layout.ring.top}});
  }
  return json;
}

OrderedJson describeMap(Map map, const MapFile& file, const Manifest& manifest) {
  OrderedJson json{{"file", file.name},
                   {"channels", map == Map::Depth ? "r" : "rgba"},
                   {"bits", map == Map::Depth ? 16 : 8},
                   {"colorSpace", map == Map::Diffuse ? "srgb" : "linear"}};
  const double radius = manifest.framing.frame.radius;
  if (map == Map::Normal) json["space"] = "world";
  if (map == Map::Depth) json["range"] = {-radius, radius};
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

OrderedJson describeSources(const std::vector<NamedFile>& sources) {
  OrderedJson json = OrderedJson::array();
  for (const NamedFile& source : sources) json.push_back({{"name", source.name}, {"hash", source.hash}});
  return json;
}

OrderedJson describeViews(const Framing& framing) {
  OrderedJson json = OrderedJson::array();
  for (int index = 0; const View& view : framing.views) {
    const glm::ivec2 cell = framing.tiling.layout.cellOf(index);
    const Rect rect = framing.tiling.rectOf(index++);
    json.push_back({{"column", cell.x},
                    {"row", cell.y},
                    {"rect", list(glm::ivec4(rect.origin, rect.size))},
                    {"azimuth", azimuthOf(view.direction)},
                    {"elevation", elevationOf(view.direction)},
                    {"direction", list(view.direction)},
                    {"right", list(view.right)},
                    {"up", list(view.up)},
                    {"center", list(view.center)},
                    {"size", list(view.size)}});
  }
  return json;
}

constexpr std::string_view kChecksumKey = ",\n  \"checksum\": ";

// Ends the document with a hash of the program's version and of all the text before.
std::string sealed(std::string_view members) {
  const std::string hash = contentHash(asBytes(fmt::format("{}{}", IMPOSTOR_VERSION, members)));
  return fmt::format("{}{}\"{}\"\n}}\n", members, kChecksumKey, hash);
}

std::string formatMembers(const Manifest& manifest) {
  const Framing& framing = manifest.framing;
  const Tiling& tiling = framing.tiling;
  const Bounds& bounds = manifest.bounds;
  OrderedJson json({{"format", kManifestFormat},
                    {"version", kManifestVersion},
                    {"generator", "impostor " IMPOSTOR_VERSION},
                    {"layout", describeLayout(tiling.layout)},
                    {"atlas",
                     {{"size", list(tiling.atlasSize())},
                      {"tile", list(tiling.tile)},
                      {"padding", tiling.padding},
                      {"fit", kFitNames(tiling.fit)}}},
                    {"bounds",
                     {{"min", list(bounds.min)},
                      {"max", list(bounds.max)},
                      {"center", list(bounds.sphere.center)},
                      {"radius", bounds.sphere.radius}}},
                    {"frame", {{"center", list(framing.frame.center)}, {"radius", framing.frame.radius}}},
                    {"pivot", list(framing.pivot)},
                    {"maps", describeMaps(manifest)},
                    {"sources", describeSources(manifest.sources)},
                    {"settings", OrderedJson::parse(manifest.settings)},
                    {"transform", columnByColumn(manifest.transform)}});
  if (const auto& chosen = manifest.optimization) {
    json["optimized"] = {{"grid", {tiling.layout.columns, tiling.layout.rows}},
                         {"tile", list(tiling.tile)},
                         {"fit", kFitNames(tiling.fit)},
                         {"samples", chosen->samples},
                         {"candidates", chosen->candidates},
                         {"tuningPsnr", chosen->tuningPsnr}};
  }
  if (const auto& fitted = manifest.fitted)
    json["fitted"] = {{"mode", kDrawModeNames(fitted->mode)}, {"screenSize", fitted->screenSize}};
  json["views"] = describeViews(framing);
  for (size_t view = 0; manifest.fitted && view < framing.views.size(); ++view)
    json["views"][view]["coverage"] = manifest.fitted->coverage[view];
  return formatJson(json);
}

}  // namespace

std::string formatManifest(const Manifest& manifest) {
  const std::string text = formatMembers(manifest);
  return sealed(std::string_view(text).substr(0, text.rfind("\n}")));
}

bool isUneditedFromThisVersion(std::string_view text) {
  return text == sealed(text.substr(0, text.rfind(kChecksumKey)));
}

}  // namespace impostor
