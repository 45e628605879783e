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
  const std::string keyword = lowerCase(statement.keyword);
  if (keyword == "kd" || keyword == "ke") {
    statement.expectNumbers(1);
    const std::string_view grey = statement.words[0];
    return statement.words.size() < 3 ? fmt::format("K{0} {1} {1} {1}\n", keyword[1], grey)
                                      : fmt::format("K{} {}\n", keyword[1], statement.rest);
  }
  if (keyword == "d" || keyword == "tr" || keyword == "pr" || keyword == "pm") statement.expectNumbers(1);
  for (const std::string_view known :
       {"d", "Tr", "Pr", "Pm", "map_Kd", "map_d", "map_Ke", "map_Pr", "map_Pm", "norm"}) {
    if (keyword != lowerCase(known) || statement.words.empty()) continue;
    const TextureStatement parts = splitTextureStatement(statement);
    return fmt::format("{} {}{}\n", known, parts.options, parts.file);
  }
  return {};
}

tinyobj::material_t parseMaterial(const std::string& text) {
  std::istringstream stream("newmtl only\nKd 1 1 1\nPr 1\n" + text);
  std::map<std::string, int> indices;
  std::vector<tinyobj::material_t> materials;
  std::string ignored;
  tinyobj::LoadMtl(&indices, &materials, &stream, &ignored, &ignored);
  return materials.at(0);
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

MaterialLibrary::MaterialLibrary(const std::vector<std::string>& libraries, SceneBuilder& builder)
    : builder_(builder), hasLibrary_(!libraries.empty()) {
  for (const std::string& line : std::set(libraries.begin(), libraries.end())) {
    for (const std::string_view name : fileNamesIn(withoutComment(line))) {
      const Path file = builder.files().locate(name, builder.files().modelFolder(), "mtllib");
      aboutFile(file, [&] { load(file); });
    }
  }
}

void MaterialLibrary::load(const Path& file) {
  Definition* current = nullptr;
  forEachStatement(asText(builder_.files().read(file)), [&](const Statement& statement) {
    if (statement.keyword == "newmtl") {
      current = &(definitions_[std::string(statement.rest)] = {file, {}});
    } else if (current != nullptr) {
      current->text += normalized(statement);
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

MaterialBinding MaterialLibrary::read(const std::string& name, const Definition& definition) {
  const tinyobj::material_t source = parseMaterial(definition.text);
  const auto imageOf = [&](const std::string& reference, const char* keyword) {
    if (reference.empty()) return -1;
    const std::string place = fmt::format("{} of material {}", keyword, inQuotes(name));
    const Path path = builder_.files().locate(unquoted(reference), definition.file.parent_path(), place);
    return builder_.images().add(builder_.files().read(path), place + " " + inQuotes(reference));
  };
  MaterialBinding binding;
  Material material;
  const auto bind = [&](Slot slot, int image, const tinyobj::texture_option_t& option) {
    if (image < 0) return;
    const Wrap wrap = option.clamp ? Wrap::Clamp : Wrap::Repeat;
    material.textures[slot] = {image, {wrap, wrap, false}};
    binding.uvTransforms[slot] = uvTransformOf(option);
  };

  const int color = imageOf(source.diffuse_texname, "map_Kd");
  const int alpha = imageOf(source.alpha_texname, "map_d");
  bind(Slot::BaseColor, alpha < 0 ? color : builder_.images().addWithAlphaFrom(color, alpha),
       color < 0 ? source.alpha_texopt : source.diffuse_texopt);
  const auto bindIfWanted = [&](Slot slot, const char* keyword, const std::string& reference,
                                const tinyobj::texture_option_t& option) {
    if (builder_.options().textures[slot]) bind(slot, imageOf(reference, keyword), option);
  };
  bindIfWanted(Slot::Normal, "norm", source.normal_texname, source.normal_texopt);
  bindIfWanted(Slot::Roughness, "map_Pr", source.roughness_texname, source.roughness_texopt);
  bindIfWanted(Slot::Metalness, "map_Pm", source.metallic_texname, source.metallic_texopt);
  bindIfWanted(Slot::Emissive, "map_Ke", source.emissive_texname, source.emissive_texopt);
  material.roughness = material.textures[Slot::Roughness] ? 1 : static_cast<float>(source.roughness);
  material.metalness = material.textures[Slot::Metalness] ? 1 : static_cast<float>(source.metallic);
  material.emission = {source.emission[0], source.emission[1], source.emission[2]};
  if (material.textures[Slot::Emissive] && material.emission == glm::vec3(0))
    material.emission = glm::vec3(1);

  // Maya writes a factor of 0 where a texture takes its place.
  glm::dvec3 factor(source.diffuse[0], source.diffuse[1], source.diffuse[2]);
  if (color >= 0 && factor == glm::dvec3(0)) factor = glm::dvec3(1);
  const double opacity = alpha >= 0 && source.dissolve == 0 ? 1 : source.dissolve;
  material.name = name.empty() ? "default" : name;
  material.baseColor = glm::clamp(glm::dvec4(factor, opacity), 0.0, 1.0);
  if (alpha >= 0 || opacity < 1) material.alphaMode = AlphaMode::Blend;
  material.doubleSided =
      material.alphaMode == AlphaMode::Blend;  // OBJ cannot say, and see-through parts are sheets.
  binding.material = builder_.addMaterial(std::move(material));
  return binding;
}

}  // namespace impostor::obj
