#include "embedded/runtime.h"
#include "export/engine_glue.h"
#include "export/text_template.h"

namespace impostor {
namespace {

// Writing ALPHA makes a Godot material transparent, so each way of using it needs a shader of its own.
Bytes godotShader(std::string_view text, const std::string& alphaModes = {}) {
  std::string vectors;
  for (const std::string_view name : kVectorNames) vectors += fmt::format("uniform vec4 {};\n", name);
  return filled(text, {{"vectors", vectors},
                       {"core", embedded::impostor_glsl},
                       {"gloss", embedded::gloss_glsl},
                       {"modes", alphaModes},
                       {"alpha", alphaModes.empty() ? "" : "  ALPHA = alpha;\n"}});
}

std::string shaderFileOf(const GlueSource& source, bool isVersion4) {
  return fmt::format("impostor{}.{}", source.blends() ? "_blend" : "", isVersion4 ? "gdshader" : "shader");
}

template <class Vector>
std::string joinedFloats(const std::vector<Vector>& vectors) {
  std::vector<std::string> parts(vectors.size());
  std::ranges::transform(vectors, parts.begin(), [](Vector vector) { return floatList(vector); });
  return fmt::format("{}", fmt::join(parts, ", "));
}

Bytes godotScene(const GlueSource& source, bool isVersion4) {
  const std::string_view prefix = isVersion4 ? "shader_parameter" : "shader_param";
  std::string resources;
  std::string parameters;
  for (size_t index = 0; index < kVectorNames.size(); ++index) {
    parameters +=
        fmt::format("{}/{} = {}({})\n", prefix, kVectorNames[index], isVersion4 ? "Vector4" : "Plane",
                    floatList(source.inputs.vectors.items[index]));
  }
  for (int number = 2; const BoundTexture& texture : source.textures) {
    if (texture.isStandIn) continue;
    const std::string id = isVersion4 ? stringLiteral(texture.uniform) : std::to_string(number++);
    resources += fmt::format("[ext_resource type=\"{}\" path={} id={}]\n",
                             isVersion4                        ? "Texture2D"
                             : texture.file.ends_with(".stex") ? "StreamTexture"
                                                               : "Texture",
                             stringLiteral(texture.file), id);
    parameters += fmt::format("{}/{} = ExtResource({})\n", prefix, texture.uniform, id);
  }
  const Framing& framing = source.framing;
  std::vector<glm::vec3> corners = standingCorners(source.card, framing);
  for (glm::vec3& corner : corners) corner += framing.pivot;
  return filled(isVersion4 ? embedded::godot4_tscn : embedded::godot3_tscn,
                {{"shader", shaderFileOf(source, isVersion4)},
                 {"resources", resources},
                 {"parameters", parameters},
                 {"bounds", joinedFloats<glm::dvec3>({framing.frame.center - source.card.radius,
                                                      glm::dvec3(2 * source.card.radius)})},
                 {"positions", joinedFloats(corners)},
                 {"uvs", joinedFloats(pictureCoordinates(source.card, framing.frame))},
                 {"indices", fmt::format("{}", fmt::join(fanIndices(source.card), ", "))},
                 {"switchPixels", fmt::format("{}.0", source.inputs.switchPixels)}});
}

}  // namespace

void addGodotGlue(const GlueSource& source, bool isVersion4, Package& package) {
  package.files.push_back({source.name + ".tscn", godotScene(source, isVersion4), true});
  if (isVersion4) {
    package.sharedFiles = {
        {"impostor.gdshader", godotShader(embedded::godot4_gdshader)},
        {"impostor_coverage.gdshader",
         godotShader(embedded::godot4_gdshader,
                     ", alpha_to_coverage_and_one, depth_draw_always, depth_prepass_alpha")},
        {"impostor_card.gd", toBytes(embedded::impostor_card_gd)}};
  } else {
    package.sharedFiles = {{"impostor.shader", godotShader(embedded::godot3_shader)}};
  }
  if (!source.blends()) return;
  package.sharedFiles.push_back({shaderFileOf(source, isVersion4),
                                 isVersion4
                                     ? godotShader(embedded::godot4_gdshader, ", depth_prepass_alpha")
                                     : godotShader(embedded::godot3_shader, ", depth_draw_alpha_prepass")});
}

}  // namespace impostor
