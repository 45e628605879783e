#include "options/import_options.h"

#include "base/text.h"

namespace impostor {
namespace {

constexpr Names<NodeSpace, 3> kNodeSpaces{{"scene", "own", "upright"}};
constexpr Names<bool, 2> kUpAxes{{"y", "z"}};
constexpr Names<VertexColorUse, 3> kVertexColorUses{{"auto", "multiply", "ignore"}};
constexpr Names<bool, 2> kGreenDirections{{"up", "down"}};
constexpr Names<AlphaMode, 3> kAlphaWords{{"opaque", "mask", "blend"}};
constexpr std::array kMaterialKeys{"alpha",      "cutoff",  "double-sided", "tint",    "translucency",
                                   "base-color", "opacity", "normal",       "normal-y"};

// The first `mark` that a key and its = follow, since names and paths may hold colons and commas too.
size_t findKeyAfter(char mark, std::string_view text) {
  size_t at = text.find(mark);
  const auto isKey = [](std::string_view word) {
    return !word.empty() && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz-_ ") == std::string_view::npos;
  };
  while (at != std::string_view::npos && !(text.find('=', at) != std::string_view::npos &&
                                           isKey(text.substr(at + 1, text.find('=', at) - at - 1))))
    at = text.find(mark, at + 1);
  return at;
}

std::string fileFrom(const Path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with(kModelFolder) || name.starts_with('/') || Path(name).is_absolute()) return name;
  return os::kindOf(folder / name) != os::Kind::Missing ? textOf(folder / name)
                                                        : std::string(kModelFolder) + name;
}

std::optional<glm::u8vec3> parseTint(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  uint32_t bits = 0;
  if (text.size() != 6 || std::from_chars(text.data(), text.data() + 6, bits, 16).ptr != text.data() + 6)
    return std::nullopt;
  return glm::u8vec3(bits >> 16, bits >> 8, bits);
}

// Returns what the value should have been, if it is not.
const char* setMaterialKey(const std::string& key, const std::string& value, const Path& folder,
                           MaterialChoice& choice) {
  if (key == "alpha")
    return (choice.alpha = kAlphaWords.find(lowerCase(value))) ? nullptr : "opaque, mask or blend";
  if (key == "tint") return (choice.tint = parseTint(value)) ? nullptr : "six hex digits, such as ffffff";
  if (key == "double-sided") {
    choice.doubleSided = value == "true" || value == "1" || value == "yes";
    return *choice.doubleSided || value == "false" || value == "0" || value == "no" ? nullptr
                                                                                    : "true or false";
  }
  if (key == "normal-y")
    return (choice.isGreenDown = kGreenDirections.find(lowerCase(value))) ? nullptr : "up or down";
  const auto setShare = [&](std::optional<float>& share) {
    share = parseNumber<float>(value);
    return share && *share >= 0 && *share <= 1 ? nullptr : "a number from 0 to 1";
  };
  const auto setFile = [&](std::optional<std::string>& file) {
    file = fileFrom(folder, value);
    return value.empty() ? "an image file" : nullptr;
  };
  if (key == "cutoff") return setShare(choice.cutoff);
  if (key == "translucency") return setShare(choice.translucency);
  if (key == "opacity")
    return parseNumber<double>(value) ? setShare(choice.opacity) : setFile(choice.opacityImage);
  return setFile(key == "base-color" ? choice.baseColor : choice.normal);
}

MaterialChoice parseMaterialChoice(const std::string& text, const Path& folder) {
  const auto refusal = [&](Remedy remedy) {
    return usageError("--material cannot be " + inQuotes(text), std::move(remedy));
  };
  size_t mark = findKeyAfter(':', text);
  if (mark == std::string::npos || mark == 0)
    throw refusal("give GLOB:KEY=VALUE, such as leaves:alpha=mask,cutoff=0.4");
  MaterialChoice choice;
  choice.glob = text.substr(0, mark);
  for (std::string_view rest = text; mark != std::string::npos;) {
    rest.remove_prefix(mark + 1);
    mark = findKeyAfter(',', rest);
    const std::string_view pair = rest.substr(0, mark);
    const std::string key(trimmed(pair.substr(0, pair.find('='))));
    if (std::ranges::count(kMaterialKeys, key) == 0)
      throw refusal(suggestNearest(key, {kMaterialKeys.begin(), kMaterialKeys.end()}));
    if (const char* expected =
            setMaterialKey(key, std::string(pair.substr(pair.find('=') + 1)), folder, choice))
      throw refusal(fmt::format("give {} {}", key, expected));
  }
  if (choice.cutoff && choice.alpha.value_or(AlphaMode::Mask) != AlphaMode::Mask)
    throw refusal("leave out the cutoff, which applies only to alpha=mask");
  if (choice.opacity.value_or(1) < 1 &&
      (choice.cutoff || choice.alpha.value_or(AlphaMode::Blend) != AlphaMode::Blend))
    throw refusal("leave out alpha and cutoff, since an opacity below 1 means alpha=blend");
  return choice;
}

template <class Spell>
std::string formatMaterialChoice(const MaterialChoice& choice, Spell spellFile) {
  std::vector<std::string> pairs;
  if (choice.alpha) pairs.push_back(fmt::format("alpha={}", kAlphaWords(*choice.alpha)));
  if (choice.cutoff) pairs.push_back(fmt::format("cutoff={}", *choice.cutoff));
  if (choice.doubleSided) pairs.push_back(fmt::format("double-sided={}", *choice.doubleSided));
  if (choice.tint)
    pairs.push_back(fmt::format("tint={:02x}{:02x}{:02x}", choice.tint->r, choice.tint->g, choice.tint->b));
  if (choice.translucency) pairs.push_back(fmt::format("translucency={}", *choice.translucency));
  if (choice.opacity) pairs.push_back(fmt::format("opacity={}", *choice.opacity));
  if (choice.isGreenDown) pairs.push_back(fmt::format("normal-y={}", kGreenDirections(*choice.isGreenDown)));
  for (const auto& [key, file] : {std::pair{"base-color", choice.baseColor},
                                  {"opacity", choice.opacityImage},
                                  {"normal", choice.normal}}) {
    if (file) pairs.push_back(fmt::format("{}={}", key, spellFile(*file)));
  }
  return fmt::format("{}:{}", choice.glob, fmt::join(pairs, ","));
}

}  // namespace

std::string materialFrom(const Path& folder, const std::string& text) {
  return formatMaterialChoice(parseMaterialChoice(text, folder),
                              [](const std::string& file) { return file; });
}

ImportOptions parseImportOptions(const OptionValues& values) {
  ImportOptions options;
  options.scene = values.text("scene");
  options.node = values.text("node");
  options.variant = values.text("variant");
  options.animation = values.text("animation");
  if (!options.node) values.refuse({"node-space"}, "--node");
  if (!options.animation) values.refuse({"time"}, "--animation");
  options.time = values.number("time", 0).value_or(0);
  options.include = values.list("include");
  options.exclude = values.list("exclude");
  options.keepsAllNodes = values.flag("all-nodes");
  options.nodeSpace = values.choice("node-space", kNodeSpaces).value_or(NodeSpace::Scene);
  options.zUp = values.choice("up", kUpAxes).value_or(false);
  options.scale = values.number("scale", 1e-12, 1e12).value_or(1);
  options.alphaCutoff = values.number("alpha-cutoff", 0, 1);
  options.doubleSided = values.flag("double-sided");
  options.keepBackNormals = values.flag("keep-back-normals");
  options.vertexColors = values.choice("vertex-colors", kVertexColorUses).value_or(VertexColorUse::Auto);
  for (const std::string& text : values.list("material"))
    options.materials.push_back(parseMaterialChoice(text, {}));
  for (const std::string& folder : values.list("texture-path"))
    options.texturePaths.push_back(fileFrom({}, folder));
  options.root = values.text("root");
  return options;
}

void recordImportOptions(const ImportOptions& options, const Path& model, OptionValues& values) {
  const auto fromModel = [&](const std::string& spelled) {
    if (spelled.starts_with(kModelFolder)) return spelled;
    return std::string(kModelFolder) +
           relativeText(os::canonical(spelled), os::canonical(model.parent_path()));
  };
  for (const auto& [key, choice] : {std::pair{"scene", options.scene},
                                    {"node", options.node},
                                    {"variant", options.variant},
                                    {"animation", options.animation}}) {
    if (choice) values.set(key, *choice);
  }
  values.setList("include", options.include);
  values.setList("exclude", options.exclude);
  values.set(
      "all-nodes",
      fmt::to_string(options.keepsAllNodes));  // A manifest without it is from before any were left out.
  if (options.node) values.set("node-space", std::string(kNodeSpaces(options.nodeSpace)));
  if (options.animation) values.set("time", fmt::to_string(options.time));
  if (options.zUp) values.set("up", "z");
  if (options.scale != 1) values.set("scale", fmt::to_string(options.scale));
  if (options.alphaCutoff) values.set("alpha-cutoff", fmt::to_string(*options.alphaCutoff));
  if (options.doubleSided) values.set("double-sided", "true");
  if (options.keepBackNormals) values.set("keep-back-normals", "true");
  if (options.vertexColors != VertexColorUse::Auto)
    values.set("vertex-colors", std::string(kVertexColorUses(options.vertexColors)));
  std::vector<std::string> materials(options.materials.size());
  std::ranges::transform(options.materials, materials.begin(), [&](const MaterialChoice& choice) {
    return formatMaterialChoice(choice, fromModel);
  });
  values.setList("material", materials);
  std::vector<std::string> folders(options.texturePaths.size());
  std::ranges::transform(options.texturePaths, folders.begin(), fromModel);
  values.setList("texture-path", folders);
}

}  // namespace impostor
