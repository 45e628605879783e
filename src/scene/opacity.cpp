#include "scene/opacity.h"

#include <algorithm>
#include <map>
#include <span>

namespace impostor {
namespace {

Opacity opacityOf(const Mesh& mesh, const Material& material, float lowestTextureAlpha) {
  float lowestVertexAlpha = 1;
  for (const glm::vec4& color : mesh.colors) lowestVertexAlpha = std::min(lowestVertexAlpha, color.a);
  const float lowest = material.baseColor.a * lowestTextureAlpha * lowestVertexAlpha;
  const bool solid = material.alphaMode == AlphaMode::Opaque ||
                     lowest >= (material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 1);

  Opacity opacity;
  opacity.doubleSided = material.doubleSided;
  if (solid) return opacity;
  opacity.mode = material.alphaMode;
  opacity.factor = material.baseColor.a;
  opacity.cutoff = material.alphaCutoff;
  if (lowestTextureAlpha < 1) opacity.texture = material.textures[Slot::BaseColor];
  opacity.usesVertexAlpha = lowestVertexAlpha < 1;
  return opacity;
}

}  // namespace

uint8_t lowestAlpha(const Image<Rgba8>& image) {
  uint8_t lowest = 255;
  for (int y = 0; y < image.size.y && lowest > 0; ++y) {
    for (const Rgba8& texel : std::span(image.row(y), image.size.x)) lowest = std::min(lowest, texel.a);
  }
  return lowest;
}

bool hasEvenPartialAlpha(const Image<Rgba8>& image) {
  constexpr int kSamples = 64;  // Along each side.
  const glm::ivec2 reach = glm::max(image.size / 256, glm::min(image.size / 16, 2));
  int even = 0;
  for (int sample = 0; sample < kSamples * kSamples; ++sample) {
    const glm::ivec2 at =
        (2 * glm::ivec2(sample % kSamples, sample / kSamples) + 1) * image.size / (2 * kSamples);
    const auto isPartial = [&](glm::ivec2 step) {
      const int alpha = image[glm::clamp(at + step * reach, {0, 0}, image.size - 1)].a;
      return alpha >= 10 && alpha <= 235 && std::abs(alpha - image[at].a) <= 8;
    };
    even += std::ranges::all_of(std::array<glm::ivec2, 4>{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}}, isPartial)
                ? 1
                : 0;
  }
  return even > kSamples * kSamples / 50;
}

std::vector<Opacity> opacityOfMeshes(const Scene& scene) {
  LowestAlphas lowestAlphas(scene);
  const auto lowestTextureAlpha = [&](const Material& material) {
    const Texture& texture = material.textures[Slot::BaseColor];
    if (!texture || material.alphaMode == AlphaMode::Opaque) return 1.0F;
    return static_cast<float>(lowestAlphas.of(texture)) / 255;
  };

  std::map<int, bool> isEven;
  std::vector<Opacity> result;
  for (const Mesh& mesh : scene.meshes) {
    const Material& material = scene.materialOf(mesh);
    Opacity& opacity = result.emplace_back(opacityOf(mesh, material, lowestTextureAlpha(material)));
    if (opacity.mode != AlphaMode::Blend || opacity.usesVertexAlpha) continue;
    const int image = opacity.texture.image;
    if (image >= 0 && !isEven.contains(image)) isEven[image] = hasEvenPartialAlpha(scene.images[image]);
    opacity.isGlass = image >= 0 ? isEven[image] || opacity.factor < 0.9F : opacity.factor < 1;
  }
  return result;
}

}  // namespace impostor
