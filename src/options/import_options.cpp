#include "options/import_options.h"

#include "base/text.h"

namespace impostor {
namespace {

constexpr Names<NodeSpace, 3> kNodeSpaces{{"scene", "own", "upright"}};
constexpr Names<bool, 2> kUpAxes{{"y", "z"}};
constexpr Names<VertexColorUse, 3> kVertexColorUses{{"auto", "multiply", "ignore"}};
constexpr Names<bool, 2> kGreenDirections{{"up", "down"}};
constexpr Names<AlphaMode, 3> kAlphaWords{{"opaque", "mask", "blend"}};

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

glm::u8vec3 parseTint(std::string_view text) {
  if (const std::optional<glm::u8vec3> color = parseHexColor(text)) return *color;
  throw expected("six hex digits, such as ffffff");
}

bool parseTruth(const std::string& text) {
  if (text == "true" || text == "1" || text == "yes") return true;
  if (text == "false" || text == "0" || text == "no") return false;
  throw expected("true or false");
}

// The keys of --material. Of the two for opacity, a number takes the first.
std::vector<std::pair<std::string, Binding>> keysOf(MaterialChoice& choice, const Path& folder) {
  const auto share = [](std::optional<float>& member) { return number(member, "", 0, 1); };
  const auto image = [&](std::optional<std::string>& member) {
    const auto parse = [folder](const std::string& name) {
      if (name.empty()) throw expected("an image file");
      return fileFrom(folder, name);
    };
    return bindMember(member, {ValueType::File, ""}, parse, std::identity());
  };
  const auto spellTint = [](glm::u8vec3 tint) {
    return fmt::format("{:02x}{:02x}{:02x}", tint.r, tint.g, tint.b);
  };
  return {{"alpha", oneOf(choice.alpha, kAlphaWords)},
          {"cutoff", share(choice.cutoff)},
          {"double-sided", bindMember(choice.doubleSided, {ValueType::Text, ""}, parseTruth,
                                      [](bool holds) { return fmt::to_string(holds); })},
          {"tint", bindMember(choice.tint, {ValueType::Text, ""}, parseTint, spellTint)},
          {"translucency", share(choice.translucency)},
          {"opacity", share(choice.opacity)},
          {"normal-y", oneOf(choice.isGreenDown, kGreenDirections)},
          {"base-color", image(choice.baseColor)},
          {"opacity", image(choice.opacityImage)},
          {"normal", image(choice.normal)}};
}

void setMaterialKey(const std::string& key, const std::string& value, const Path& folder,
                    MaterialChoice& choice) {
  std::vector<std::string> known;
  for (const auto& [name, binding] : keysOf(choice, folder)) {
    known.push_back(name);
    if (name != key || (key == "opacity" && binding.type == ValueType::Number && !parseNumber<double>(value)))
      continue;
    try {
      return binding.read(binding.type == ValueType::Text ? lowerCase(value) : value);
    } catch (const Error& error) {
      throw usageError("", fmt::format("for {}, {}", key, error.diagnostic.remedy));
    }
  }
  throw usageError("", suggestNearest(key, known));
}

MaterialChoice parseMaterialChoice(const std::string& text, const Path& folder) {
  size_t mark = findKeyAfter(':', text);
  if (mark == std::string::npos || mark == 0)
    throw expected("GLOB:KEY=VALUE, such as leaves:alpha=mask,cutoff=0.4");
  MaterialChoice choice;
  choice.glob = text.substr(0, mark);
  for (std::string_view rest = text; mark != std::string::npos;) {
    rest.remove_prefix(mark + 1);
    mark = findKeyAfter(',', rest);
    const std::string_view pair = rest.substr(0, mark);
    setMaterialKey(std::string(trimmed(pair.substr(0, pair.find('=')))),
                   std::string(pair.substr(pair.find('=') + 1)), folder, choice);
  }
  if (choice.cutoff && choice.alpha.value_or(AlphaMode::Mask) != AlphaMode::Mask)
    throw usageError("", "leave out the cutoff, which applies only to alpha=mask");
  if (choice.opacity.value_or(1) < 1 &&
      (choice.cutoff || choice.alpha.value_or(AlphaMode::Blend) != AlphaMode::Blend))
    throw usageError("", "leave out alpha and cutoff, since an opacity below 1 means alpha=blend");
  return choice;
}

std::string spellMaterialChoice(MaterialChoice choice) {
  std::vector<std::string> pairs;
  for (const auto& [key, binding] : keysOf(choice, {})) {
    if (!binding.initial.empty()) pairs.push_back(key + "=" + binding.initial[0]);
  }
  return fmt::format("{}:{}", choice.glob, fmt::join(pairs, ","));
}

}  // namespace

std::string materialFrom(const Path& folder, const std::string& text) {
  try {
    return spellMaterialChoice(parseMaterialChoice(text, folder));
  } catch (const Error& error) {
    throw usageError("--material cannot be " + inQuotes(text), error.diagnostic.remedy);
  }
}

OptionGroup modelOptions(ImportOptions& options, bool& strict) {
  const Condition withPart{
      [&] { return options.node || (options.nodeSpace == NodeSpace::Upright && !options.include.empty()); },
      "--node, or as upright with --include"};
  const Condition withAnimation{[&] { return options.animation.has_value(); }, "--animation"};
  const auto parseMaterial = [](const std::string& text) { return parseMaterialChoice(text, {}); };
  const auto parseFolder = [](const std::string& text) { return fileFrom({}, text); };
  return {
      "Model",
      {
          {"scene", words(options.scene, "NAME"), "The scene, by name or index", {}, "the file's default"},
          {"node", words(options.node, "NAME"), "Only this node and its descendants, by name or index"},
          {"include", words(options.include, "GLOB"), "Only these nodes and their descendants; repeatable"},
          {"exclude", words(options.exclude, "GLOB"),
           "Leave out these nodes and their descendants; repeatable"},
          {"all-nodes", flag(options.keepsAllNodes), "Also bake lower levels of detail and collision shapes"},
          {"node-space", oneOf(options.nodeSpace, kNodeSpaces),
           "Leave --node where the scene puts it, use its own space, or only move it to the origin",
           withPart},
          {"variant", words(options.variant, "NAME"), "The material variant, by name or index"},
          {"animation", words(options.animation, "NAME"),
           "Pose the model with this animation, by name or index"},
          {"time", number(options.time, "SECONDS", 0), "The moment of the animation", withAnimation},
          {"up", oneOf(options.zUp, kUpAxes), "The model's up axis; z is turned to y"},
          {"scale", number(options.scale, "F", 1e-12, 1e12), "Scale the model, after its file's own units"},
          {"material",
           bindMember(options.materials, {ValueType::Text, "GLOB:KEY=VALUE"}, parseMaterial,
                      spellMaterialChoice),
           "Change materials; repeatable. Keys, joined by commas: alpha, cutoff, double-sided, tint, "
           "translucency, base-color, opacity, normal, normal-y"},
          {"texture-path",
           bindMember(options.texturePaths, {ValueType::File, "DIR"}, parseFolder, std::identity()),
           "A further folder in which to find textures; repeatable"},
          {"vertex-colors", oneOf(options.vertexColors, kVertexColorUses),
           "What vertex colours do; auto leaves out those that are not paint"},
          {"alpha-cutoff", number(options.alphaCutoff, "ALPHA", 0, 1),
           "Treat every material as MASK, with this cut-off"},
          {"double-sided", flag(options.doubleSided), "Draw the back of every face"},
          {"keep-back-normals", flag(options.keepBackNormals),
           "Do not flip normals on back faces, for foliage with bent normals"},
          {"root", path(options.root, "DIR"), "Read no part of the model from outside this folder"},
          {"strict", flag(strict), "Fail on a warning"},
      }};
}

OptionValues recordImportOptions(ImportOptions options, const Path& model) {
  const auto fromModel = [&](std::string& file) {
    if (!file.starts_with(kModelFolder))
      file =
          std::string(kModelFolder) + relativeText(os::canonical(file), os::canonical(model.parent_path()));
  };
  std::ranges::for_each(options.texturePaths, fromModel);
  for (MaterialChoice& choice : options.materials) {
    for (std::optional<std::string>* file : {&choice.baseColor, &choice.opacityImage, &choice.normal}) {
      if (*file) fromModel(**file);
    }
  }
  options.root.reset();
  ImportOptions own;
  bool strict = false;
  const OptionGroups rows{modelOptions(own, strict)};
  own = std::move(options);
  OptionValues values = spellOptions(rows);
  std::erase_if(values, [&](const auto& entry) {
    return entry.second == findOption(rows, entry.first)->value.initial;
  });
  return values;
}

}  // namespace impostor
