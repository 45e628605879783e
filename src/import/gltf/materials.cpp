#include "import/gltf/materials.h"

#include "base/text.h"
#include "import/gltf/keep.h"

namespace impostor::gltf {
namespace {

using tinygltf::Value;

constexpr double kFaintHighlight = 0.25;  // Of the usual one.

struct TextureUse {
  int texture = -1;
  UvSource uvs;
  bool readsAlpha = false;
};

template <class Vector>
Vector vectorOr(const Value& list, Vector fallback) {
  for (int index = 0; index < static_cast<int>(list.ArrayLen()); ++index)
    fallback[index] = list.Get(index).GetNumberAsDouble();
  return fallback;
}

TextureUse textureUse(int texture, int set, const Value& transform) {
  return {
      texture,
      {integerOr(memberOf(transform, "texCoord"), set),
       vectorOr(memberOf(transform, "offset"), glm::dvec2(0)),
       vectorOr(memberOf(transform, "scale"), glm::dvec2(1)), numberOr(memberOf(transform, "rotation"), 0)}};
}

template <class Info>
TextureUse textureUse(const Info& info) {
  return textureUse(info.index, info.texCoord, extensionOf(info.extensions, "KHR_texture_transform"));
}

TextureUse textureUse(const Value& info) {
  return textureUse(integerOr(memberOf(info, "index"), -1), integerOr(memberOf(info, "texCoord"), 0),
                    memberOf(memberOf(info, "extensions"), "KHR_texture_transform"));
}

Wrap wrapOf(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

// Fills in the material's numbers, and says which textures it reads.
PerSlot<TextureUse> describe(const tinygltf::Material& source, Material& material) {
  material.alphaMode = kAlphaModeNames.find(source.alphaMode).value_or(AlphaMode::Opaque);
  material.alphaCutoff = static_cast<float>(source.alphaCutoff);
  material.doubleSided = source.doubleSided;
  material.normalScale = static_cast<float>(source.normalTexture.scale);

  PerSlot<TextureUse> uses;
  if (const Value& specGloss = extensionOf(source.extensions, "KHR_materials_pbrSpecularGlossiness");
      specGloss.IsObject()) {
    material.baseColor = vectorOr(memberOf(specGloss, "diffuseFactor"), glm::dvec4(1));
    uses[Slot::BaseColor] = textureUse(memberOf(specGloss, "diffuseTexture"));
    material.metalness = 0;
    material.isGlossiness = true;
    material.roughness = static_cast<float>(numberOr(memberOf(specGloss, "glossinessFactor"), 1));
    uses[Slot::Roughness] = textureUse(memberOf(specGloss, "specularGlossinessTexture"));
    uses[Slot::Roughness].readsAlpha = true;
    if (vectorOr(memberOf(specGloss, "specularFactor"), glm::dvec3(1)) == glm::dvec3(0)) {
      material.roughness = 0;
      uses[Slot::Roughness] = {};
    }
  } else {
    const std::vector<double>& factor = source.pbrMetallicRoughness.baseColorFactor;
    material.baseColor = {factor[0], factor[1], factor[2], factor[3]};
    uses[Slot::BaseColor] = textureUse(source.pbrMetallicRoughness.baseColorTexture);
    material.metalness = static_cast<float>(source.pbrMetallicRoughness.metallicFactor);
    material.roughness = static_cast<float>(source.pbrMetallicRoughness.roughnessFactor);
    uses[Slot::Roughness] = uses[Slot::Metalness] =
        textureUse(source.pbrMetallicRoughness.metallicRoughnessTexture);
  }
  if (source.extensions.contains("KHR_materials_unlit")) {  // The rest is only its fallback.
    material.isUnlit = true;
    material.metalness = 0;
    material.roughness = material.isGlossiness ? 0 : 1;
    return {{uses[Slot::BaseColor]}};
  }
  if (hasFaintHighlight(source, material)) {
    material.roughness = material.isGlossiness ? 0 : 1;
    uses[Slot::Roughness] = {};
  }
  if (material.metalness == 0) uses[Slot::Metalness] = {};
  uses[Slot::Normal] = textureUse(source.normalTexture);
  uses[Slot::Occlusion] = textureUse(source.occlusionTexture);
  material.occlusionStrength = static_cast<float>(source.occlusionTexture.strength);
  uses[Slot::Emissive] = textureUse(source.emissiveTexture);
  if (const Value& passing = extensionOf(source.extensions, "KHR_materials_diffuse_transmission");
      passing.IsObject()) {
    material.translucency = std::clamp(numberOr(memberOf(passing, "diffuseTransmissionFactor"), 0), 0.0, 1.0);
    uses[Slot::Translucency] = textureUse(memberOf(passing, "diffuseTransmissionTexture"));
    uses[Slot::Translucency].readsAlpha = true;
  }
  const Value& emissive = extensionOf(source.extensions, "KHR_materials_emissive_strength");
  const std::vector<double>& glow = source.emissiveFactor;
  if (glow.size() == 3)
    material.emission =
        glm::dvec3(glow[0], glow[1], glow[2]) * numberOr(memberOf(emissive, "emissiveStrength"), 1);
  return uses;
}

std::string nameOf(const tinygltf::Model& model, int material) {
  return model.materials[material].name.empty() ? fmt::format("materials[{}]", material)
                                                : model.materials[material].name;
}

}  // namespace

bool hasFaintHighlight(const tinygltf::Material& source, const Material& material) {
  const Value& specular = extensionOf(source.extensions, "KHR_materials_specular");
  return material.metalness == 0 && numberOr(memberOf(specular, "specularFactor"), 1) < kFaintHighlight;
}

MaterialReader::MaterialReader(Document& document, SceneBuilder& builder)
    : document_(document), builder_(builder) {
  const Value& variants =
      memberOf(extensionOf(document.model().extensions, "KHR_materials_variants"), "variants");
  std::vector<std::string>& names = builder.contents().variants;
  for (const Value& variant : variants.Get<Value::Array>())
    names.push_back(memberOf(variant, "name").Get<std::string>());
  std::vector<std::string> materials{"default"};
  for (int index = 0; index < std::ssize(document.model().materials); ++index)
    materials.push_back(nameOf(document.model(), index));
  builder.declareMaterials(materials);
  if (const auto& choice = builder.options().variant) variant_ = choose(*choice, names, "variant");
}

const MaterialBinding& MaterialReader::bindingFor(const tinygltf::Primitive& primitive) {
  int index = primitive.material;
  for (const Value& mapping :
       memberOf(extensionOf(primitive.extensions, "KHR_materials_variants"), "mappings")
           .Get<Value::Array>()) {
    for (const Value& variant : memberOf(mapping, "variants").Get<Value::Array>()) {
      if (variant.GetNumberAsInt() == variant_) index = memberOf(mapping, "material").GetNumberAsInt();
    }
  }
  if (!bindings_.contains(index)) bindings_[index] = read(index);
  return bindings_[index];
}

MaterialBinding MaterialReader::read(int index) {
  MaterialBinding binding;
  Material material;
  MaterialHints hints;
  material.name = index < 0 ? "default" : nameOf(document_.model(), index);
  const MaterialChoice choice = builder_.choiceFor(material.name);
  const PerSlot<TextureUse> uses =
      index < 0 ? PerSlot<TextureUse>() : describe(document_.model().materials[index], material);
  for (const Slot slot : kAllSlots) {
    if (uses[slot].texture < 0 || !builder_.options().textures[slot]) continue;
    binding.uvs[slot] = uses[slot].uvs;
    if (choice.replaces(slot)) continue;
    try {
      Texture& texture = material.textures[slot] = readTexture(uses[slot].texture);
      if (uses[slot].readsAlpha) texture.image = builder_.images().addAlphaAsGrey(texture.image);
    } catch (const Error& error) {
      builder_.doWithout(slot, error, material);
    }
  }
  if (choice.baseColor && uses[Slot::BaseColor].texture < 0)
    material.baseColor = {1, 1, 1, material.baseColor.a};
  if (index >= 0 && builder_.options().textures[Slot::BaseColor])
    hints = readHints(document_.model().materials[index], choice, material, binding);
  if (material.textures[Slot::Normal])
    hints.normalName = builder_.images().placeOf(material.textures[Slot::Normal].image);
  if (index >= 0 && builder_.options().textures[Slot::Roughness]) {
    for (const std::string& name : document_.unbakedExtensions(index))
      builder_.warnings().add(code::kNotBaked,
                              fmt::format("material {} is baked without the extension {}",
                                          inQuotes(material.name), inQuotes(name)),
                              "remove it, or for a matte impostor bake with --maps diffuse,normal,depth");
  }
  if (index >= 0 && builder_.options().keepsAll)
    keepMaterial(
        document_, index, choice, [&](int texture) { return readTexture(texture, true); }, material,
        builder_.warnings());
  binding.material = builder_.addMaterial(std::move(material), hints);
  for (const Slot slot : kAllSlots) {
    const bool isNeeded = static_cast<bool>(builder_.material(binding.material).textures[slot]);
    if (!isNeeded || binding.uvs[slot].set < 0)
      binding.uvs[slot] = !isNeeded                              ? UvSource()
                          : binding.uvs[Slot::BaseColor].set < 0 ? UvSource{0}
                                                                 : binding.uvs[Slot::BaseColor];
  }
  return binding;
}

MaterialHints MaterialReader::readHints(const tinygltf::Material& source, const MaterialChoice& choice,
                                        Material& material, MaterialBinding& binding) {
  MaterialHints hints;
  // These share the base colour's coordinates, or lend it theirs.
  const auto imageOf = [&](const TextureUse& use) {
    const Texture texture = readTexture(use.texture);
    if (binding.uvs[Slot::BaseColor].set >= 0) return texture.image;
    binding.uvs[Slot::BaseColor] = use.uvs;
    material.textures[Slot::BaseColor].sampler = texture.sampler;
    return texture.image;
  };
  const Value& glass = extensionOf(source.extensions, "KHR_materials_transmission");
  if (!material.isUnlit && !builder_.options().keepsGlass)
    hints.transmission =
        static_cast<float>(std::clamp(numberOr(memberOf(glass, "transmissionFactor"), 0), 0.0, 1.0));
  const TextureUse passing = textureUse(memberOf(glass, "transmissionTexture"));
  if (hints.transmission > 0 && passing.texture >= 0) hints.transmissionImage = imageOf(passing);
  // Metal lets no light through.
  const float metalness = std::clamp(material.metalness, 0.0F, 1.0F);
  const TextureUse metal = textureUse(source.pbrMetallicRoughness.metallicRoughnessTexture);
  if (metal.texture < 0) {
    hints.transmission *= 1 - metalness;
  } else if (hints.transmission > 0 && metalness > 0) {
    hints.transmissionImage =
        builder_.images().addWithoutMetal(hints.transmissionImage, imageOf(metal), metalness);
  }
  const Value& specGloss = extensionOf(source.extensions, "KHR_materials_pbrSpecularGlossiness");
  if (!specGloss.IsObject() || choice.baseColor) return hints;
  hints.specular = glm::clamp(vectorOr(memberOf(specGloss, "specularFactor"), glm::dvec3(1)), 0.0, 1.0);
  const TextureUse specular = textureUse(memberOf(specGloss, "specularGlossinessTexture"));
  if (specular.texture < 0 || glm::length(hints.specular) < 0.1F) return hints;
  hints.specularImage = imageOf(specular);
  Texture& color = material.textures[Slot::BaseColor];
  if (!color) color.image = builder_.images().addWhiteLike(hints.specularImage);
  return hints;
}

Texture MaterialReader::readTexture(int index, bool isDispensable) {
  const tinygltf::Texture& source = document_.model().textures[index];
  const auto sourceIn = [&](const char* extension, int fallback) {
    return integerOr(memberOf(extensionOf(source.extensions, extension), "source"), fallback);
  };
  const int image = sourceIn("EXT_texture_webp", source.source);
  if (image < 0 && sourceIn("KHR_texture_basisu", -1) >= 0) {
    throw Error(
        code::kUnsupportedFormat,
        fmt::format("textures[{}] is KTX2 (Basis Universal, KHR_texture_basisu) with no fallback", index),
        "convert it with `npx @gltf-transform/cli ktxdecompress IN OUT`, which needs KTX-Software's `ktx` on "
        "the PATH, or export the model with PNG, JPEG or WebP textures");
  }
  if (image < 0)
    throw badModel(fmt::format("textures[{}] has no PNG, JPEG or WebP image", index),
                   code::kDanglingReference);

  const Document::ImageFile file = document_.image(image);
  if (isDispensable) ImageQueue::checkDecodes(file.bytes, file.place);
  Texture texture{builder_.images().add(file.bytes, file.place), {}};
  if (source.sampler >= 0) {
    const tinygltf::Sampler& sampler = document_.model().samplers[source.sampler];
    texture.sampler = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT),
                       sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
  }
  return texture;
}

}  // namespace impostor::gltf
