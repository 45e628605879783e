#include <assimp/scene.h>

#include <map>

#include "base/text.h"
#include "import/assimp/convert.h"
#include "import/gltf/rules.h"

namespace impostor::converted {
namespace {

class Properties {
 public:
  explicit Properties(const aiMaterial& material) : material_(material) {}

  // As many floats or integers as are stored, and then the rest of `values`.
  template <class Number, size_t Count>
  [[nodiscard]] std::array<Number, Count> numbers(const char* key, std::array<Number, Count> values,
                                                  unsigned type = 0) const {
    const aiMaterialProperty* found = find(key, type);
    if (found != nullptr)
      std::memcpy(values.data(), found->mData, std::min<size_t>(found->mDataLength, sizeof values));
    return values;
  }

  [[nodiscard]] float number(const char* key, float fallback) const {
    const float value = numbers(key, std::array{fallback})[0];
    return std::isfinite(value) ? value : fallback;
  }

  [[nodiscard]] glm::vec3 color(const char* key, float grey) const {
    const std::array values = numbers(key, std::array{grey, grey, grey});
    return glm::clamp(glm::vec3(values[0], values[1], values[2]), 0.0F, 1e6F);
  }

  [[nodiscard]] std::string text(const char* key, unsigned type = 0) const {
    const aiMaterialProperty* found = find(key, type);
    return found == nullptr || found->mType != aiPTI_String ? "" : found->mData + sizeof(uint32_t);
  }

 private:
  [[nodiscard]] const aiMaterialProperty* find(std::string_view key, unsigned type) const {
    for (const aiMaterialProperty* each : std::span(material_.mProperties, material_.mNumProperties)) {
      if (each->mKey.C_Str() == key && each->mSemantic == type && each->mIndex == 0) return each;
    }
    return nullptr;
  }

  const aiMaterial& material_;
};

std::string_view fileNameOf(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

// Bytes that are not UTF-8 would not survive in JSON.
std::string asUri(const std::string& path) {
  std::string uri;
  for (const char letter : path)
    uri += static_cast<uint8_t>(letter) > 127 && !isUtf8(path)
               ? fmt::format("%{:02X}", static_cast<uint8_t>(letter))
               : std::string(1, letter);
  return uri;
}

class MaterialWriter {
 public:
  MaterialWriter(const aiScene& scene, GlbBuilder& glb) : scene_(scene), glb_(glb) {}

  void add(const Properties& source, bool isOwn) {
    const OrderedJson color = textureOf(source, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
    const OrderedJson normals = textureOf(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
    const OrderedJson glow = textureOf(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
    const OrderedJson extra{{"opacityTexture", textureOf(source, {aiTextureType_OPACITY})},
                            {"roughnessTexture", textureOf(source, {aiTextureType_DIFFUSE_ROUGHNESS})},
                            {"metalnessTexture", textureOf(source, {aiTextureType_METALNESS})},
                            {"isBumpMap", normals.is_null()}};
    // Exporters disagree on which way transparency runs, so a material that would vanish is taken as solid.
    const float opacity = source.number("$mat.opacity", 1);
    const bool isCut = !extra["opacityTexture"].is_null();
    const bool blends = !isCut && opacity > 0 && opacity < 1;
    // In these formats a texture takes the place of the colour.
    const glm::vec3 tint = color.is_null() && isOwn ? source.color("$clr.diffuse", 1) : glm::vec3(1);
    const OrderedJson surface{
        {"baseColorFactor", toJson(glm::vec4(tint, blends ? opacity : 1))},
        {"baseColorTexture", color},
        {"roughnessFactor",
         extra["roughnessTexture"].is_null() ? source.number("$mat.roughnessFactor", 1) : 1},
        {"metallicFactor",
         extra["metalnessTexture"].is_null() ? source.number("$mat.metallicFactor", 0) : 1}};
    OrderedJson json{
        {"name", source.text("?mat.name")},
        {"pbrMetallicRoughness", surface},
        {"normalTexture", normals.is_null() ? textureOf(source, {aiTextureType_HEIGHT}) : normals},
        {"emissiveTexture", glow},
        {"emissiveFactor", toJson(glow.is_null() ? source.color("$clr.emissive", 0) : glm::vec3(1))},
        {"alphaMode", isCut    ? "MASK"
                      : blends ? "BLEND"
                               : "OPAQUE"},
        {"doubleSided", true},
        {"extensions", {{gltf::kConvertedExtension, extra}}}};
    dropNulls(json);
    glb_.add("materials", json);
  }

 private:
  static void dropNulls(OrderedJson& object) {
    for (auto member = object.begin(); member != object.end();) {
      if (member->is_object()) dropNulls(*member);
      member = member->is_null() ? object.erase(member) : std::next(member);
    }
  }

  size_t addImage(const std::string& reference) {
    const std::span embedded(scene_.mTextures, scene_.mNumTextures);
    for (size_t index = 0; const aiTexture* texture : embedded) {
      const bool isMeant = reference == fmt::format("*{}", index++) ||
                           fileNameOf(texture->mFilename.C_Str()) == fileNameOf(reference);
      if (isMeant && texture->mHeight == 0 && texture->mWidth > 0)
        return glb_.addPng({&texture->pcData->b, texture->mWidth});
    }
    return glb_.add("images", {{"uri", asUri(reference)}});
  }

  // The first of these kinds that it has, or null.
  OrderedJson textureOf(const Properties& source, std::initializer_list<aiTextureType> types) {
    const auto* type = std::ranges::find_if(
        types, [&](aiTextureType each) { return !source.text("$tex.file", each).empty(); });
    if (type == types.end()) return {};
    const std::string reference = source.text("$tex.file", *type);
    if (!images_.contains(reference)) images_[reference] = addImage(reference);
    const auto wrapOf = [&](const char* key) {
      const int mode = source.numbers(key, std::array{0}, *type)[0];
      return mode == aiTextureMapMode_Clamp ? 33071 : mode == aiTextureMapMode_Mirror ? 33648 : 10497;
    };
    const auto [entry, isNew] =
        textures_.try_emplace({images_[reference], wrapOf("$tex.mapmodeu"), wrapOf("$tex.mapmodev")});
    const auto [image, wrapU, wrapV] = entry->first;
    if (isNew)
      entry->second = glb_.add(
          "textures",
          {{"source", image}, {"sampler", glb_.add("samplers", {{"wrapS", wrapU}, {"wrapT", wrapV}})}});
    // The meshes' v is flipped, to run down the image.
    const auto [shiftU, shiftV, scaleU, scaleV] =
        source.numbers("$tex.uvtrafo", std::array{0.0F, 0.0F, 1.0F, 1.0F}, *type);
    return {{"index", entry->second},
            {"texCoord", std::max(source.numbers("$tex.uvwsrc", std::array{0}, *type)[0], 0)},
            {"extensions",
             {{"KHR_texture_transform",
               {{"offset", {shiftU, 1 - scaleV - shiftV}}, {"scale", {scaleU, scaleV}}}}}}};
  }

  const aiScene& scene_;
  GlbBuilder& glb_;
  std::map<std::string, size_t> images_;
  std::map<std::tuple<size_t, int, int>, size_t> textures_;
};

}  // namespace

void addMaterials(const aiScene& scene, bool hasOwnMaterials, GlbBuilder& glb) {
  MaterialWriter writer(scene, glb);
  for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
    const Properties source(*material);
    writer.add(source, hasOwnMaterials && source.text("?mat.name") != AI_DEFAULT_MATERIAL_NAME);
  }
}

}  // namespace impostor::converted
