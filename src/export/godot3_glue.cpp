#include "embedded/runtime.h"
#include "export/godot_text.h"

namespace impostor {

void addGodot3Glue(const GlueSource& source, Package& package) {
  std::string uniforms;
  std::string resources;
  std::string parameters;
  for (size_t index = 0; const std::string_view name : kVectorNames) {
    uniforms += fmt::format("uniform vec4 {};\n", name);
    parameters +=
        fmt::format("shader_param/{} = Plane({})\n", name, floatList(source.inputs.vectors.items[index++]));
  }
  for (int id = 2; const BoundTexture& texture : source.textures) {
    if (texture.isStandIn) continue;
    resources += fmt::format("[ext_resource type=\"{}\" path={} id={}]\n",
                             texture.file.ends_with(".stex") ? "StreamTexture" : "Texture",
                             stringLiteral(texture.file), id);
    parameters += fmt::format("shader_param/{} = ExtResource({})\n", texture.uniform, id++);
  }
  const std::string shader = addSharedFile(
      "impostor", "shader",
      filled(embedded::godot3_shader, {{"modes", source.blends() ? ", depth_draw_alpha_prepass" : ""},
                                       {"alpha", source.blends() ? "  ALPHA = alpha;\n" : ""},
                                       {"vectors", uniforms},
                                       {"core", embedded::impostor_glsl},
                                       {"gloss", embedded::gloss_glsl}}),
      package);
  package.files.push_back(
      {source.name + ".tscn",
       filled(embedded::godot3_tscn,
              {{"shader", shader},
               {"resources", resources},
               {"parameters", parameters},
               {"bounds", boxRound({source.framing.frame.center, source.card.radius})},
               {"positions", joinedFloats(cornersOf(source))},
               {"uvs", joinedFloats(pictureCoordinates(source.card, source.framing.frame))},
               {"indices", fmt::format("{}", fmt::join(fanIndices(source.card), ", "))},
               {"switchPixels", fmt::format("{}.0", source.inputs.switchPixels)}}),
       true});
}

}  // namespace impostor
