#include <fmt/format.h>

#include "atlas/manifest.h"
#include "atlas/manifest_field.h"
#include "base/error.h"
#include "base/json.h"

namespace impostor {
namespace {

Tiling readTiling(const Field& layout, const Field& atlas) {
  Tiling tiling{{layout["type"].oneOf(kLayoutNames), layout["columns"].integer(), layout["rows"].integer()},
                atlas["tile"].vector<2>(&Field::integer),
                atlas["padding"].integer(),
                atlas["fit"].oneOf(kFrameFitNames)};
  if (tiling.layout.type == LayoutType::Ring) {
    tiling.layout.ring = {layout["count"].integer(), layout["elevation"].number(), layout["top"].boolean()};
  }
  try {
    checkTiling(tiling);
  } catch (const Error& error) {
    throw Error(code::kBadManifest, error.diagnostic.cause, kManifestRemedy);
  }
  atlas["size"].expect(atlas["size"].vector<2>(&Field::integer) == tiling.atlasSize(),
                       "columns and rows of tiles");
  return tiling;
}

Sphere readSphere(const Field& sphere) {
  return {sphere["center"].vector<3>(), sphere["radius"].positive()};
}

// The axes follow from the layout. They are worked out again, since a manifest may have rounded them.
View readView(const Field& field, const Tiling& tiling, int index) {
  const View view = viewAlong(viewDirection(tiling.layout, index), field["center"].vector<3>(),
                              field["size"].vector<2>(&Field::positive));
  for (const auto& [key, axis] :
       {std::pair{"direction", view.direction}, {"right", view.right}, {"up", view.up}}) {
    field[key].expect(glm::distance(field[key].vector<3>(), axis) < 0.01,
                      "what the layout gives for this view");
  }
  return view;
}

// Shaders work in frame radii, in single precision. The widest padding makes a view 8192 radii wide.
void checkNearFrame(const View& view, const Sphere& frame, const Field& field) {
  constexpr double kMostRadii = 1e5;
  const glm::dvec2 size = view.size / frame.radius;
  field["center"].expect(glm::distance(view.center, frame.center) < kMostRadii * frame.radius,
                         "near the frame");
  field["size"].expect(std::min(size.x, size.y) > 1 / kMostRadii && std::max(size.x, size.y) < kMostRadii,
                       "in proportion to frame.radius");
}

TexelFit readTexelFit(const Field& root) {
  TexelFit fitting{root["fitted"]["mode"].oneOf(kDrawModeNames), root["fitted"]["screenSize"].integer(), {}};
  root["fitted"]["screenSize"].expect(fitting.screenSize > 0, "above 0");
  for (const Field& view : root["views"].items()) {
    const double coverage = fitting.coverage.emplace_back(view["coverage"].number());
    view["coverage"].expect(coverage >= 0 && coverage <= 1, "from 0 to 1");
  }
  return fitting;
}

double readShare(const Field& field) {
  field.expect(field.number() >= 0 && field.number() <= 1, "from 0 to 1");
  return field.number();
}

UniformFinish readFinish(const Field& field) {
  const glm::dvec3 emission = field["emission"].vector<3>();
  field["emission"].expect(glm::clamp(emission, 0.0, 1e31) == emission, "three numbers from 0 to 1e31");
  return {readShare(field["roughness"]), readShare(field["metalness"]), emission, field["unlit"].boolean()};
}

Plant readPlant(const Field& field) {
  const glm::dvec4 rule = field["foliage"].vector<4>();
  field["foliage"].expect(glm::clamp(rule, -1e6, 1e6) == rule, "four numbers within a million");
  return {readShare(field["stiffness"]), glm::dvec3(rule), rule.w, readShare(field["levelness"])};
}

Brightness readBrightness(const Field& field) {
  const auto luminanceAt = [&](const char* key) {
    const glm::dvec3 luminance = field[key].vector<3>();
    field[key].expect(luminance == glm::clamp(luminance, kLeastAlbedo / 10, 100.0),
                      "three luminances above 0");
    return luminance;
  };
  const double albedo = field["albedo"].number();
  field["albedo"].expect(albedo >= kLeastAlbedo && albedo <= 100, "a luminance above 0");
  return {albedo, luminanceAt("lit"),
          field.has("below") ? std::optional(luminanceAt("below")) : std::nullopt};
}

Score readScore(const Field& measured) {
  Score score = readScreenScore(measured["screen"]);
  measured["bytes"].expect(measured["bytes"].positive() < 1e15, "a size in bytes");
  score.screenSize = measured["screenSize"].integer();
  score.bytes = static_cast<size_t>(measured["bytes"].number());
  score.switchPixels = measured["switchPixels"].integer();
  score.mode = measured["mode"].oneOf(kDrawModeNames);
  return score;
}

MapFile readMapFile(const Field& map) {
  return {"", map.textOf("hash"), map.textOf("fileHash")};
}

}  // namespace

Score readScreenScore(const Field& screen) {
  return {screen["psnr"].number(), screen["worst"]["psnr"].number(), screen["area"].number(),
          screen["light"].number()};
}

std::vector<NamedFile> readFiles(const Field& holder, const std::string& key) {
  std::vector<NamedFile> files;
  for (const Field& entry : holder.itemsOf(key)) {
    NamedFile& file = files.emplace_back(NamedFile{entry["name"].text(), entry.textOf("hash")});
    if (entry.has("nameBytes")) file.name.clear();
    for (const Field& byte : entry.itemsOf("nameBytes")) file.name += static_cast<char>(byte.integer());
  }
  return files;
}

Stamp readStamp(const Field& holder, const std::string& key) {
  if (!holder.has(key)) return {};
  Stamp stamp{holder[key]["recipe"].text()};
  for (const Field& model : holder[key]["models"].items()) {
    FilesAsRead& files = stamp.models.emplace_back();
    for (const auto& entry : model.json().items()) files[entry.key()] = model[entry.key()].text();
  }
  return stamp;
}

void readViews(const Field& root, Framing& framing) {
  const std::vector<Field> views = root["views"].items();
  const int count = framing.tiling.layout.viewCount();
  root["views"].expect(std::ssize(views) == count, fmt::format("a list of {} views", count));
  for (int index = 0; index < count; ++index)
    checkNearFrame(framing.views.emplace_back(readView(views[index], framing.tiling, index)), framing.frame,
                   views[index]);
}

Manifest parseManifest(std::string_view text) {
  const Json json = parseAndMigrate(text);
  const Field root(json, "");
  if (!root.has("format") || json["format"] != kManifestFormat) {
    throw Error(code::kBadManifest,
                root.has("export") ? "is the manifest of an export or a pack" : "is not an impostor manifest",
                "name the .json file that `impostor bake` wrote");
  }
  return readBake(root);
}

Manifest readBake(const Field& root) {
  Manifest manifest = readManifest(root);
  readViews(root, manifest.framing);
  for (const Map map : kAllMaps) {
    if (auto& file = manifest.maps[map])
      file->name = root["maps"][std::string(kMapNames(map))]["file"].text();
  }
  if (root.has("fitted")) manifest.fitted = readTexelFit(root);
  if (root.has("brightness")) manifest.brightness = readBrightness(root["brightness"]);
  manifest.stamp = readStamp(root);
  if (root.has("frameStamp")) manifest.frameStamp = readStamp(root, "frameStamp");
  return manifest;
}

Manifest readManifest(const Field& root) {
  Manifest manifest;
  manifest.framing = {
      readTiling(root["layout"], root["atlas"]), readSphere(root["frame"]), root["pivot"].vector<3>(), {}};
  const Field bounds = root["bounds"];
  manifest.bounds = {bounds["min"].vector<3>(), bounds["max"].vector<3>(), readSphere(bounds)};
  for (const Map map : kAllMaps) {
    const std::string name(kMapNames(map));
    if (map == Map::Diffuse || root["maps"].has(name)) manifest.maps[map] = readMapFile(root["maps"][name]);
  }
  if (manifest.maps[Map::Depth] && root["maps"]["depth"].has("range")) {
    const Field range = root["maps"]["depth"]["range"];
    range.expect(glm::distance(range.vector<2>() / manifest.framing.frame.radius, glm::dvec2(-1, 1)) < 0.01,
                 "minus and plus frame.radius");
  }
  if (manifest.maps[Map::Emissive])
    manifest.emissiveStrength = root["maps"]["emissive"]["strength"].positive();
  manifest.sources = readFiles(root, "sources");
  manifest.unreadSources = readFiles(root, "unreadSources");
  if (root.has("finish")) manifest.finish = readFinish(root["finish"]);
  if (root.has("plant")) manifest.plant = readPlant(root["plant"]);
  if (root.has("measured")) manifest.measured = readScore(root["measured"]);
  for (const Field& warning : root.itemsOf("warnings"))
    manifest.warnings.push_back(
        {warning["code"].text(), warning["message"].text(), warning["remedy"].text()});
  if (root.has("transform")) {
    const std::vector<Field> items = root["transform"].items();
    root["transform"].expect(items.size() == 16, "a list of 16 numbers");
    for (int index = 0; index < 16; ++index) manifest.transform[index / 4][index % 4] = items[index].number();
  }
  if (root.has("settings")) {
    root["settings"].expect(root["settings"].json().is_object(), "an object");
    manifest.settings = root["settings"].json().dump();
  }
  return manifest;
}

}  // namespace impostor
