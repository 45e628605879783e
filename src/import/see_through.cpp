// An atlas has no refraction, so glass becomes coverage: the share of the light behind it that it stops.
#include "base/limits.h"
#include "image/color.h"
#include "import/material_hints.h"

namespace impostor {
namespace {

// What a clear pane reflects at its two faces, over the angles that it is seen from.
constexpr float kReflected = 0.1F;

// Of the light that tinted glass absorbs, this much is given back in its colour, which coverage cannot
// filter.
constexpr float kShownTint = 0.4F;

// The colour and the alpha that stand in for it.
glm::vec4 asCoverage(glm::vec3 tint, float transmission) {
  const float absorbed = transmission * (1 - kReflected) * (1 - luminanceOf(tint));
  const float scattered = 1 - transmission * (1 - kReflected);
  return {tint * (scattered + kShownTint * absorbed) / (scattered + absorbed), scattered + absorbed};
}

// The alpha that a texel has under BLEND, if it is to look as it does now.
float blendedAlphaOf(uint8_t stored, const Material& material) {
  const float alpha = static_cast<float>(stored) / 255;
  if (material.alphaMode == AlphaMode::Blend) return alpha;
  return material.alphaMode == AlphaMode::Opaque || alpha * material.baseColor.a >= material.alphaCutoff ? 1
                                                                                                         : 0;
}

// Returns its mean coverage, weighted by where it emits.
float convertTexture(Material& material, const MaterialHints& hints, std::vector<Image<Rgba8>>& images) {
  Texture& texture = material.textures[Slot::BaseColor];
  Image<Rgba8> color = images[texture.image];
  const Image<Rgba8> passing =
      hints.transmissionImage < 0 ? Image<Rgba8>() : resized(images[hints.transmissionImage], color.size);
  const Texture& emissive = material.textures[Slot::Emissive];
  const Image<Rgba8> glow = emissive ? resized(images[emissive.image], color.size) : Image<Rgba8>();
  const SrgbTables& srgb = SrgbTables::get();
  double emitted = 0;
  double covered = 0;
  for (size_t index = 0; index < color.pixels.size(); ++index) {
    Rgba8& texel = color.pixels[index];
    const float share = passing.empty() ? 1 : static_cast<float>(passing.pixels[index].r) / 255;
    const glm::vec4 glass =
        asCoverage(srgb.decode(texel) * glm::vec3(material.baseColor), hints.transmission * share);
    const glm::vec3 encoded = srgb.encode(glm::vec3(glass));
    texel = {toByte(encoded.r), toByte(encoded.g), toByte(encoded.b),
             toByte(blendedAlphaOf(texel.a, material) * glass.a)};
    const float light = glow.empty() ? 1 : luminanceOf(srgb.decode(glow.pixels[index]));
    emitted += light;
    covered += light * glass.a;
  }
  texture.image = static_cast<int>(images.size());
  images.push_back(std::move(color));
  return emitted > 0 ? static_cast<float>(covered / emitted) : 1;
}

}  // namespace

void convertSeeThrough(Scene& scene, const std::vector<MaterialHints>& hints) {
  const auto isConverted = [&](size_t material) {
    return hints[material].transmission > 0 || hints[material].chosenOpacity.value_or(1) < 1;
  };
  for (Mesh& mesh : scene.meshes) {
    if (!isConverted(mesh.material) || scene.materialOf(mesh).alphaMode != AlphaMode::Opaque) continue;
    for (glm::vec4& color : mesh.colors) color.a = 1;
  }
  uint64_t texels = 0;
  for (size_t index = 0; index < scene.materials.size(); ++index) {
    Material& material = scene.materials[index];
    const MaterialHints& own = hints[index];
    const Texture& texture = material.textures[Slot::BaseColor];
    if (own.chosenOpacity) material.baseColor.a = 1;
    if (!isConverted(index)) continue;
    if (texture) limit::kTextureTexels.check(texels += areaOf(scene.images[texture.image].size));
    // What glass emits reaches the eye whole, however little of the pixel it is said to cover.
    material.emission /= texture ? convertTexture(material, own, scene.images)
                                 : asCoverage(material.baseColor, own.transmission).a;
    const float before = material.alphaMode == AlphaMode::Blend ? material.baseColor.a : 1;
    material.baseColor = texture ? glm::vec4(1) : asCoverage(material.baseColor, own.transmission);
    material.baseColor.a = own.chosenOpacity.value_or(before * material.baseColor.a);
    material.alphaMode = AlphaMode::Blend;
  }
}

}  // namespace impostor
