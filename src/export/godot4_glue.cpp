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

// What the shaders of cards and of near meshes share.
std::string godot4Effects() {
  return std::string(asText(
      filled(embedded::godot4_effects_glsl, {{"hooks", kGodotHooks}, {"effects", embedded::effects_glsl}})));
}

// Adds the resource that holds the wind and makes the materials of near meshes, and returns its name.
std::string addGodot4Effects(const GlueSource& source, Package& package) {
  std::vector<std::string> vectors;
  const PackTable* table = source.table;
  for (size_t slot = 0; slot < (table != nullptr ? table->slotCount() : 1); ++slot) {
    for (const ShaderVector each : kEffectVectors) {
      const glm::vec4 vector =
          table != nullptr ? table->vectorAt(slot, each) : glm::vec4(source.inputs.vectors[each]);
      vectors.push_back(fmt::format("Vector4({})", floatList(vector)));
    }
  }
  Bytes near = filled(embedded::godot4_near_gdshaderinc, {{"effects", godot4Effects()}});
  Bytes text = filled(
      embedded::godot4_effects_tres,
      {{"script", addSharedFile("impostor_effects", "gd", toBytes(embedded::impostor_effects_gd), package)},
       {"material", stringLiteral(source.name + ".material.tres")},
       {"near", addSharedFile("impostor_near", "gdshaderinc", std::move(near), package)},
       {"hooks", kGodotHooks},
       {"unedited", stringLiteral(embedded::hooks_glsl)},
       {"vectors", fmt::format("{}", fmt::join(vectors, ", "))},
       {"frame", floatList(source.frame())}});
  return package.files.emplace_back(PackedFile{source.name + ".effects.tres", std::move(text), true}).name;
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
              {"gloss", embedded::gloss_glsl},
              {"effects", godot4Effects()}}),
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
                 {"hooks", kGodotHooks},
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

void addGodot4Level(const GlueSource& source, Package& package) {
  std::string resources;
  const auto link = [&](std::string_view type, const std::string& file, std::string_view id) {
    resources += fmt::format("[ext_resource type=\"{}\" path={} id=\"{}\"]\n", type, stringLiteral(file), id);
  };
  link("Script", addSharedFile("impostor_level", "gd", toBytes(embedded::impostor_level_gd), package),
       "level");
  link("Script",
       addSharedFile("impostor_placements", "gd", toBytes(embedded::impostor_placements_gd), package),
       "reader");
  link("Script", addSharedFile("impostor_run", "gd", toBytes(embedded::impostor_run_gd), package), "run");
  link("Script", addSharedFile("impostor_near", "gd", toBytes(embedded::impostor_near_gd), package), "near");
  link("Resource", addGodot4Effects(source, package), "effects");
  link("Resource", source.level().placements, "placements");
  const auto addMaterial = [&](const GlueSource& own, const char* id) {
    Bytes text =
        godot4Material(own, addGodot4Shader(own, own.blends() ? "BLENDS" : "TESTS", package), package);
    link(
        "Material",
        package.files.emplace_back(PackedFile{fmt::format("{}.{}.tres", own.name, id), std::move(text), true})
            .name,
        id);
  };
  addMaterial(source, "material");
  // A pack that is lean already would add its shaders twice.
  if (const ShaderInputs lean = leanInputsOf(source); lean.vectors.items != source.inputs.vectors.items) {
    addMaterial({source.name, source.framing, source.card, lean, source.textures, source.table}, "lean");
  } else {
    link("Material", source.name + ".material.tres", "lean");
  }
  package.files.push_back({source.name + ".mesh.tres",
                           godot4Mesh(source, {source.framing.frame.center, source.card.radius}, 0), true});
  link("ArrayMesh", source.name + ".mesh.tres", "card");

  std::vector<std::string> names;
  std::vector<std::string> nearScenes;
  for (const PackTable::Asset& asset : source.table->assets) {
    names.push_back(stringLiteral(asset.name));
    if (!source.level().hasNearMeshes) continue;
    link("PackedScene", fmt::format("{}.{}.near.glb", source.name, asset.name),
         fmt::format("near{}", asset.slot));
    nearScenes.push_back(fmt::format("ExtResource(\"near{}\")", asset.slot));
  }
  package.files.push_back(
      {source.name + ".tscn",
       filled(embedded::godot4_level_tscn, {{"resources", resources},
                                            {"names", fmt::format("{}", fmt::join(names, ", "))},
                                            {"nearScenes", fmt::format("{}", fmt::join(nearScenes, ", "))},
                                            {"frame", floatList(source.frame())}}),
       true});
}

}  // namespace

void addGodot4Glue(GlueSource source, Package& package) {
  if (source.table != nullptr) addTableTexture(source, package);
  if (source.isLevel()) return addGodot4Level(source, package);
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
  const std::string effects = addGodot4Effects(source, package);
  Bytes materialText = godot4Material(source, shader, package);
  package.files.push_back({material, std::move(materialText), true});
  package.files.push_back(
      {mesh, godot4Mesh(source, {source.framing.frame.center, source.card.radius}, 0), true});
  package.files.push_back(
      {source.name + ".tscn",
       filled(embedded::godot4_tscn, {{"script", script},
                                      {"mesh", stringLiteral(mesh)},
                                      {"material", stringLiteral(material)},
                                      {"effects", stringLiteral(effects)},
                                      {"resources", resources},
                                      {"properties", properties},
                                      {"frame", floatList(source.frame())},
                                      {"switchPixels", fmt::format("{}.0", source.inputs.switchPixels)}}),
       true});
}

}  // namespace impostor
