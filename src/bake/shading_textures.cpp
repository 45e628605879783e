#include "bake/shading_textures.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/limits.h"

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

// One chain, and the recipes that it serves. They agree on the image and the content.
using Plan = std::vector<Recipe>;

// Each recipe gets a chain of its own while the copies stay small. Past that, cut-offs share one; and if
// there are still more than one for each alpha mode, all do.
std::vector<Plan> planChains(const std::set<Recipe>& recipes, const Scene& scene) {
  constexpr size_t kAlphaModes = 3;
  size_t spareTexels = size_t{1} << 23;
  std::map<std::pair<int, MipChain::Content>, Plan> byImage;
  for (const Recipe& recipe : recipes) byImage[{recipe.image, recipe.content}].push_back(recipe);
  std::vector<Plan> plans;
  for (const auto& [key, all] : byImage) {
    const size_t copiedTexels = (all.size() - 1) * areaOf(scene.images[key.first].size);
    const bool mayCopy = copiedTexels <= spareTexels;
    if (mayCopy) spareTexels -= copiedTexels;
    std::map<std::pair<int, int>, Plan> alike;
    for (const Recipe& recipe : all)
      alike[{recipe.alphaImage, mayCopy ? recipe.lowestShown : std::min(recipe.lowestShown, 1)}].push_back(
          recipe);
    if (!mayCopy && alike.size() > kAlphaModes) alike = {{{}, all}};
    for (const auto& [alpha, plan] : alike) plans.push_back(plan);
  }
  return plans;
}

// A texel counts once for each cut-off that it passes.
Image<uint8_t> visibilityFor(const Plan& plan, const Scene& scene) {
  const Recipe& first = plan.front();
  if (first.alphaImage < 0 || first.alphaImage != plan.back().alphaImage) return {};
  std::array<uint8_t, 256> weights{};
  for (int alpha = 0; alpha < 256; ++alpha) {
    const auto passed =
        std::ranges::count_if(plan, [&](const Recipe& each) { return alpha >= each.lowestShown; });
    weights[alpha] = first.lowestShown == 0 ? alpha : passed;
  }
  const Image<Rgba8>& source = scene.images[first.alphaImage];
  Image<uint8_t> visibility(source.size);
  std::ranges::transform(source.pixels, visibility.pixels.begin(),
                         [&](Rgba8 texel) { return weights[texel.a]; });
  const glm::ivec2 size = scene.images[first.image].size;
  return size == source.size ? visibility : resized(visibility, size);
}

// Its mean over the texels that have any, since the renderer leaves out the others.
MipChain chainOfAlpha(Image<Rgba8> image, ThreadPool& pool) {
  Image<uint8_t> visibility(image.size);
  for (size_t index = 0; Rgba8 & texel : image.pixels) {
    visibility.pixels[index++] = texel.a > 0 ? 1 : 0;
    texel = Rgba8(texel.a);
  }
  return buildMipChain(image, MipChain::Content::Data, visibility, pool);
}

}  // namespace

void ShadingTextures::addGlass(const Scene& scene, const std::vector<Opacity>& opacities, ThreadPool& pool) {
  std::map<int, std::shared_ptr<const MipChain>> chains;
  for (int mesh = 0; mesh < std::ssize(opacities); ++mesh) {
    const Opacity& opacity = opacities[mesh];
    if (!opacity.isGlass) continue;
    std::shared_ptr<const MipChain>& chain = chains[opacity.texture.image];
    if (opacity.texture && !chain)
      chain = std::make_shared<MipChain>(chainOfAlpha(scene.images[opacity.texture.image], pool));
    glass_[mesh] = {opacity.factor, chain};
  }
}

ShadingTextures::ShadingTextures(const Scene& scene, ThreadPool& pool) : chainOfMesh_(scene.meshes.size()) {
  const std::vector<Opacity> opacities = opacityOfMeshes(scene);
  for (size_t index = 0; const Opacity& opacity : opacities) {
    translucencies_.push_back(scene.materialOf(scene.meshes[index++])
                                  .translucency.value_or(opacity.texture && opacity.doubleSided ? 1 : 0));
  }
  addGlass(scene, opacities, pool);
  const auto forEachUse = [&](auto visit) {
    for (size_t index = 0; index < scene.meshes.size(); ++index) {
      const Mesh& mesh = scene.meshes[index];
      const Material& material = scene.materialOf(mesh);
      for (const Slot slot : kAllSlots) {
        if (material.textures[slot])
          visit(recipeFor(mesh, material, opacities[index], slot), chainOfMesh_[index][slot]);
      }
    }
  };
  std::set<Recipe> recipes;
  forEachUse([&](const Recipe& recipe, int /*chain*/) { recipes.insert(recipe); });

  const std::vector<Plan> plans = planChains(recipes, scene);
  std::map<Recipe, int> chainOfRecipe;
  uint64_t texels = 0;
  for (int chain = 0; chain < std::ssize(plans); ++chain) {
    for (const Recipe& recipe : plans[chain]) chainOfRecipe[recipe] = chain;
    limit::kTextureTexels.check(texels += areaOf(scene.images[plans[chain].front().image].size));
  }
  forEachUse([&](const Recipe& recipe, int& chain) { chain = chainOfRecipe.at(recipe); });

  chains_.resize(plans.size());
  pool.forEach(plans.size(), [&](size_t index) {
    const Recipe& first = plans[index].front();
    chains_[index] =
        buildMipChain(scene.images[first.image], first.content, visibilityFor(plans[index], scene), pool);
  });
}

}  // namespace impostor
