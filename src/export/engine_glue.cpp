#include "export/engine_glue.h"

#include "base/text.h"
#include "export/text_template.h"
#include "image/containers.h"

namespace impostor {

std::string constantDefines(const GlueSource& source) {
  const glm::ivec4 style = source.inputs.vectors[ShaderVector::Style];
  const glm::dvec4 maps = source.inputs.vectors[ShaderVector::Maps];
  std::string text = fmt::format("#define MODE {}.0\n#define FOUR_TAPS {}.0\n#define ALPHA_STYLE {}.0\n",
                                 style.x, style.z, style.w);
  for (const auto& [name, holds] : {std::pair("HAS_ORM", maps.y > 0),
                                    {"HAS_EMISSIVE", maps.z > 0},
                                    {"HAS_TRANSLUCENCY", maps.w > 0},
                                    {"PACK", source.table != nullptr},
                                    {"LEVEL", source.isLevel()}}) {
    if (holds) text += fmt::format("#define {}\n", name);
  }
  return text;
}

ShaderInputs leanInputsOf(const GlueSource& source) {
  ShaderInputs lean = source.inputs;
  lean.vectors[ShaderVector::Style].x = static_cast<int>(DrawMode::Nearest);
  return lean;
}

std::string columnDefines(std::string_view reader) {
  const std::vector<std::string> columns = tableColumns();
  std::string text = fmt::format("#define FIRST_CORNER {}\n", columns.size());
  for (size_t column = 0; column < columns.size(); ++column) {
    if (column != static_cast<size_t>(ShaderVector::Style))
      text += fmt::format("#define {} {}({})\n", columns[column], reader, column);
  }
  return text;
}

std::string addSharedFile(std::string_view stem, std::string_view suffix, Bytes text, Package& package) {
  std::string name = fmt::format("{}_{:.8}.{}", stem, contentHash(text), suffix);
  package.sharedFiles.push_back({name, std::move(text)});
  return name;
}

void addTableTexture(GlueSource& source, Package& package) {
  const PackTable& table = *source.table;
  const glm::ivec2 size(table.width, table.texels.size() / table.width);
  package.files.push_back(
      {source.name + ".table.dds",
       encodeDds({GpuFormat::Rgba32Float, false, size, {toBytes(asBytes(table.texels))}})});
  source.textures.push_back({"impostorTable", package.files.back().name, false, false});
}

std::string withoutPlaces(std::string_view core) {
  std::string text;
  for (const std::string_view line : split(core, '\n')) {
    const bool isPlace =
        line.find("const ") != std::string_view::npos && line.find("Place") != std::string_view::npos;
    if (!isPlace) text.append(line).append("\n");
  }
  return text;
}

std::string textureList(const GlueSource& source) {
  std::string list;
  for (const BoundTexture& texture : source.textures) list += (list.empty() ? "" : ", ") + texture.uniform;
  return list;
}

void addEngineGlue(Target target, const GlueSource& source, Package& package) {
  if (target == Target::ThreeJs) addThreeJsGlue(package);
  if (target == Target::Godot3) addGodot3Glue(source, package);
  if (target == Target::Godot4) addGodot4Glue(source, package);
  if (target == Target::UnityUrp) addUnityGlue(source, package);
  if (target == Target::Bevy) addBevyGlue(source, package);
}

}  // namespace impostor
