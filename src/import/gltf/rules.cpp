#include "import/gltf/rules.h"

#include <algorithm>
#include <array>
#include <map>

namespace impostor::gltf {
namespace {

using Kind = Rule::Kind;

Rule number() {
  return {Kind::Number};
}
Rule boolean() {
  return {Kind::Boolean};
}
Rule whole(std::vector<Json> choices = {}) {
  return {Kind::Whole, {}, std::move(choices)};
}
// May be more than an int holds, where a buffer stands for decompressed data.
Rule byteCount() {
  return {Kind::ByteCount};
}

Rule text(std::vector<Json> choices = {}) {
  return {Kind::Text, {}, std::move(choices)};
}
Rule indexInto(const char* target) {
  return {Kind::Index, {}, {}, target};
}
Rule listOf(const Rule& item) {
  return {Kind::List, {item}};
}
Rule numbers(size_t length) {
  return {Kind::List, {number()}, {}, {}, length};
}
Rule color() {
  return {Kind::List, {number()}, {}, {}, 3, true};
}
Rule dictionaryOf(const Rule& item) {
  return {Kind::Dictionary, {item}};
}
Rule object(std::vector<Rule> members) {
  return {Kind::Object, std::move(members)};
}

Rule may(const char* key, Rule rule) {
  rule.key = key;
  return rule;
}

Rule must(const char* key, Rule rule) {
  rule.required = true;
  return may(key, std::move(rule));
}

Rule name() {
  return may("name", {Kind::Name});
}
Rule extensions(std::vector<Rule> members) {
  return may("extensions", object(std::move(members)));
}
Rule attributes() {
  return dictionaryOf(indexInto("accessors"));
}

Rule bufferView() {
  const Rule meshopt =
      object({must("buffer", indexInto("buffers")), may("byteOffset", whole()), must("byteLength", whole()),
              must("byteStride", whole()), must("count", whole()),
              must("mode", text({"ATTRIBUTES", "TRIANGLES", "INDICES"})),
              may("filter", text({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"}))});
  return object({must("buffer", indexInto("buffers")), may("byteOffset", byteCount()),
                 must("byteLength", byteCount()), may("byteStride", whole()),
                 extensions({may("EXT_meshopt_compression", meshopt)})});
}

Rule accessor() {
  const Rule view = must("bufferView", indexInto("bufferViews"));
  const Rule sparse = object({must("count", whole()),
                              must("indices", object({view, may("byteOffset", whole()),
                                                      must("componentType", whole({5121, 5123, 5125}))})),
                              must("values", object({view, may("byteOffset", whole())}))});
  return object({may("bufferView", indexInto("bufferViews")), may("byteOffset", byteCount()),
                 must("componentType", whole({5120, 5121, 5122, 5123, 5125, 5126})),
                 may("normalized", boolean()), must("count", whole()),
                 must("type", text({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"})),
                 may("sparse", sparse)});
}

Rule sampler() {
  const Rule wrap = whole({33071, 33648, 10497});
  return object({may("magFilter", whole()), may("wrapS", wrap), may("wrapT", wrap)});
}

Rule texture() {
  const Rule source = may("source", indexInto("images"));
  return object(
      {source, may("sampler", indexInto("samplers")),
       extensions({may("EXT_texture_webp", object({source})), may("KHR_texture_basisu", object({source}))})});
}

Rule textureUse() {
  const Rule transform = object({may("offset", numbers(2)), may("rotation", number()),
                                 may("scale", numbers(2)), may("texCoord", whole())});
  return object({must("index", indexInto("textures")), may("texCoord", whole()), may("scale", number()),
                 may("strength", number()), extensions({may("KHR_texture_transform", transform)})});
}

Rule material() {
  const Rule metalRough = object({may("baseColorFactor", numbers(4)), may("baseColorTexture", textureUse()),
                                  may("metallicFactor", number()), may("roughnessFactor", number()),
                                  may("metallicRoughnessTexture", textureUse())});
  const Rule specGloss = object({may("diffuseFactor", numbers(4)), may("diffuseTexture", textureUse()),
                                 may("specularFactor", numbers(3)), may("glossinessFactor", number()),
                                 may("specularGlossinessTexture", textureUse())});
  const Rule glass = object({may("transmissionFactor", number()), may("transmissionTexture", textureUse())});
  const Rule specular = object({may("specularFactor", number())});
  const Rule transmission =
      object({may("diffuseTransmissionFactor", number()), may("diffuseTransmissionTexture", textureUse())});
  return object(
      {name(), may("pbrMetallicRoughness", metalRough), may("normalTexture", textureUse()),
       may("occlusionTexture", textureUse()), may("emissiveTexture", textureUse()),
       may("emissiveFactor", color()), may("alphaMode", text({"OPAQUE", "MASK", "BLEND"})),
       may("alphaCutoff", number()), may("doubleSided", boolean()),
       extensions({may("KHR_materials_pbrSpecularGlossiness", specGloss),
                   may("KHR_materials_unlit", object({})), may("KHR_materials_transmission", glass),
                   may("KHR_materials_specular", specular),
                   may("KHR_materials_diffuse_transmission", transmission),
                   may("KHR_materials_emissive_strength", object({may("emissiveStrength", number())}))})});
}

Rule mesh() {
  const Rule draco =
      object({must("bufferView", indexInto("bufferViews")), must("attributes", dictionaryOf(whole()))});
  const Rule mapping = object({must("material", indexInto("materials")), must("variants", listOf(whole()))});
  const Rule primitive =
      object({must("attributes", attributes()), may("indices", indexInto("accessors")),
              may("material", indexInto("materials")), may("mode", whole({0, 1, 2, 3, 4, 5, 6})),
              may("targets", listOf(attributes())),
              extensions({may("KHR_draco_mesh_compression", draco),
                          may("KHR_materials_variants", object({may("mappings", listOf(mapping))}))})});
  return object({name(), may("primitives", listOf(primitive)), may("weights", listOf(number()))});
}

Rule node() {
  return object({name(), may("children", listOf(indexInto("nodes"))), may("mesh", indexInto("meshes")),
                 may("skin", indexInto("skins")), may("matrix", numbers(16)), may("translation", numbers(3)),
                 may("rotation", numbers(4)), may("scale", numbers(3)), may("weights", listOf(number())),
                 extensions({may("EXT_mesh_gpu_instancing", object({must("attributes", attributes())})),
                             may("MSFT_lod", object({may("ids", listOf(indexInto("nodes")))})),
                             may("KHR_node_visibility", object({may("visible", boolean())}))})});
}

Rule animation() {
  const Rule target = object({may("node", indexInto("nodes")), must("path", text())});
  const Rule keyframes =
      object({must("input", indexInto("accessors")), must("output", indexInto("accessors")),
              may("interpolation", text({"LINEAR", "STEP", "CUBICSPLINE"}))});
  return object({name(), may("channels", listOf(object({must("sampler", whole()), must("target", target)}))),
                 may("samplers", listOf(keyframes))});
}

}  // namespace

const Rule& documentRule() {
  static const Rule rule = object({
      may("buffers", listOf(object({may("uri", text()), must("byteLength", byteCount())}))),
      may("bufferViews", listOf(bufferView())),
      may("accessors", listOf(accessor())),
      may("images", listOf(object({may("uri", text()), may("bufferView", indexInto("bufferViews"))}))),
      may("samplers", listOf(sampler())),
      may("textures", listOf(texture())),
      may("materials", listOf(material())),
      may("meshes", listOf(mesh())),
      may("nodes", listOf(node())),
      may("skins", listOf(object({must("joints", listOf(indexInto("nodes"))),
                                  may("inverseBindMatrices", indexInto("accessors"))}))),
      may("animations", listOf(animation())),
      may("scenes", listOf(object({name(), may("nodes", listOf(indexInto("nodes")))}))),
      may("scene", indexInto("scenes")),
      extensions({may("KHR_materials_variants",
                      object({may("variants", listOf(object({must("name", {Kind::Name})})))}))}),
  });
  return rule;
}

const Rule& extensionListRule() {
  static const Rule rule = object({may("extensionsRequired", listOf(text()))});
  return rule;
}

const Rule& textureUseRule() {
  static const Rule rule = textureUse();
  return rule;
}

bool isKnownExtension(std::string_view name) {
  constexpr std::array kImplemented{
      "EXT_mesh_gpu_instancing",
      "EXT_meshopt_compression",
      "EXT_texture_webp",
      "KHR_draco_mesh_compression",
      "KHR_materials_emissive_strength",
      "KHR_materials_pbrSpecularGlossiness",
      "KHR_materials_unlit",
      "KHR_materials_variants",
      "KHR_mesh_quantization",
      "KHR_node_visibility",
      "KHR_texture_transform",
      "KHR_materials_diffuse_transmission",
      "KHR_materials_transmission",
      "MSFT_lod",
      "KHR_texture_basisu",  // Refused only if the bake needs such a texture.
  };
  constexpr std::array kLightingOnly{
      "EXT_lights_image_based",    "KHR_lights_punctual",      "KHR_materials_anisotropy",
      "KHR_materials_clearcoat",   "KHR_materials_dispersion", "KHR_materials_ior",
      "KHR_materials_iridescence", "KHR_materials_sheen",      "KHR_materials_specular",
      "KHR_materials_volume",      "KHR_xmp_json_ld",
  };
  return std::ranges::count(kImplemented, name) + std::ranges::count(kLightingOnly, name) > 0;
}

std::vector<std::string> unbakedExtensionsOf(const Json& material) {
  // Each does nothing while this member is missing or zero.
  static const std::map<std::string, const char*> strengths{
      {"KHR_materials_anisotropy", "anisotropyStrength"},
      {"KHR_materials_clearcoat", "clearcoatFactor"},
      {"KHR_materials_iridescence", "iridescenceFactor"},
      {"KHR_materials_sheen", "sheenColorFactor"},
      {"KHR_materials_volume", "attenuationDistance"}};
  const auto isSet = [](const Json& number) { return number.is_number() && number.get<double>() > 0; };
  std::vector<std::string> names;
  if (!material.contains("extensions") || !material["extensions"].is_object()) return names;
  for (const auto& [name, extension] : material["extensions"].items()) {
    const auto strength = strengths.find(name);
    const bool shows =
        strength != strengths.end() && extension.contains(strength->second) &&
        std::any_of(extension[strength->second].begin(), extension[strength->second].end(), isSet);
    if (shows || !isKnownExtension(name)) names.push_back(name);
  }
  return names;
}

}  // namespace impostor::gltf
