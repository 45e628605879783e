#include "embedded/runtime.h"
#include "export/engine_glue.h"
#include "export/text_template.h"
#include "export/unity_assets.h"

namespace impostor {
namespace {

// The core and the passes, which a folder's exports share. Returns the name of the latter.
std::string addUnityIncludes(const GlueSource& source, const std::string& common, Package& package) {
  std::string places;
  for (const std::string& column : tableColumns()) {
    if (column.ends_with("Place")) places += fmt::format("#define {} float4(0, 0, 1, 1)\n", column);
  }
  const std::string core =
      addSharedFile("Impostor", "hlsl", toBytes(withoutPlaces(embedded::impostor_hlsl)), package);
  return addSharedFile(
      "ImpostorPasses", "hlsl",
      filled(embedded::unity_passes_hlsl, {{"vectors", fmt::format("{}", fmt::join(kUniformNames, ", "))},
                                           {"textures", textureList(source)},
                                           {"table", columnDefines("TableAt")},
                                           {"places", places},
                                           {"common", common},
                                           {"core", core}}),
      package);
}

// Each export has its own, so that its constants are compiled in, and so that no two folders hold one GUID.
Bytes unityShader(const GlueSource& source, const std::string& passes) {
  std::string properties;
  for (const std::string_view name : kUniformNames)
    properties += fmt::format("        {0} (\"{0}\", Vector) = (0, 0, 0, 0)\n", name);
  for (const BoundTexture& texture : source.textures)
    properties +=
        fmt::format("        [NoScaleOffset] {0} (\"{0}\", 2D) = \"black\" {{}}\n", texture.uniform);
  if (source.table != nullptr)
    properties += "        _Slot (\"Slot\", Float) = 0\n        _Tint (\"Tint\", Color) = (1, 1, 1, 1)\n";
  if (source.isLevel())
    properties +=
        "        _Viewer (\"Viewer\", Vector) = (0, 0, 0, 0)\n        _Ranges (\"Ranges\", Vector) = (-2, "
        "-1, 1000000000, 2000000000)\n";
  const bool blends = source.blends();
  const bool covers = source.alpha() == AlphaDrawing::Coverage;
  // Or URP would give a blended card the screen-space occlusion and shadows of what lies behind it.
  const std::string surface = blends ? "#define _SURFACE_TYPE_TRANSPARENT 1\n" : "";
  return filled(
      embedded::unity_shader,
      {{"name", plainName(source.name)},
       {"properties", properties},
       {"lighting", embedded::unity_lighting_shader},
       {"tags", blends ? R"("RenderType" = "Transparent" "Queue" = "Transparent")"
                       : R"("RenderType" = "TransparentCutout" "Queue" = "AlphaTest")"},
       {"defines", constantDefines(source) + surface},
       {"solids",
        blends ? std::string(asText(filled(embedded::unity_solids_shader, {{"passes", passes}}))) : ""},
       {"state",
        fmt::format(
            "            ZWrite {}\n            AlphaToMask {}\n            Blend {}, One OneMinusSrcAlpha\n",
            blends ? "Off" : "On", covers ? "On" : "Off", blends ? "SrcAlpha OneMinusSrcAlpha" : "One Zero")},
       {"passes", passes}});
}

UnityMaterial unityMaterial(const GlueSource& source) {
  UnityMaterial material{source.name, guidOf(source.name + ".impostor.shader"), {}, -1, {}, {}, {}};
  for (const BoundTexture& texture : source.textures) {
    if (!texture.isStandIn) material.textures[texture.uniform] = texture.file;
  }
  for (size_t index = 0; const std::string_view name : kUniformNames)
    material.vectors[std::string(name)] = source.inputs.vectors.items[index++];
  material.floats["_Flipped"] = source.textures[0].file.ends_with(".dds") ? 1 : 0;
  return material;
}

// The card in Unity's own form, with a material for each asset. Prefabs can refer to these, as their GUID is
// known.
Bytes unityCardAsset(const GlueSource& source) {
  Mesh card;
  for (const glm::vec3& corner : standingCorners(source.card, source.framing))
    card.positions.push_back(glm::vec3(source.framing.pivot) + corner);
  card.uvs[Slot::BaseColor] = pictureCoordinates(source.card, source.framing.frame);
  for (int corner = 2; corner < std::ssize(card.positions); ++corner)
    card.triangles.emplace_back(0, corner - 1, corner);
  const glm::dvec3 center = source.framing.frame.center;
  std::string text(kUnityHeading);
  text += unityObjectOf(source.name + ".card", {&card, 1},
                        {center - source.card.radius, center + source.card.radius}, kUnityMeshId);
  UnityMaterial material = unityMaterial(source);
  if (source.table == nullptr) return toBytes(text + unityObjectOf(material, kUnityMaterialId));
  for (const PackTable::Asset& asset : source.table->assets) {
    material.name = asset.name;
    material.floats["_Slot"] = static_cast<float>(asset.slot);
    // The shader reads its table. These are for the script that makes the near mesh's materials.
    for (const ShaderVector each : kEffectVectors)
      material.vectors[std::string(kVectorNames[static_cast<size_t>(each)])] =
          source.table->vectorAt(asset.slot, each);
    text += unityObjectOf(material, kUnityMaterialId + 2 * asset.slot);
  }
  return toBytes(text);
}

// Unity reads no glTF by itself, and culls by the vertices. So a last triangle spans the bounds; its corners
// share one UV, so the shader gives it no area.
Bytes unityCard(const GlueSource& source) {
  const Framing& framing = source.framing;
  const std::vector<glm::vec2> uvs = pictureCoordinates(source.card, framing.frame);
  std::string text = "g card\n";
  const auto addVertex = [&](glm::vec3 position, glm::vec2 uv) {
    text += fmt::format("v {} {} {}\nvt {} {}\n", position.x, position.y, position.z, uv.x, uv.y);
  };
  for (size_t index = 0; const glm::vec3& corner : standingCorners(source.card, framing))
    addVertex(framing.pivot + glm::dvec3(corner), uvs[index++]);
  for (const glm::dvec3 corner : {glm::dvec3(-1), glm::dvec3(1), glm::dvec3(1, -1, 1)})
    addVertex(framing.frame.center + corner * source.card.radius, uvs[0]);
  const auto addFace = [&](size_t first, size_t second) {
    text += fmt::format("f {0}/{0} {1}/{1} {2}/{2}\n", first, second, second + 1);
  };
  for (size_t corner = 2; corner < uvs.size(); ++corner) addFace(1, corner);
  addFace(uvs.size() + 1, uvs.size() + 2);
  return toBytes(text);
}

void addWithMeta(const std::string& file, Bytes bytes, std::string_view importer, Package& package) {
  package.files.push_back({file, std::move(bytes), true});
  package.files.push_back(unityMetaOf(file, importer));
}

constexpr std::string_view kShaderImporter = "ShaderImporter:\n  externalObjects: {}";

std::string nearShaderOf(const GlueSource& source) {
  return source.name + ".near.shader";
}

// A project may hold a class only once, and names that differ can have the same plain one.
std::string effectsClassOf(const GlueSource& source) {
  const std::string plain = plainName(source.name);
  return plain == source.name ? "Effects_" + plain
                              : fmt::format("Effects_{}_{:.8}", plain, guidOf(source.name));
}

// The shader that gives wind and the hooks to a near mesh, and the script that puts it on one.
void addUnityEffects(const GlueSource& source, const std::string& common, Package& package) {
  const std::string passes =
      addSharedFile("ImpostorNear", "hlsl", filled(embedded::unity_near_hlsl, {{"common", common}}), package);
  addWithMeta(nearShaderOf(source),
              filled(embedded::unity_near_shader, {{"name", plainName(source.name)},
                                                   {"lighting", embedded::unity_lighting_shader},
                                                   {"passes", passes}}),
              kShaderImporter, package);
  const std::string script = effectsClassOf(source);
  addWithMeta(
      script + ".cs", filled(embedded::unity_effects_cs, {{"class", script}}),
      fmt::format("MonoImporter:\n  externalObjects: {{}}\n  serializedVersion: 2\n  defaultReferences:\n"
                  "  - nearShader: {{fileID: 4800000, guid: {}, type: 3}}",
                  guidOf(nearShaderOf(source))),
      package);
}

// Each level has a class of its own, since a project may hold a class only once.
void addUnityLevel(const GlueSource& source, const std::string& passes, Package& package) {
  const ShaderInputs inputs = leanInputsOf(source);
  const GlueSource lean{source.name + ".lean", source.framing, source.card, inputs,
                        source.textures,       source.table};
  addWithMeta(lean.name + ".impostor.shader", unityShader(lean, passes), kShaderImporter, package);
  addWithMeta(lean.name + ".mat",
              toBytes(std::string(kUnityHeading) + unityObjectOf(unityMaterial(lean), kUnityMaterialId)),
              fmt::format("NativeFormatImporter:\n  mainObjectFileID: {}", kUnityMaterialId), package);
  const std::string script = "Level_" + plainName(source.name);
  addWithMeta(script + ".cs",
              filled(embedded::unity_level_cs, {{"class", script}, {"effects", effectsClassOf(source)}}),
              "MonoImporter:\n  externalObjects: {}", package);
  package.files.push_back(
      unityMetaOf(source.level().placements, "TextScriptImporter:\n  externalObjects: {}"));

  std::vector<std::string> names;
  std::vector<std::string> prefabs;
  for (const PackTable::Asset& asset : source.table->assets) {
    names.push_back(stringLiteral(asset.name));
    if (source.level().hasNearMeshes)
      prefabs.push_back(fmt::format("{{fileID: 1, guid: {}, type: 3}}",
                                    guidOf(fmt::format("{}.{}.prefab", source.name, asset.name))));
  }
  Bytes prefab = toBytes(kUnityHeading);
  append(prefab, filled(embedded::unity_level_yaml, {{"name", plainName(source.name)},
                                                     {"script", guidOf(script + ".cs")},
                                                     {"placements", guidOf(source.level().placements)},
                                                     {"card", guidOf(source.name + ".card.asset")},
                                                     {"lean", guidOf(lean.name + ".mat")},
                                                     {"nearShader", guidOf(nearShaderOf(source))},
                                                     {"names", unitySequence(names)},
                                                     {"prefabs", unitySequence(prefabs)}}));
  package.files.push_back({source.name + ".prefab", std::move(prefab), true});
}

}  // namespace

void addUnityGlue(GlueSource source, Package& package) {
  const std::string common = addSharedFile(
      "ImpostorCommon", "hlsl",
      filled(embedded::unity_common_hlsl, {{"hooks", kUnityHooks}, {"effects", embedded::effects_hlsl}}),
      package);
  const std::string passes = addUnityIncludes(source, common, package);
  addUnityEffects(source, common, package);
  if (source.table != nullptr) addTableTexture(source, package);
  std::map<std::string, bool> isSrgbByFile;
  for (const BoundTexture& texture : source.textures) isSrgbByFile[texture.file] = texture.srgb;
  for (const auto& [file, srgb] : isSrgbByFile) {
    package.files.push_back({file + ".meta", filled(embedded::unity_texture_meta,
                                                    {{"guid", guidOf(file)}, {"srgb", srgb ? "1" : "0"}})});
  }
  addWithMeta(source.name + ".impostor.shader", unityShader(source, passes), kShaderImporter, package);
  addWithMeta(source.name + ".card.asset", unityCardAsset(source),
              fmt::format("NativeFormatImporter:\n  mainObjectFileID: {}", kUnityMeshId), package);
  if (source.isLevel()) addUnityLevel(source, passes, package);
  package.files.push_back(
      {source.name + ".mat",
       toBytes(std::string(kUnityHeading) + unityObjectOf(unityMaterial(source), kUnityMaterialId)), true});
  package.files.push_back({source.name + ".card.obj", unityCard(source)});
}

}  // namespace impostor
