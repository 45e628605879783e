#include "bake/shading_textures.h"

#include <algorithm>
#include <map>

#include "base/limits.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

// Meshes with the same recipe share a chain.
struct Recipe {
  int image;
  MipChain::Content content;
  int alphaImage = -1;  // Says which texels are visible.
  int lowestShown = 0;  // For MASK, the lowest alpha that passes; 0 for BLEND, where alpha is the weight.

  auto operator<=>(const Recipe&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

Recipe recipeFor(const Mesh& mesh, const Material& material, const Opacity& opacity, Slot slot) {
  Recipe recipe{material.textures[slot].image, slot == Slot::BaseColor || slot == Slot::Emissive
                                                   ? MipChain::Content::Color
                                               : slot == Slot::Normal ? MipChain::Content::Normals
                                                                      : MipChain::Content::Data};
  if (!opacity.texture || mesh.uvs[slot] != mesh.uvs[Slot::BaseColor]) return recipe;
  recipe.alphaImage = opacity.texture.image;
  if (opacity.mode == AlphaMode::Mask) {
    recipe.lowestShown = 1;
    while (recipe.lowestShown < 255 &&
           static_cast<float>(recipe.lowestShown) * (opacity.factor / 255) < opacity.cutoff) {
      ++recipe.lowestShown;
    }
  }
  return recipe;
}

Image<uint8_t> visibilityFor(const Recipe& recipe, const Scene& scene) {
  if (recipe.alphaImage < 0) return {};
  const Image<Rgba8>& source = scene.images[recipe.alphaImage];
  Image<uint8_t> visibility(source.size);
  std::ranges::transform(source.pixels, visibility.pixels.begin(),
                         [lowest = recipe.lowestShown](Rgba8 texel) {
                           return lowest == 0 ? texel.a : static_cast<uint8_t>(texel.a >= lowest);
                         });
  const glm::ivec2 size = scene.images[recipe.image].size;
  return size == source.size ? visibility : resized(visibility, size);
}

}  // namespace

ShadingTextures::ShadingTextures(const Scene& scene, ThreadPool& pool) : chainOfMesh_(scene.meshes.size()) {
  const std::vector<Opacity> opacities = opacityOfMeshes(scene);
  std::map<Recipe, int> chainOfRecipe;
  std::vector<Recipe> recipes;
  uint64_t texels = 0;
  for (size_t index = 0; index < scene.meshes.size(); ++index) {
    const Mesh& mesh = scene.meshes[index];
    const Material& material = scene.materialOf(mesh);
    for (const Slot slot : kAllSlots) {
      chainOfMesh_[index][slot] = -1;
      if (!material.textures[slot]) continue;
      const Recipe recipe = recipeFor(mesh, material, opacities[index], slot);
      const auto [entry, isNew] = chainOfRecipe.try_emplace(recipe, recipes.size());
      chainOfMesh_[index][slot] = entry->second;
      if (!isNew) continue;
      recipes.push_back(recipe);
      limit::kTextureTexels.check(texels += areaOf(scene.images[recipe.image].size));
    }
  }
  chains_.resize(recipes.size());
  pool.forEach(recipes.size(), [&](size_t index) {
    const Recipe& recipe = recipes[index];
    chains_[index] =
        buildMipChain(scene.images[recipe.image], recipe.content, visibilityFor(recipe, scene), pool);
  });
}

}  // namespace impostor
