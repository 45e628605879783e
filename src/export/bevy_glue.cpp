#include <utf8.h>

#include "base/text.h"
#include "embedded/runtime.h"
#include "export/engine_glue.h"
#include "export/text_template.h"

namespace impostor {
namespace {

// Rust refuses marks of text direction in a literal unless they are escaped.
std::string rustLiteral(const std::string& text) {
  std::string literal;
  for (const char32_t letter : utf8::utf8to32(stringLiteral(text))) {
    const bool isMark = (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
    literal += isMark ? fmt::format("\\u{{{:x}}}", static_cast<uint32_t>(letter))
                      : utf8::utf32to8(std::u32string(1, letter));
  }
  return literal;
}

// impostorDepthChannel is `depthChannel` in WGSL.
std::string fieldOf(std::string_view uniform) {
  uniform.remove_prefix(std::string_view("impostor").size());
  return lowerCase(uniform.substr(0, 1)).append(uniform.substr(1));
}

std::string bevyExport(const GlueSource& source) {
  std::string text = "ImpostorExport {\n    parameters: [\n";
  for (const glm::dvec4& vector : source.inputs.vectors.items)
    text += fmt::format("        [{}],\n", floatList(vector));
  text += "    ],\n";
  for (const BoundTexture& texture : source.textures) {
    const std::string field = fieldOf(texture.uniform);
    std::string value = rustLiteral(texture.file);
    if (field != "diffuse" && field != "frames")
      value = texture.isStandIn ? "None" : fmt::format("Some({})", value);
    text += fmt::format("    {}: {},\n", field, value);
  }
  return text + fmt::format("    card: {},\n    bounds_radius: {},\n    switch_pixels: {}.0,\n}}",
                            rustLiteral(source.name + ".card.glb"), floatList(glm::dvec1(source.card.radius)),
                            source.inputs.switchPixels);
}

std::string bevyPack(const GlueSource& source, const PackTable& table) {
  std::string text = fmt::format("ImpostorPack {{\nshared: {},\nassets: &[\n", bevyExport(source));
  for (const PackTable::Asset& asset : table.assets)
    text += fmt::format("    ({}, {}, {}, {}),\n", rustLiteral(asset.name), asset.slot, asset.frames,
                        floatList(glm::dvec1(asset.switchShare)));
  text += fmt::format("],\ntable_width: {},\ntable: &[\n", table.width);
  for (const glm::vec4& texel : table.texels) text += fmt::format("    [{}],\n", floatList(texel));
  return text + "],\n}";
}

std::string bevyLevel(const GlueSource& source) {
  std::string near;
  for (const PackTable::Asset& asset : source.table->assets) {
    if (source.level().hasNearMeshes)
      near += fmt::format("    {},\n", rustLiteral(fmt::format("{}.{}.near.glb", source.name, asset.name)));
  }
  return fmt::format(
      "ImpostorLevel {{\npack: {},\nplacements: include_bytes!({}),\nnear_meshes: &[\n{}],\ncorners: {},\n}}",
      bevyPack(source, *source.table), rustLiteral(source.level().placements), near,
      source.card.outline.size());
}

std::string rustValueOf(const GlueSource& source) {
  if (source.isLevel()) return bevyLevel(source);
  return source.table != nullptr ? bevyPack(source, *source.table) : bevyExport(source);
}

std::map<std::string_view, std::string> bevyShaderValues() {
  const std::vector<std::string> columns = tableColumns();
  std::map<std::string_view, std::string> values{{"core", withoutPlaces(embedded::impostor_wgsl)},
                                                 {"firstCorner", fmt::to_string(columns.size())}};
  for (size_t column = 0; column < columns.size(); ++column) {
    const std::string& name = columns[column];
    const bool isVector = column < kVectorNames.size();
    if (!isVector)
      values["places"] += fmt::format("var<private> {}: vec4f = vec4f(0.0, 0.0, 1.0, 1.0);\n", name);
    values["table"] +=
        fmt::format("  {} = table_at(slot, {}u);\n", isVector ? "impostor." + fieldOf(name) : name, column);
  }
  return values;
}

// A shader for Bevy 0.19, and the same for 0.20.
struct Dialects {
  std::string_view wgsl;
  std::string_view wesl;
};

// Adds both, and returns their names for the Rust that loads them.
std::map<std::string_view, std::string> addBevyShader(std::string_view stem, Dialects shader,
                                                      Package& package) {
  std::map<std::string_view, std::string> values = bevyShaderValues();
  const auto add = [&](std::string_view suffix, std::string_view text, std::string_view weather) {
    values["weather"] = asText(filled(weather, {{"effects", embedded::effects_wgsl}}));
    return addSharedFile(stem, suffix, filled(text, values), package);
  };
  return {{"wgsl", add("wgsl", shader.wgsl, embedded::bevy_effects_wgsl)},
          {"wesl", add("wesl", shader.wesl, embedded::bevy_effects_wesl)}};
}

Bytes bevyGlue(Package& package) {
  const auto placeOf = [](ShaderVector vector) { return fmt::to_string(static_cast<int>(vector)); };
  std::vector<std::string> effectVectors(kEffectVectors.size());
  std::ranges::transform(kEffectVectors, effectVectors.begin(), placeOf);
  std::map<std::string_view, std::string> values =
      addBevyShader("impostor", {embedded::bevy_wgsl, embedded::bevy_wesl}, package);
  values.insert({{"frame", placeOf(ShaderVector::Frame)},
                 {"maps", placeOf(ShaderVector::Maps)},
                 {"style", placeOf(ShaderVector::Style)},
                 {"effectVectors", fmt::format("{}", fmt::join(effectVectors, ", "))},
                 {"count", fmt::to_string(kVectorNames.size())}});
  return filled(embedded::bevy_rs, values);
}

}  // namespace

void addBevyGlue(const GlueSource& source, Package& package) {
  const std::string text = rustValueOf(source);
  package.files.push_back({source.name + ".impostor.rs", toBytes(text + "\n")});
  Bytes glue = bevyGlue(package);
  package.sharedFiles.push_back({kBevyGlue, std::move(glue)});
  glue =
      filled(embedded::bevy_mesh_rs,
             addBevyShader("impostor_mesh", {embedded::bevy_mesh_wgsl, embedded::bevy_mesh_wesl}, package));
  package.sharedFiles.push_back({"impostor_mesh.rs", std::move(glue)});
  if (source.table != nullptr)
    package.sharedFiles.push_back({"impostor_pack.rs", toBytes(embedded::bevy_pack_rs)});
  if (!source.isLevel()) return;
  package.sharedFiles.push_back({"impostors.rs", toBytes(embedded::bevy_all_rs)});
  package.sharedFiles.push_back({"impostor_level.rs", toBytes(embedded::bevy_level_rs)});
  package.sharedFiles.push_back({"impostor_near.rs", toBytes(embedded::bevy_near_rs)});
  package.sharedFiles.push_back({"impostor_placements.rs", toBytes(embedded::bevy_placements_rs)});
}

}  // namespace impostor
