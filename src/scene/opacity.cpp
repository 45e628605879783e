#include "scene/opacity.h"

#include <algorithm>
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

std::vector<Opacity> opacityOfMeshes(const Scene& scene) {
  LowestAlphas lowestAlphas(scene);
  const auto lowestTextureAlpha = [&](const Material& material) {
    const Texture& texture = material.textures[Slot::BaseColor];
    if (!texture || material.alphaMode == AlphaMode::Opaque) return 1.0F;
    return static_cast<float>(lowestAlphas.of(texture)) / 255;
  };

  std::vector<Opacity> result;
  for (const Mesh& mesh : scene.meshes) {
    const Material& material = scene.materialOf(mesh);
    result.push_back(opacityOf(mesh, material, lowestTextureAlpha(material)));
  }
  return result;
}

}  // namespace impostor
