#include "base/text.h"
#include "embedded/runtime.h"
#include "export/engine_glue.h"
#include "export/godot_text.h"

namespace impostor {
namespace {

// A pack reads these from its table. Its material holds only the first, impostorFrame, for the script.
std::span<const std::string_view> godot4Vectors(const GlueSource& source) {
  return kUniformNames.first(source.table != nullptr ? 1 : kUniformNames.size());
}

// Writing ALPHA makes a Godot material transparent, so each pass needs a shader of its own.
std::string addGodot4Shader(const GlueSource& source, std::string_view pass, Package& package) {
  const bool isPack = source.table != nullptr;
  // Godot has no global variables, so each input of a pack is a macro. Its compiler merges their reads.
  return addSharedFile(
      "impostor_" + lowerCase(pass), "gdshader",
      filled(embedded::godot4_gdshader,
             {{"defines", fmt::format("#define {}\n{}", pass, constantDefines(source))},
              {"vectors",
               fmt::format("uniform vec4 {};\n", fmt::join(godot4Vectors(source), ";\nuniform vec4 "))},
              {"table", isPack ? columnDefines("table_at") : ""},
              {"core", isPack ? withoutPlaces(embedded::impostor_glsl) : embedded::impostor_glsl},
              {"gloss", embedded::gloss_glsl}}),
      package);
}

std::string shaderResource(std::string_view file, std::string_view id) {
  return fmt::format("[ext_resource type=\"Shader\" path=\"{}\" id=\"{}\"]\n", file, id);
}

Bytes godot4Material(const GlueSource& source, const std::string& shader, Package& package) {
  std::string resources;
  std::string parameters;
  for (size_t index = 0; const std::string_view name : godot4Vectors(source))
    parameters += fmt::format("shader_parameter/{} = Vector4({})\n", name,
                              floatList(source.inputs.vectors.items[index++]));
  for (const BoundTexture& texture : source.textures) {
    if (texture.isStandIn) continue;
    resources += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"{}\"]\n",
                             stringLiteral(texture.file), texture.uniform);
    parameters += fmt::format("shader_parameter/{0} = ExtResource(\"{0}\")\n", texture.uniform);
  }
  std::string solids;
  if (source.blends()) {
    resources += shaderResource(addGodot4Shader(source, "SOLIDS", package), "solids");
    solids = fmt::format(
        "[sub_resource type=\"ShaderMaterial\" id=\"solids\"]\nshader = ExtResource(\"solids\")\n{}\n",
        parameters);
  }
  return filled(embedded::godot4_material_tres,
                {{"shader", shader},
                 {"resources", resources},
                 {"solids", solids},
                 {"nextPass", source.blends() ? "next_pass = SubResource(\"solids\")\n" : ""},
                 {"parameters", parameters}});
}

// In a pack, the second coordinate of each corner is its slot.
Bytes godot4Mesh(const GlueSource& source, const Sphere& bounds, size_t slot) {
  const auto listed = [](const auto& items) { return fmt::format("{}", fmt::join(asBytes(items), ", ")); };
  std::vector<glm::vec2> uvs = pictureCoordinates(source.card, source.framing.frame);
  for (glm::vec2& uv : uvs) uv.y += static_cast<float>(slot);
  const std::vector<uint16_t> indices = fanIndices(source.card);
  return filled(embedded::godot4_mesh_tres, {{"material", stringLiteral(source.name + ".material.tres")},
                                             {"bounds", boxRound(bounds)},
                                             {"frame", floatList(source.frame())},
                                             {"cornerCount", fmt::to_string(uvs.size())},
                                             {"indexCount", fmt::to_string(indices.size())},
                                             {"positions", listed(cornersOf(source))},
                                             {"uvs", listed(uvs)},
                                             {"indices", listed(indices)}});
}

// Adds the pack's script, and a mesh for each asset. Returns the script's name, and adds to the node's
// `properties`.
std::string addGodot4Pack(const GlueSource& source, const std::string& cardScript, std::string& properties,
                          Package& package) {
  OrderedJson assets;
  for (const PackTable::Asset& asset : source.table->assets) {
    assets[asset.name] = {asset.slot, asset.frames, asset.switchShare};
    package.files.push_back({fmt::format("{}.{}.mesh.tres", source.name, asset.name),
                             godot4Mesh(source, asset.bounds, asset.slot), true});
  }
  properties += fmt::format("assets = {}\nfirst_card = ExtResource(\"mesh\")\n", assets.dump());
  constexpr std::string_view kBase = "impostor_card.gd";
  std::string script = embedded::impostor_pack_gd;
  return addSharedFile("impostor_pack", "gd",
                       toBytes(script.replace(script.find(kBase), kBase.size(), cardScript)), package);
}

}  // namespace

void addGodot4Glue(GlueSource source, Package& package) {
  if (source.table != nullptr) addTableTexture(source, package);
  const std::string shader = addGodot4Shader(source, source.blends() ? "BLENDS" : "TESTS", package);
  std::string resources;
  std::string properties;
  if (source.alpha() == AlphaDrawing::Coverage) {
    resources = shaderResource(shader, "testing") +
                shaderResource(addGodot4Shader(source, "COVERS", package), "covering");
    properties = "testing_shader = ExtResource(\"testing\")\ncovering_shader = ExtResource(\"covering\")\n";
  }
  std::string script = addSharedFile("impostor_card", "gd", toBytes(embedded::impostor_card_gd), package);
  if (source.table != nullptr) {
    // Godot packages what a scene names, and does not follow a script's `extends`.
    resources += fmt::format("[ext_resource type=\"Script\" path=\"{}\" id=\"base\"]\n", script);
    script = addGodot4Pack(source, script, properties, package);
    properties += "metadata/impostorBase = ExtResource(\"base\")\n";
  }
  const std::string material = source.name + ".material.tres";
  const std::string mesh = source.name + ".mesh.tres";
  Bytes materialText = godot4Material(source, shader, package);
  package.files.push_back({material, std::move(materialText), true});
  package.files.push_back(
      {mesh, godot4Mesh(source, {source.framing.frame.center, source.card.radius}, 0), true});
  package.files.push_back(
      {source.name + ".tscn",
       filled(embedded::godot4_tscn, {{"script", script},
                                      {"mesh", stringLiteral(mesh)},
                                      {"material", stringLiteral(material)},
                                      {"resources", resources},
                                      {"properties", properties},
                                      {"frame", floatList(source.frame())},
                                      {"switchPixels", fmt::format("{}.0", source.inputs.switchPixels)}}),
       true});
}

}  // namespace impostor
