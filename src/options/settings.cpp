#include "options/settings.h"

#include "base/json.h"
#include "base/limits.h"
#include "options/settings_json.h"

namespace impostor {
namespace {

glm::ivec2 parseTile(std::string text) {
  std::ranges::replace(text = lowerCase(text), ',', 'x');  // From a list in a settings file.
  const std::vector<std::string_view> sides = split(text, 'x');
  const std::optional<int> width = parseNumber<int>(sides.front());
  const std::optional<int> height = parseNumber<int>(sides.back());
  if (sides.size() > 2 || !width || !height) throw expected("a size such as 128 or 96x192");
  return {*width, *height};
}

Pivot parsePivot(const std::string& text) {
  if (const std::optional<PivotKind> kind = kPivotNames.find(text)) return {*kind};
  const std::vector<std::string_view> parts = split(text, ',');
  Pivot pivot{PivotKind::Point};
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<double> coordinate =
        parts.size() == 3 ? parseNumber<double>(trimmed(parts[axis])) : std::nullopt;
    if (!coordinate || std::abs(*coordinate) > kNoBound) throw expected("base, center, origin or X,Y,Z");
    pivot.point[axis] = *coordinate;
  }
  return pivot;
}

std::string spellPivot(const Pivot& pivot) {
  if (pivot.kind != PivotKind::Point) return std::string(kPivotNames(pivot.kind));
  return fmt::format("{},{},{}", pivot.point.x, pivot.point.y, pivot.point.z);
}

int parseSamples(const std::string& text) {
  const int samples = parseNumber<int>(text).value_or(0);
  if (std::ranges::count(std::array{1, 4, 16, 64}, samples) == 0) throw expected("1, 4, 16 or 64");
  return samples;
}

// The spread comes with the normals, so users never name it.
std::string spellMaps(const MapChoice& choice) {
  std::vector<std::string_view> names;
  for (const Map map : kAllMaps) {
    if (choice.listed[map] && map != Map::Spread) names.push_back(kMapNames(map));
  }
  if (choice.addsNeeded) names.emplace_back("auto");
  return fmt::format("{}", fmt::join(names, ","));
}

std::string everyMap() {
  MapChoice all;
  all.listed.items.fill(true);
  return spellMaps(all);
}

MapChoice parseMaps(const std::string& text) {
  std::vector<std::string_view> names = split(text, ',');
  std::ranges::transform(names, names.begin(), trimmed);
  MapChoice choice = std::erase(names, "auto") > 0 ? MapChoice::automatic() : MapChoice();
  for (const std::string_view name : names) {
    const std::optional<Map> map = kMapNames.find(name);
    if (!map || map == Map::Spread) throw expected("a list from auto," + everyMap());
    choice.listed[*map] = true;
  }
  if (!choice.listed[Map::Diffuse]) throw expected("a list that includes diffuse, which holds the coverage");
  choice.listed[Map::Spread] = choice.listed[Map::Normal];
  return choice;
}

OptionGroup tilingOptions(Tiling& tiling) {
  Layout& layout = tiling.layout;
  const Condition forRing{[&] { return layout.type == LayoutType::Ring; }, "--layout ring"};
  const Condition forGrid{[&] { return layout.type != LayoutType::Ring; }, "--layout hemi-oct, oct or azel"};
  const auto spellTile = [](glm::ivec2 tile) { return fmt::format("{}x{}", tile.x, tile.y); };
  return {"Views",
          {{"layout", oneOf(layout.type, kLayoutNames), "Where the views are taken from"},
           {"grid", integer(layout.columns, "N", 0), "Views per side; odd for azel", forGrid, "12; azel: 5"},
           {"views", integer(layout.ring.count, "K", 1), "Ring: views round the model", forRing},
           {"elevation", number(layout.ring.elevation, "DEG"), "Ring: their elevation", forRing},
           {"no-top", flag(layout.ring.top, false), "Ring: leave out the view from above", forRing},
           {"columns", integer(layout.columns, "C", 1), "Ring: columns of the atlas", forRing,
            "as square as can be"},
           {"tile",
            bindMember(tiling.tile, {ValueType::Text, "PX"}, parseTile, spellTile),
            "Tile size, or WxH, padding included",
            {},
            "128"},
           {"padding", integer(tiling.padding, "PX", 0), "Border of each tile that the model never covers"},
           {"fit", oneOf(tiling.fit, kFrameFitNames), "One frame for all views, or each view's tightest"}}};
}

void settleTiling(BakeSettings& settings, const OptionValues& given) {
  Layout& layout = settings.tiling.layout;
  if (layout.type == LayoutType::AzEl && !given.contains("grid")) layout.columns = 5;
  layout.rows = layout.columns;
  if (layout.type == LayoutType::Ring)
    layout = ringLayout(layout.ring, given.contains("columns") ? layout.columns : 0);
  // What the optimiser will choose stands at its smallest, so that only the user's part can be at fault.
  Tiling checked = settings.tiling;
  if (settings.optimizes && !given.contains("tile"))
    checked.tile = glm::ivec2(2 * std::min(checked.padding, limit::kTileSide) + 2);
  if (settings.optimizes && !given.contains("grid") && layout.type != LayoutType::Ring)
    checked.layout = {layout.type, 3, 3};
  checkTiling(checked);
}

// A makefile may well pass the same flags to every season of a tree, so those that agree are welcome.
void takeFramingFrom(const Path& manifest, const OptionValues& given, BakeSettings& settings) {
  const Bytes file = readFile(manifest);
  settings.files.push_back({manifest, contentHash(file)});
  settings.tiling =
      settings.framing.emplace(aboutFile(manifest, [&] { return parseManifest(asText(file)).framing; }))
          .tiling;
  Tiling ours = settings.tiling;
  const OptionGroups rows{tilingOptions(ours)};
  assignOptions(rows, given);
  for (const Option& option : rows[0].options) {
    if (given.contains(option.key) && option.applies() && option.value.spell() != option.value.initial)
      throw usageError(fmt::format("--{} disagrees with --frame-from, which sets it", option.key),
                       "leave it out");
  }
}

// Up to as many texels as its size on screen can use.
void settleForBudget(BakeSettings& settings, const OptionValues& given) {
  // Our shaders clamp each tap to its tile, so a second texel of padding would be wasted.
  if (!given.contains("padding")) settings.tiling.padding = 1;
  if (given.contains("max-texels")) return;
  const Budget usual;
  const int usualSize = QualitySettings().screenSize;
  const bool isPinned = given.contains("tile") || given.contains("grid");
  const int size = isPinned ? std::max(settings.quality.screenSize, usualSize) : settings.quality.screenSize;
  const int texelsPerPixel = usual.texels / (usualSize * usualSize);
  settings.optimize.budget.texels = std::min(texelsPerPixel * size * size, usual.side * usual.side);
}

}  // namespace

OptionGroups settingsOptions(BakeSettings& settings, SettingsUse use) {
  Budget& budget = settings.optimize.budget;
  const Condition ownFrame{[&] { return !settings.frameFrom; },
                           "a frame of the model's own; --frame-from brings its pivot"};
  const Condition optimized{[&] { return settings.optimizes; }, "--optimize"};
  const Condition searched{[&] { return settings.optimizes && !settings.frameFrom; },
                           "--optimize, and a frame that the optimiser may choose"};
  const Condition measured{[&settings, use] {
                             return use != SettingsUse::Bake || settings.optimizes ||
                                    settings.quality.gates.any();
                           },
                           "--optimize or a gate, such as --min-screen-psnr"};
  return {
      tilingOptions(settings.tiling),
      {"Atlas",
       {{"samples",
         bindMember(settings.samples, {ValueType::Integer, "1|4|16|64"}, parseSamples,
                    [](int count) { return fmt::to_string(count); }),
         "Samples per texel",
         {},
         "16; --optimize: 64"},
        {"frame-from", path(settings.frameFrom, "MANIFEST"), "Reuse another bake's layout, frames and pivot"},
        {"pivot",
         bindMember(settings.pivot, {ValueType::Text, "base|center|origin|X,Y,Z"}, parsePivot, spellPivot),
         "Where the impostor meets the ground", ownFrame},
        {"maps",
         bindMember(settings.maps, {ValueType::Text, "LIST"}, parseMaps, spellMaps),
         fmt::format("Which of {} to write; auto is the first three and what else the model needs",
                     everyMap()),
         {},
         "auto"},
        {"ao", flag(settings.computesOcclusion), "Compute ambient occlusion from the geometry, into orm"},
        {"stiffness",
         number(settings.stiffness, "SHARE", 0, 1),
         "How well it stands up to wind, from 0 to 1, which stands still",
         {},
         "0.5 for a plant, else 1"},
        {"renderer", oneOf(settings.renderer, kRendererNames), "What finds the visible triangles"}}},
      {"Quality",
       {{"optimize", flag(settings.optimizes),
         "Choose grid, tile, fit and texels by error on screen; with a PSNR gate, the smallest atlas"},
        {"max-texels", integer(budget.texels, "N", 1), "The optimiser's budget for each map", searched},
        {"max-size", integer(budget.side, "PX", 1, limit::kAtlasSide),
         "The longest side that the optimiser may choose", searched},
        {"pot", flag(budget.powerOfTwo), "The optimiser keeps both sides powers of two", searched},
        {"quick", flag(settings.optimize.isQuick),
         "The optimiser predicts the best tiling from a few drafts, and fits the texels briefly", optimized,
         "off; on within a budget, unless a job has optimize"},
        {"no-fit-texels", flag(settings.optimize.fitsTexels, false),
         "The optimiser leaves the texels plain averages", optimized}}},
      measuringOptions(settings.quality, measured),
      modelOptions(settings.import, settings.strict)};
}

const OptionGroups& settingsKeys() {
  static const OptionGroups keys = [] {
    BakeSettings settings;
    return unbound(settingsOptions(settings));
  }();
  return keys;
}

OptionValues overridden(OptionValues values, const OptionValues& flags) {
  BakeSettings settings;
  if (flags.contains("frame-from")) {
    for (const Option& option : tilingOptions(settings.tiling).options) values.erase(option.key);
  }
  const OptionGroups rows = settingsOptions(settings);
  assignOptions(rows, values);
  const OptionValues usedBefore = spellOptions(rows);
  assignOptions(rows, flags);
  std::erase_if(values, [&](const auto& entry) {
    return usedBefore.contains(entry.first) && !findOption(rows, entry.first)->applies();
  });
  for (const auto& [key, texts] : flags) values[key] = texts;
  return values;
}

BakeSettings parseSettings(const OptionValues& values, SettingsUse use) {
  BakeSettings settings;
  OptionValues given = values;
  if (use == SettingsUse::JobWithinBudget) {
    if (given["optimize"] != std::vector<std::string>{"true"})
      given.try_emplace("quick", std::vector<std::string>{"true"});
    given["optimize"] = {"true"};
  }
  if (given.contains("frame-from")) takeFramingFrom(given["frame-from"][0], given, settings);
  applyOptions(settingsOptions(settings, use), given);
  if (use == SettingsUse::JobWithinBudget && !settings.framing) settleForBudget(settings, given);
  if (!settings.framing) settleTiling(settings, given);
  if (settings.optimizes)
    settings.optimize.pins = {given.contains("grid"), given.contains("tile"), given.contains("fit")};
  if (settings.optimizes && !given.contains("samples")) settings.samples = 64;
  settings.maps.listed[Map::Orm] |= settings.computesOcclusion;
  settings.maps.chooseTextures(settings.import);
  const bool hasDepth = settings.maps.listed[Map::Depth];
  settleMode(settings.quality, given, usualMode(hasDepth), hasDepth);
  return settings;
}

std::string recordSettings(BakeSettings settings, const Path& model, const std::string& manifestName) {
  settings.frameFrom = settings.framing ? std::optional<Path>(manifestName) : std::nullopt;
  OptionGroups rows = settingsOptions(settings);
  rows.pop_back();
  OptionValues values = spellOptions(rows);
  values.merge(recordImportOptions(settings.import, model));
  values["strict"] = {fmt::to_string(settings.strict)};
  // So that a record, used as a job's settings, leaves the list's defaults for these in force.
  for (const char* key : {"ao", "optimize", "quick", "strict"}) {
    if (values.contains(key) && values[key][0] == "false") values.erase(key);
  }
  values.try_emplace("all-nodes",
                     std::vector<std::string>{"false"});  // Its absence means true; see atlas/migrate.cpp.
  const Pins& pins = settings.optimize.pins;
  for (const auto& [key, isPinned] : {std::pair{"grid", pins.grid}, {"tile", pins.tile}, {"fit", pins.fit}}) {
    if (settings.optimizes && !settings.framing && !isPinned) values.erase(key);
  }
  return formatSettings(values);
}

BakeSettings settingsOfModelIn(const Manifest& manifest, const Path& manifestPath) {
  return aboutFile(manifestPath, [&] {
    Json recorded = Json::object();
    for (const Json all = Json::parse(manifest.settings); const auto& [key, value] : all.items()) {
      if (key == "maps" || findOption({settingsKeys().back()}, key) != nullptr) recorded[key] = value;
    }
    OptionValues values;
    readOptions(recorded, settingsKeys(), {}, "settings.", values);
    return parseSettings(values);
  });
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
