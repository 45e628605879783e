#include "import/obj/mtl.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/text.h"
#include "import/obj/statements.h"

namespace impostor::obj {
namespace {

std::string_view unquoted(std::string_view name) {
  return name.size() >= 2 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2)
                                                                       : name;
}

// Names such as "Material #25.png" hold a hash too, but no space follows it.
std::string_view withoutComment(std::string_view text) {
  return trimmed(text.substr(0, text.find(" # ")));
}

// The format lets one line name several files, but exporters also write one name with spaces in it.
std::vector<std::string_view> fileNamesIn(std::string_view line) {
  std::vector<std::string_view> names = split(line, ' ');
  std::erase(names, "");
  const auto isMtl = [](std::string_view name) { return lowerCase(name).ends_with(".mtl"); };
  return std::ranges::all_of(names, isMtl) ? names : std::vector{unquoted(line)};
}

struct TextureStatement {
  std::string options;  // Those that a bake reads, each with all its numbers.
  std::string_view file;
};

// tinyobjloader takes the file's name for a number when an option has fewer than it expects.
TextureStatement splitTextureStatement(const Statement& statement) {
  constexpr std::array kTakingOneWord{"-blendu",     "-blendv",  "-cc",     "-clamp",
                                      "-colorspace", "-imfchan", "-texres", "-type"};
  constexpr std::array kTakingNumbers{"-bm", "-boost", "-mm", "-o", "-s", "-t"};
  TextureStatement result;
  std::span<const std::string_view> words(statement.words);
  while (words.size() > 2) {
    const std::string_view option = words[0];
    size_t count = std::ranges::count(kTakingOneWord, option);
    while (std::ranges::count(kTakingNumbers, option) > 0 && count + 2 < words.size() &&
           parseNumber<double>(words[count + 1]))
      ++count;
    if (count == 0) break;
    const auto valueAt = [&](size_t index) {
      return index <= count ? words[index] : option == "-s" ? "1" : "0";
    };
    if (option == "-clamp") result.options += fmt::format("-clamp {} ", words[1]);
    if (option == "-o" || option == "-s")
      result.options += fmt::format("{} {} {} 0 ", option, words[1], valueAt(2));
    words = words.subspan(count + 1);
  }
  if (!words.empty())
    result.file = withoutComment(statement.rest.substr(words[0].data() - statement.rest.data()));
  return result;
}

bool namesTexture(const std::string& keyword) {
  return keyword.starts_with("map_") || keyword == "norm" || keyword == "bump" || keyword == "disp" ||
         keyword == "decal" || keyword == "refl";
}

void mentionTexture(const Statement& statement, const Path& library, InputFiles& files) {
  if (namesTexture(lowerCase(statement.keyword)))
    files.mention(unquoted(splitTextureStatement(statement).file), library.parent_path());
}

// The statement as tinyobjloader wants it, or nothing if a bake does not need it.
std::string normalized(const Statement& statement) {
  std::string keyword = lowerCase(statement.keyword);
  if (keyword == "kd" || keyword == "ke") {
    statement.expectNumbers(1);
    const std::string_view grey = statement.words[0];
    return statement.words.size() < 3 ? fmt::format("K{0} {1} {1} {1}\n", keyword[1], grey)
                                      : fmt::format("K{} {}\n", keyword[1], statement.rest);
  }
  if (keyword == "d" && statement.words.size() > 1 && statement.words[0] == "-halo") {
    Statement plain = statement;  // Its opacity would vary with the angle.
    plain.words.erase(plain.words.begin());
    plain.rest = plain.words[0];
    return normalized(plain);
  }
  if (const auto exponent =
          parseNumber<double>(keyword == "ns" && !statement.words.empty() ? statement.words[0] : ""))
    return fmt::format("Ns {}\n", std::clamp(*exponent, 0.0, 1000.0));
  if (keyword == "map_tr" || keyword == "map_opacity") keyword = "map_d";
  if (keyword == "map_bump") keyword = "bump";
  if (keyword == "d" || keyword == "tr" || keyword == "pr" || keyword == "pm") statement.expectNumbers(1);
  for (const std::string_view known :
       {"d", "Tr", "Pr", "Pm", "map_Kd", "map_d", "map_Ke", "map_Pr", "map_Pm", "norm", "bump"}) {
    if (keyword != lowerCase(known) || statement.words.empty()) continue;
    const TextureStatement parts = splitTextureStatement(statement);
    return fmt::format("{} {}{}\n", known, parts.options, parts.file);
  }
  return {};
}

tinyobj::material_t parseMaterial(const std::string& text) {
  std::istringstream stream("newmtl only\nKd 1 1 1\nNs 0\nPr -1\n" + text);
  std::map<std::string, int> indices;
  std::vector<tinyobj::material_t> materials;
  std::string ignored;
  tinyobj::LoadMtl(&indices, &materials, &stream, &ignored, &ignored);
  return materials.at(0);
}

Material numbersOf(const tinyobj::material_t& source, bool isColorReplaced) {
  Material material;
  // Ns is mapped as Blender maps it.
  const double roughness = source.roughness >= 0 ? source.roughness : 1 - std::sqrt(source.shininess / 1000);
  material.roughness = source.roughness_texname.empty() ? static_cast<float>(roughness) : 1;
  material.metalness = source.metallic_texname.empty() ? static_cast<float>(source.metallic) : 1;
  material.emission = {source.emission[0], source.emission[1], source.emission[2]};
  if (!source.emissive_texname.empty() && material.emission == glm::vec3(0)) material.emission = glm::vec3(1);

  // Maya writes a factor of 0 where a texture takes its place.
  glm::dvec3 factor(source.diffuse[0], source.diffuse[1], source.diffuse[2]);
  if (source.diffuse_texname.empty() ? isColorReplaced : factor == glm::dvec3(0)) factor = glm::dvec3(1);
  const bool hasOpacityMap = !source.alpha_texname.empty();
  const double opacity = hasOpacityMap && source.dissolve == 0 ? 1 : source.dissolve;
  material.baseColor = glm::clamp(glm::dvec4(factor, opacity), 0.0, 1.0);
  if (hasOpacityMap || opacity < 1) material.alphaMode = AlphaMode::Blend;
  return material;
}

// OBJ's v runs up the image.
glm::dmat3x2 uvTransformOf(const tinyobj::texture_option_t& option) {
  return {
      {option.scale[0], 0}, {0, -option.scale[1]}, {option.origin_offset[0], 1 - option.origin_offset[1]}};
}

}  // namespace

void mentionLibraries(std::string_view line, InputFiles& files) {
  for (const std::string_view name : fileNamesIn(withoutComment(line))) {
    const Path file = files.mention(name, files.modelFolder());
    try {
      forEachStatement(asText(files.read(file)),
                       [&](const Statement& statement) { mentionTexture(statement, file, files); });
    } catch (const Error&) {
      // The other libraries may still be there.
    }
  }
}

MaterialLibrary::MaterialLibrary(const Outline& outline, SceneBuilder& builder)
    : builder_(builder), hasLibrary_(!outline.libraries.empty()) {
  for (const std::string& line : std::set(outline.libraries.begin(), outline.libraries.end())) {
    for (const std::string_view name : fileNamesIn(withoutComment(line))) {
      const Path file = builder.files().locate(name, builder.files().modelFolder(), "mtllib");
      aboutFile(file, [&] { load(file); });
    }
  }
  std::vector<std::string> names;
  for (const auto& [name, definition] : definitions_) names.push_back(name);
  for (const Outline::Run& run : outline.runs)
    names.push_back(run.material.empty() ? "default" : run.material);
  builder.declareMaterials(names);
}

void MaterialLibrary::load(const Path& file) {
  Definition* current = nullptr;
  forEachStatement(asText(builder_.files().read(file)), [&](const Statement& statement) {
    if (statement.keyword == "newmtl") {
      current = &(definitions_[std::string(statement.rest)] = {file, {}});
    } else if (current != nullptr) {
      current->text += normalized(statement);
      current->namesOpacityAsTransparency |= lowerCase(statement.keyword) == "map_tr";
      mentionTexture(statement, file, builder_.files());
    }
  });
}

const MaterialBinding& MaterialLibrary::bindingFor(const std::string& name) {
  if (const auto known = bindings_.find(name); known != bindings_.end()) return known->second;
  const bool meansNone = name.empty() || name == "(null)" || name == "None" || name == "default";
  if (!meansNone && !definitions_.contains(name)) {
    const std::string cause = fmt::format("usemtl names {}, which no MTL file defines", inQuotes(name));
    if (hasLibrary_) throw badModel(cause, code::kDanglingReference);
    builder_.warnings().add(code::kNoMaterialLibrary, cause + ", so it is white", "add an mtllib line");
  }
  return bindings_[name] = read(name, definitions_[name]);
}

int MaterialLibrary::imageOf(const std::string& reference, const char* keyword, const std::string& name,
                             const Definition& definition) {
  const std::string place = fmt::format("{} of material {}", keyword, inQuotes(name));
  const Path path = builder_.files().locate(unquoted(reference), definition.file.parent_path(), place);
  return builder_.images().add(builder_.files().read(path), place + " " + inQuotes(reference));
}

MaterialBinding MaterialLibrary::read(const std::string& name, const Definition& definition) {
  const tinyobj::material_t source = parseMaterial(definition.text);
  const MaterialChoice choice = builder_.choiceFor(name.empty() ? "default" : name);
  Material material = numbersOf(source, choice.baseColor.has_value());
  material.name = name.empty() ? "default" : name;
  MaterialHints hints{.modeOfCutOuts = AlphaMode::Blend,
                      .sidesFollowAlpha = true,
                      .normalMayBeHeights = source.normal_texname.empty()};
  MaterialBinding binding;
  const auto bind = [&](Slot slot, const char* keyword, const std::string& reference,
                        const tinyobj::texture_option_t& option) {
    if (reference.empty() || !builder_.options().textures[slot]) return -1;
    const Wrap wrap = option.clamp ? Wrap::Clamp : Wrap::Repeat;
    material.textures[slot].sampler = {wrap, wrap, false};
    binding.uvTransforms[slot] = uvTransformOf(option);
    return choice.replaces(slot) && std::string_view(keyword) != "map_d"
               ? -1
               : imageOf(reference, keyword, name, definition);
  };
  if (!choice.opacity && !(choice.baseColor && source.alpha_texname == source.diffuse_texname))
    hints.opacityImage = bind(Slot::BaseColor, "map_d", source.alpha_texname, source.alpha_texopt);
  PerSlot<Texture>& textures = material.textures;
  textures[Slot::BaseColor].image =
      bind(Slot::BaseColor, "map_Kd", source.diffuse_texname, source.diffuse_texopt);
  textures[Slot::Roughness].image =
      bind(Slot::Roughness, "map_Pr", source.roughness_texname, source.roughness_texopt);
  textures[Slot::Metalness].image =
      bind(Slot::Metalness, "map_Pm", source.metallic_texname, source.metallic_texopt);
  textures[Slot::Emissive].image =
      bind(Slot::Emissive, "map_Ke", source.emissive_texname, source.emissive_texopt);
  textures[Slot::Normal].image = bind(Slot::Normal, "norm", source.normal_texname, source.normal_texopt);
  try {
    if (hints.normalMayBeHeights)
      textures[Slot::Normal].image = bind(Slot::Normal, "map_Bump", source.bump_texname, source.bump_texopt);
  } catch (
      const Error& error) {  // Such lines often outlive their files, and the model is whole without them.
    builder_.warnings().add(code::kBumpMapIgnored, error.diagnostic.cause, error.diagnostic.remedy);
  }
  if (definition.namesOpacityAsTransparency && hints.opacityImage >= 0) {
    builder_.warnings().add(
        code::kMaterialRepaired,
        fmt::format("map_Tr of material {} is read as its opacity, with white as solid", inQuotes(name)),
        "rename it to map_d");
  }
  binding.material = builder_.addMaterial(std::move(material), hints);
  for (const Slot slot : kAllSlots) {
    std::optional<glm::dmat3x2>& transform = binding.uvTransforms[slot];
    if (!transform)
      transform = binding.uvTransforms[Slot::BaseColor].value_or(glm::dmat3x2({1, 0}, {0, -1}, {0, 1}));
    if (!builder_.material(binding.material).textures[slot]) transform.reset();
  }
  return binding;
}

}  // namespace impostor::obj
