#include <map>

#include "base/limits.h"
#include "export/near_mesh.h"
#include "export/preview_page.h"
#include "image/filter.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

// Colour is averaged in linear light, and by alpha.
Image<Rgba8> halvedTexture(const Image<Rgba8>& image, bool isColor) {
  const SrgbTables& srgb = SrgbTables::get();
  return halved(image.size, [&](const std::array<glm::ivec2, 4>& block) {
    glm::vec4 sum(0);
    for (const glm::ivec2 at : block)
      sum += glm::vec4(isColor ? srgb.decode(image[at]) : glm::vec3(image[at]) / 255.0F, 1) *
             (static_cast<float>(image[at].a) / 255 + 1e-4F);
    const glm::vec3 mean = glm::vec3(sum) / sum.a;
    return encodeColor(isColor ? srgb.encode(mean) : mean, toByte(sum.a / 4));
  });
}

// How one use of an image is prepared. An alpha of at least `threshold` becomes 1, and any other 0.
struct TextureUse {
  int image;
  bool isColor;
  std::optional<float> threshold;

  auto operator<=>(const TextureUse&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

Image<Rgba8> preparedForPage(Image<Rgba8> image, const TextureUse& use, size_t mostTexels) {
  if (use.threshold) image = withHardAlpha(std::move(image), *use.threshold);
  while (image.pixels.size() > mostTexels) image = halvedTexture(image, use.isColor);
  return image;
}

// A cut-out becomes BLEND, which the page draws by keeping that share of the samples. Smaller textures then
// keep the area.
std::optional<float> thresholdOf(Material& material, bool hasVertexAlpha) {
  if (material.alphaMode == AlphaMode::Opaque) return 0;
  if (material.alphaMode == AlphaMode::Blend || hasVertexAlpha || material.baseColor.a <= 0)
    return std::nullopt;
  material.alphaMode = AlphaMode::Blend;
  return material.alphaCutoff / std::exchange(material.baseColor.a, 1);
}

}  // namespace

Bytes previewMesh(Scene scene, const Sphere& frame, ThreadPool& pool) {
  constexpr size_t kTexelsInAll = 3 << 20;
  std::vector<bool> isUsed(scene.materials.size());
  std::vector<bool> hasVertexAlpha(scene.materials.size());
  size_t triangles = 0;
  for (size_t index = 0; const Opacity& opacity : opacityOfMeshes(scene)) {
    const Mesh& mesh = scene.meshes[index++];
    isUsed[mesh.material] = true;
    if (opacity.usesVertexAlpha) hasVertexAlpha[mesh.material] = true;
    limit::kPreviewTriangles.check(triangles += mesh.triangles.size());
  }

  std::map<TextureUse, int> places;
  for (size_t index = 0; index < scene.materials.size(); ++index) {
    Material& material = scene.materials[index];
    for (const Slot slot : kAllSlots) {
      Texture& texture = material.textures[slot];
      if (!isUsed[index] || slot > Slot::Normal) texture = {};
      if (!texture) continue;
      const bool isColor = slot == Slot::BaseColor;
      const TextureUse use{texture.image, isColor,
                           isColor ? thresholdOf(material, hasVertexAlpha[index]) : 0};
      texture.image = places.try_emplace(use, places.size()).first->second;
    }
  }
  const std::vector uses(places.begin(), places.end());
  std::vector<Image<Rgba8>> images(uses.size());
  pool.forEach(uses.size(), [&](size_t index) {
    const auto& [use, place] = uses[index];
    images[place] = preparedForPage(scene.images[use.image], use,
                                    std::clamp<size_t>(kTexelsInAll / uses.size(), 4096, 1 << 20));
  });
  scene.images = std::move(images);
  return encodeSceneGlb(std::move(scene), frame);
}

}  // namespace impostor
