#include "options/settings.h"

#include "atlas/manifest.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"

namespace impostor {
namespace {

Layout parseLayout(const OptionValues& values) {
  const LayoutType type = values.choice("layout", kLayoutNames).value_or(LayoutType::HemiOct);
  if (type == LayoutType::Ring) {
    values.refuse({"grid"}, "--layout hemi-oct, oct or azel");
    const Ring usual;
    return ringLayout({values.integer("views", 1).value_or(usual.count),
                       values.number("elevation").value_or(usual.elevation), !values.flag("no-top")},
                      values.integer("columns", 1).value_or(0));
  }
  values.refuse({"views", "elevation", "no-top", "columns"}, "--layout ring");
  const int grid = values.integer("grid").value_or(type == LayoutType::AzEl ? 5 : 12);
  return {type, grid, grid};
}

glm::ivec2 parseTile(const OptionValues& values) {
  std::string text = lowerCase(values.text("tile").value_or("128"));
  std::ranges::replace(text, ',', 'x');  // From a list in a settings file.
  const std::vector<std::string_view> sides = split(text, 'x');
  const std::optional<int> width = parseNumber<int>(sides.front());
  const std::optional<int> height = parseNumber<int>(sides.back());
  if (sides.size() > 2 || !width || !height) throw values.invalid("tile", "a size such as 128 or 96x192");
  return {*width, *height};
}

Tiling parseTiling(const OptionValues& values) {
  const Tiling tiling{parseLayout(values), parseTile(values), values.integer("padding").value_or(2),
                      values.choice("fit", kFrameFitNames).value_or(FrameFit::Sphere)};
  // What the optimiser will choose stands at its smallest, so that only the user's part can be at fault.
  Tiling checked = tiling;
  if (values.flag("optimize") && !values.text("tile"))
    checked.tile = glm::ivec2(2 * std::min(tiling.padding, limit::kTileSide) + 2);
  if (values.flag("optimize") && !values.text("grid") && tiling.layout.type != LayoutType::Ring)
    checked.layout.columns = checked.layout.rows = 3;
  checkTiling(checked);
  return tiling;
}

Pivot parsePivot(const OptionValues& values) {
  const std::string text = values.text("pivot").value_or("base");
  if (const std::optional<PivotKind> kind = kPivotNames.find(text)) return {*kind};
  const std::vector<std::string_view> parts = split(text, ',');
  Pivot pivot{PivotKind::Point};
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<double> coordinate =
        parts.size() == 3 ? parseNumber<double>(trimmed(parts[axis])) : std::nullopt;
    if (!coordinate || std::abs(*coordinate) > 1e30)
      throw values.invalid("pivot", "base, center, origin or X,Y,Z");
    pivot.point[axis] = *coordinate;
  }
  return pivot;
}

int parseSamples(const OptionValues& values) {
  const std::optional<int> samples =
      parseNumber<int>(values.text("samples").value_or(values.flag("optimize") ? "64" : "16"));
  if (std::ranges::count(std::array{1, 4, 16, 64}, samples.value_or(0)) == 0)
    throw values.invalid("samples", "1, 4, 16 or 64");
  return samples.value_or(0);
}

OptionValues recordTiling(const Tiling& tiling) {
  OptionValues values;
  const Layout& layout = tiling.layout;
  values.set("layout", std::string(kLayoutNames(layout.type)));
  if (layout.type == LayoutType::Ring) {
    values.set("views", fmt::to_string(layout.ring.count));
    values.set("elevation", fmt::to_string(layout.ring.elevation));
    values.set("no-top", fmt::to_string(!layout.ring.top));
    values.set("columns", fmt::to_string(layout.columns));
  } else {
    values.set("grid", fmt::to_string(layout.columns));
  }
  values.set("tile", fmt::format("{}x{}", tiling.tile.x, tiling.tile.y));
  values.set("padding", fmt::to_string(tiling.padding));
  values.set("fit", std::string(kFrameFitNames(tiling.fit)));
  return values;
}

// A makefile may well pass the same flags to every season of a tree, so those that agree are welcome.
void takeFramingFrom(const Path& path, const OptionValues& values, BakeSettings& settings) {
  values.refuse({"pivot"}, "a frame of the model's own; --frame-from brings its pivot");
  const Bytes file = readFile(path);
  settings.files.push_back({path, contentHash(file)});
  const Framing framing = aboutFile(path, [&] { return parseManifest(asText(file)).framing; });
  const OptionValues theirs = recordTiling(framing.tiling);
  for (const std::string key :
       {"layout", "grid", "views", "elevation", "no-top", "columns", "tile", "padding", "fit"}) {
    const std::optional<std::string> ours = values.text(key);
    if (!ours) continue;
    OptionValues both = theirs;
    both.set(key, *ours);
    if ((key == "layout" && ours != theirs.text(key)) ||
        recordTiling(parseTiling(both)).all() != theirs.all()) {
      throw usageError(fmt::format("--{} disagrees with --frame-from, which sets it", key), "leave it out");
    }
  }
  settings.tiling = framing.tiling;
  settings.framing = framing;
}

}  // namespace

std::vector<std::string_view> namesOfMaps() {
  std::vector<std::string_view> names(kMapNames.words.begin(), kMapNames.words.end());
  std::erase(names, kMapNames(Map::Spread));
  return names;
}

MapChoice parseMaps(const OptionValues& values) {
  const std::string text = values.text("maps").value_or("auto");
  MapChoice choice;
  MapSet& maps = choice.listed;
  for (const std::string_view name : split(text, ',')) {
    if (trimmed(name) == "auto") {
      choice.addsNeeded = maps[Map::Diffuse] = maps[Map::Normal] = maps[Map::Depth] = true;
      continue;
    }
    const std::optional<Map> map = kMapNames.find(trimmed(name));
    if (!map || map == Map::Spread)
      throw values.invalid("maps", fmt::format("a list from auto,{}", fmt::join(namesOfMaps(), ",")));
    maps[*map] = true;
  }
  if (!maps[Map::Diffuse])
    throw values.invalid("maps", "a list that includes diffuse, which holds the coverage");
  maps[Map::Spread] = maps[Map::Normal];
  maps[Map::Orm] |= values.flag("ao");
  return choice;
}

void overrideSettings(OptionValues& values, const OptionValues& flags) {
  const auto drop = [&](std::initializer_list<const char*> keys) {
    for (const char* key : keys) values.unset(key);
  };
  const auto isRing = [](const OptionValues& some) { return some.text("layout") == "ring"; };
  if (flags.text("layout") && isRing(flags) != isRing(values))
    drop({"grid", "views", "elevation", "no-top", "columns"});
  if (flags.text("frame-from"))
    drop({"layout", "grid", "views", "elevation", "no-top", "columns", "tile", "padding", "fit", "pivot",
          "max-texels", "max-size", "pot"});
  if (flags.text("optimize") == "false") {
    drop({"max-texels", "max-size", "pot", "no-fit-texels"});
    const auto isGiven = [&](const char* key) { return values.text(key) || flags.text(key); };
    if (std::ranges::none_of(std::array{"min-psnr", "min-iou", "min-screen-psnr", "min-worst-psnr"}, isGiven))
      drop({"mode", "screen-size", "elevations"});
  }
  values.overrideWith(flags);
}

BakeSettings parseSettings(const OptionValues& values) {
  BakeSettings settings;
  settings.import = parseImportOptions(values);
  settings.samples = parseSamples(values);
  settings.maps = parseMaps(values);
  settings.computesOcclusion = values.flag("ao");
  settings.maps.chooseTextures(settings.import);
  settings.optimize = parseOptimizeSettings(values);
  settings.quality = parseQualitySettings(values, usualMode(settings.maps.listed[Map::Depth]),
                                          settings.maps.listed[Map::Depth]);
  if (!settings.optimize && !settings.quality.gates.any())
    values.refuse({"mode", "screen-size", "elevations"}, "--optimize or a gate, such as --min-screen-psnr");
  settings.renderer = values.choice("renderer", kRendererNames).value_or(RendererKind::Cpu);
  settings.strict = values.flag("strict");
  if (const std::optional<std::string> path = values.text("frame-from")) {
    takeFramingFrom(*path, values, settings);
  } else {
    settings.tiling = parseTiling(values);
    settings.pivot = parsePivot(values);
  }
  return settings;
}

OptionValues recordSettings(const BakeSettings& settings, const Path& model,
                            const std::string& manifestName) {
  OptionValues values = recordTiling(settings.tiling);
  const glm::dvec3 point = settings.pivot.point;
  if (settings.framing) {
    values.set("frame-from", manifestName);
  } else if (settings.pivot.kind == PivotKind::Point) {
    values.set("pivot", fmt::format("{},{},{}", point.x, point.y, point.z));
  } else {
    values.set("pivot", std::string(kPivotNames(settings.pivot.kind)));
  }
  std::vector<std::string_view> maps;
  for (const Map map : kAllMaps) {
    if (settings.maps.listed[map] && map != Map::Spread) maps.push_back(kMapNames(map));
  }
  if (settings.maps.addsNeeded) maps.emplace_back("auto");
  values.set("maps", fmt::format("{}", fmt::join(maps, ",")));
  if (settings.computesOcclusion) values.set("ao", "true");
  values.set("samples", fmt::to_string(settings.samples));
  values.set("renderer", std::string(kRendererNames(settings.renderer)));
  if (settings.strict) values.set("strict", "true");
  recordQualitySettings(settings.quality, settings.optimize, values);
  recordImportOptions(settings.import, model, values);
  return values;
}

std::string remedyForGates(const BakeSettings& settings) {
  if (settings.framing) return "give the shared frame more views or texels, or lower the gate";
  return settings.optimize ? "raise --max-texels, or lower the gate"
                           : "use more views or texels, or --optimize";
}

Path manifestPathFor(const std::string& output) {
  const Path name = Path(output).filename();
  if (name.empty() || name == "." || name == "..") {
    throw usageError(fmt::format("the output {} names no file", inQuotes(output)),
                     "name the manifest, as in out/tree.json");
  }
  if (!isUtf8(textOf(name)))
    throw usageError("the output's name is not UTF-8, so the manifest cannot hold it", "rename it");
  return output.ends_with(".json") ? output : output + ".json";
}

void enforceStrict(bool strict, const Warnings& warnings) {
  const auto first =
      std::ranges::find_if(warnings, [](const Diagnostic& each) { return !each.code.isNote(); });
  if (!strict || first == warnings.end()) return;
  throw Error(code::kStrict, "there are warnings, and --strict makes them fail",
              "fix what they name, or leave out --strict", first->file);
}

}  // namespace impostor
