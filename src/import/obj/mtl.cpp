#include "import/obj/mtl.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <set>
#include <sstream>

#include "base/text.h"
#include "import/obj/statements.h"
#include "import/source/plain_text.h"
#include "import/source/polygon_mesh.h"

namespace impostor::obj {
namespace {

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
    files.mentionTexture(unquoted(splitTextureStatement(statement).file), library.parent_path());
}

// The statement as tinyobjloader wants it, or nothing if a bake does not need it.
std::string normalized(const Statement& statement) {
  std::string keyword = lowerCase(statement.keyword);
  if (keyword == "kd" || keyword == "ke" ||
      (keyword == "ks" && !statement.words.empty() && parseNumber<double>(statement.words[0]))) {
    statement.expectNumbers(1);
    const std::string_view grey = statement.words[0];
    return statement.words.size() < 3 ? fmt::format("K{0} {1} {1} {1}\n", keyword[1], grey)
                                      : fmt::format("K{} {}\n", keyword[1], statement.rest);
  }
  if (keyword == "tf" && !statement.words.empty() && parseNumber<double>(statement.words[0]))
    return statement.words.size() < 3 ? fmt::format("Tf {0} {0} {0}\n", statement.words[0])
                                      : fmt::format("Tf {}\n", statement.rest);
  if (keyword == "illum") return fmt::format("illum {}\n", statement.rest);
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
  if (keyword == "map_refl") keyword = "refl";
  if (keyword == "map_bump") keyword = "bump";
  if (keyword == "d" || keyword == "tr" || keyword == "pr" || keyword == "pm") statement.expectNumbers(1);
  for (const std::string_view known : {"d", "Tr", "Pr", "Pm", "map_Kd", "map_d", "map_Ke", "map_Pr", "map_Pm",
                                       "map_Ns", "refl", "norm", "bump"}) {
    if (keyword != lowerCase(known) || statement.words.empty()) continue;
    const TextureStatement parts = splitTextureStatement(statement);
    return fmt::format("{} {}{}\n", known, parts.options, parts.file);
  }
  return {};
}

tinyobj::material_t parseMaterial(const std::string& text) {
  std::istringstream stream("newmtl only\nKd 1 1 1\nKs 1 1 1\nNs 0\nPr -1\n" + text);
  std::map<std::string, int> indices;
  std::vector<tinyobj::material_t> materials;
  std::string ignored;
  tinyobj::LoadMtl(&indices, &materials, &stream, &ignored, &ignored);
  return materials.at(0);
}

void readNumbers(const tinyobj::material_t& source, Material& material) {
  // Ns is mapped as Blender maps it.
  const bool hasHighlight = glm::make_vec3(source.specular) != glm::dvec3(0);
  const double fromExponent = hasHighlight ? 1 - std::sqrt(source.shininess / 1000) : 1;
  material.roughness = static_cast<float>(source.roughness >= 0 ? source.roughness : fromExponent);
  material.metalness = static_cast<float>(source.metallic);
  material.emission = glm::make_vec3(source.emission);
  const bool hasOpacityMap = !source.alpha_texname.empty();
  const double opacity = hasOpacityMap && source.dissolve == 0 ? 1 : source.dissolve;
  material.baseColor = glm::clamp(glm::dvec4(glm::make_vec3(source.diffuse), opacity), 0.0, 1.0);
  if (hasOpacityMap || opacity < 1) material.alphaMode = AlphaMode::Blend;
}

// Maya and 3ds Max write Tf on solid materials too, so it counts only in the lighting models of glass.
void readGlass(const tinyobj::material_t& parsed, bool isFromBlender, SourceMaterial& source) {
  const bool isGlass = parsed.illum == 6 || parsed.illum == 7 || parsed.illum == 9;
  const glm::vec3 filter = glm::clamp(glm::make_vec3(parsed.transmittance), 0.0, 1.0);
  const float passing = std::max({filter.r, filter.g, filter.b});
  if (!isGlass || !(passing > 0) || source.material.alphaMode != AlphaMode::Opaque) return;
  source.hints.transmission = passing;
  if (!isFromBlender && !source.textures[Slot::BaseColor]) source.material.baseColor = {filter / passing, 1};
}

std::optional<TextureLink> linkOf(const char* keyword, const std::string& reference,
                                  const tinyobj::texture_option_t& option) {
  if (reference.empty()) return std::nullopt;
  const Wrap wrap = option.clamp ? Wrap::Clamp : Wrap::Repeat;
  const glm::dmat3x2 transform({option.scale[0], 0}, {0, option.scale[1]},
                               {option.origin_offset[0], option.origin_offset[1]});
  return TextureLink{keyword, {{{std::string(unquoted(reference))}}}, {"", transform}, {wrap, wrap}};
}

// Without its extension for physical materials, Blender keeps roughness and metalness in two older
// statements.
void linkTextures(const tinyobj::material_t& parsed, bool isFromBlender, SourceMaterial& source) {
  const Material numbers = source.material;
  source.opacity = linkOf("map_d", parsed.alpha_texname, parsed.alpha_texopt);
  source.link(Slot::BaseColor, linkOf("map_Kd", parsed.diffuse_texname, parsed.diffuse_texopt));
  source.link(Slot::Emissive, linkOf("map_Ke", parsed.emissive_texname, parsed.emissive_texopt));
  source.link(Slot::Normal, linkOf("map_Bump", parsed.bump_texname, parsed.bump_texopt));
  source.link(Slot::Normal, linkOf("norm", parsed.normal_texname, parsed.normal_texopt));
  source.hints.normalMayBeHeights = parsed.normal_texname.empty();
  source.link(Slot::Roughness,
              linkOf("map_Ns", parsed.specular_highlight_texname, parsed.specular_highlight_texopt));
  source.material.isGlossiness =
      source.textures[Slot::Roughness] && !isFromBlender && parsed.roughness_texname.empty();
  source.link(Slot::Roughness, linkOf("map_Pr", parsed.roughness_texname, parsed.roughness_texopt));
  if (isFromBlender)
    source.link(Slot::Metalness, linkOf("map_refl", parsed.reflection_texname, parsed.reflection_texopt));
  source.link(Slot::Metalness, linkOf("map_Pm", parsed.metallic_texname, parsed.metallic_texopt));
  // These multiply their textures, but Maya writes 0 where a texture takes their place.
  if (glm::vec3(numbers.baseColor) != glm::vec3(0)) source.material.baseColor = numbers.baseColor;
  if (numbers.emission != glm::vec3(0)) source.material.emission = numbers.emission;
}

void listUnused(const std::map<std::string, std::string>& textures, SourceMaterial& source) {
  std::set<std::string> files;
  for (const TextureLink* link : source.links()) files.insert(link->layers[0].references[0]);
  for (const auto& [keyword, file] : textures) {
    if (!file.empty() && files.insert(file).second)
      source.unused.push_back(fmt::format("the {} texture {}", inQuotes(keyword), inQuotes(file)));
  }
}

}  // namespace

void mentionLibraries(std::string_view line, InputFiles& files) {
  for (const std::string_view name : fileNamesIn(withoutComment(line))) {
    const Path file = files.mention(name, files.modelFolder());
    try {
      forEachStatement(decodedText(files.read(file), files),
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
  const std::string_view text = decodedText(builder_.files().read(file), builder_.files());
  const std::string heading = lowerCase(text.substr(0, std::min<size_t>(text.find("newmtl"), 1024)));
  const auto names = [&](const char* program) { return heading.find(program) != std::string::npos; };
  Exporter exporter = names("blender") ? Exporter::Blender : Exporter::Other;
  if (names("3ds max wavefront") || names("exported from sketchup")) exporter = Exporter::MaxOrSketchUp;
  Definition* current = nullptr;
  forEachStatement(text, [&](const Statement& statement) {
    if (statement.keyword == "newmtl") {
      current = &(definitions_[std::string(statement.rest)] = {file, exporter});
    } else if (current != nullptr) {
      current->text += normalized(statement);
      if (const std::string keyword = lowerCase(statement.keyword); namesTexture(keyword))
        current->textures[keyword] = unquoted(splitTextureStatement(statement).file);
      mentionTexture(statement, file, builder_.files());
    }
  });
}

const SourceMaterial& MaterialLibrary::materialNamed(const std::string& name) {
  if (const auto known = materials_.find(name); known != materials_.end()) return known->second;
  const bool meansNone = name.empty() || name == "(null)" || name == "None" || name == "default";
  if (!meansNone && !definitions_.contains(name)) {
    const std::string cause = fmt::format("usemtl names {}, which no MTL file defines", inQuotes(name));
    if (hasLibrary_) throw badModel(cause, code::kDanglingReference);
    builder_.warnings().add(code::kNoMaterialLibrary, cause + ", so it is white", "add an mtllib line");
  }
  return materials_[name] = read(name, definitions_[name]);
}

SourceMaterial MaterialLibrary::read(const std::string& name, const Definition& definition) {
  const tinyobj::material_t parsed = parseMaterial(definition.text);
  SourceMaterial source;
  Material& material = source.material;
  if (!name.empty()) material.name = name;
  source.folder = definition.file.parent_path();
  source.hints.modeOfCutOuts = AlphaMode::Blend;
  source.hints.sidesFollowAlpha = true;
  readNumbers(parsed, material);
  linkTextures(parsed, definition.exporter == Exporter::Blender, source);
  listUnused(definition.textures, source);
  // These write the colour that they show, which a texture takes the place of.
  if (definition.exporter == Exporter::MaxOrSketchUp) {
    const glm::vec3 color =
        source.textures[Slot::BaseColor] ? glm::vec3(1) : linearColorOf(material.baseColor);
    material.baseColor = {color, material.baseColor.a};
    if (!source.textures[Slot::Emissive]) material.emission = linearColorOf(material.emission);
  }
  readGlass(parsed, definition.exporter == Exporter::Blender, source);
  if (definition.textures.contains("map_tr") && !builder_.choiceFor(material.name).opacityImage) {
    builder_.warnings().add(
        code::kMaterialRepaired,
        fmt::format("map_Tr of material {} is read as its opacity, with white as solid", inQuotes(name)),
        "rename it to map_d");
  }
  return source;
}

}  // namespace impostor::obj
