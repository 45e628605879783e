#include <map>
#include <set>

#include "export/alpha_mips.h"
#include "export/near_mesh.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

// The materials that cut with one image's alpha.
struct CutOut {
  std::map<int, std::vector<const Instance*>> users;  // By material.
  std::set<float> thresholds;  // That the image's alpha must reach; 0 where it blends or vertices have a say.
  Sampler sampler;

  [[nodiscard]] bool hasOneOutline() const { return thresholds.size() == 1 && *thresholds.begin() > 0; }
};

std::map<int, CutOut> cutOutsByImage(const Scene& scene) {
  const std::vector<Opacity> opacities = opacityOfMeshes(scene);
  std::map<int, CutOut> found;
  for (const Instance& instance : scene.instances) {
    const Opacity& opacity = opacities[instance.mesh];
    if (!opacity.texture) continue;
    CutOut& cutOut = found[opacity.texture.image];
    cutOut.users[scene.meshOf(instance).material].push_back(&instance);
    const bool isPlainMask =
        opacity.mode == AlphaMode::Mask && !opacity.usesVertexAlpha && opacity.factor > 0;
    cutOut.thresholds.insert(isPlainMask ? opacity.cutoff / opacity.factor : 0);
    cutOut.sampler = opacity.texture.sampler;
  }
  return found;
}

// Each empty texel takes the mean of the smallest block round it that has any weight, as a mipmap would have
// it.
void fillFromMeans(Image<glm::vec4>& means) {
  if (means.size == glm::ivec2(1)) return;
  Image<glm::vec4> half((means.size + 1) / 2);
  const auto forEachTexel = [&](auto visit) {
    for (glm::ivec2 at(0); at.y < means.size.y; ++at.y) {
      for (at.x = 0; at.x < means.size.x; ++at.x) visit(means[at], half[at / 2]);
    }
  };
  forEachTexel([](const glm::vec4& texel, glm::vec4& block) { block += texel; });
  fillFromMeans(half);
  forEachTexel([](glm::vec4& texel, const glm::vec4& block) { texel = texel.a > 0 ? texel : block; });
}

// An engine averages hidden texels in with the rest, so they take the colour of those that show.
Image<Rgba8> withBledColors(Image<Rgba8> image, const Image<uint8_t>& shows, bool isColor) {
  const SrgbTables& srgb = SrgbTables::get();
  Image<glm::vec4> means((image.size + 1) / 2);
  for (glm::ivec2 at(0); at.y < image.size.y; ++at.y) {
    for (at.x = 0; at.x < image.size.x; ++at.x) {
      const Rgba8 texel = image[at];
      const glm::vec3 value = isColor ? srgb.decode(texel) : glm::vec3(texel) / 255.0F;
      means[at / 2] += glm::vec4(value, 1) * static_cast<float>(shows[at]);
    }
  }
  fillFromMeans(means);
  for (glm::ivec2 at(0); at.y < image.size.y; ++at.y) {
    for (at.x = 0; at.x < image.size.x; ++at.x) {
      if (shows[at] > 0 || means[at / 2].a == 0) continue;
      const glm::vec3 mean = glm::vec3(means[at / 2]) / means[at / 2].a;
      const glm::vec3 stored = isColor ? srgb.encode(mean) : mean;
      image[at] = {toByte(stored.r), toByte(stored.g), toByte(stored.b), image[at].a};
    }
  }
  return image;
}

// A copy that comes out as the original was keeps that one's file.
void addPreparedCopy(Scene& scene, int original, Image<Rgba8> copy) {
  KeptImage kept = scene.kept.images[original];
  if (copy.pixels != scene.images[original].pixels) kept.file = nullptr;
  scene.kept.images[static_cast<int>(scene.images.size())] = kept;
  scene.images.push_back(std::move(copy));
}

// Textures that are laid out as the alpha is get prepared copies, since other materials may share the
// originals.
void bleedTextures(Scene& scene, const CutOut& cutOut, int alphaImage, Image<Rgba8> alpha) {
  Image<uint8_t> shows(alpha.size);
  const float least = cutOut.hasOneOutline() ? 0 : *cutOut.thresholds.begin();
  std::ranges::transform(alpha.pixels, shows.pixels.begin(), [&](Rgba8 texel) {
    return static_cast<float>(texel.a) / 255 >= least ? texel.a : 0;
  });
  std::map<int, int> copies{{alphaImage, scene.images.size()}};
  addPreparedCopy(scene, alphaImage, withBledColors(std::move(alpha), shows, true));
  for (const auto& [material, instances] : cutOut.users) {
    for (const Slot slot : kAllSlots) {
      Texture& texture = scene.materials[material].textures[slot];
      const bool isAligned = texture && std::ranges::all_of(instances, [&](const Instance* instance) {
                               const Mesh& mesh = scene.meshOf(*instance);
                               return slot == Slot::BaseColor || mesh.uvs[slot] == mesh.uvs[Slot::BaseColor];
                             });
      if (!isAligned) continue;
      const auto [copy, isNew] = copies.try_emplace(texture.image, scene.images.size());
      if (isNew) {
        const Image<Rgba8>& source = scene.images[texture.image];
        addPreparedCopy(scene, texture.image,
                        withBledColors(source, resized(shows, source.size), slot == Slot::Emissive));
      }
      texture.image = copy->second;
    }
  }
}

}  // namespace

Image<Rgba8> withHardAlpha(Image<Rgba8> image, float threshold) {
  for (Rgba8& texel : image.pixels) texel.a = static_cast<float>(texel.a) / 255 >= threshold ? 255 : 0;
  return image;
}

void prepareCutOuts(Scene& scene, double pixelsPerUnit, ThreadPool& pool) {
  for (const auto& entry : cutOutsByImage(scene)) {
    const CutOut& cutOut = entry.second;
    Image<Rgba8> alpha = scene.images[entry.first];
    if (cutOut.hasOneOutline()) {
      alpha = withHardAlpha(std::move(alpha), *cutOut.thresholds.begin());
      AlphaMips mips(alpha, cutOut.sampler);
      mips.addMips();
      const std::vector users(cutOut.users.begin(), cutOut.users.end());
      pool.forEach(users.size(), [&](size_t index) {
        Material& material = scene.materials[users[index].first];
        material.alphaCutoff = matchingCutoff(scene, users[index].second, mips, pixelsPerUnit);
        material.baseColor.a = 1;
      });
    }
    bleedTextures(scene, cutOut, entry.first, std::move(alpha));
  }
}

}  // namespace impostor
