// All that a renderer knows of a mesh's material: which of its samples exist.
#pragma once

#include <optional>

#include "scene/scene.h"

namespace impostor {

// A sample's alpha is factor x texture x vertex alpha, with the texture at full resolution.
// Mask keeps it if alpha >= cutoff. Blend keeps it if alpha is above the sample's threshold
// (raster/visibility.h).
struct Opacity {
  AlphaMode mode = AlphaMode::Opaque;
  float factor = 1;
  float cutoff = 0;
  Texture texture;  // Read at the mesh's base colour UVs.
  bool usesVertexAlpha = false;
  bool doubleSided = false;
  bool isGlass =
      false;  // BLEND over even areas, where the thresholds' noise would show, and not only at edges.
};

inline constexpr float kFaintestGlass = 0.5F / 255;

// The cheapest description that gives the same samples: whatever cannot remove any is left out.
std::vector<Opacity> opacityOfMeshes(const Scene& scene);

uint8_t lowestAlpha(const Image<Rgba8>& image);

// Whether it has areas of one alpha between clear and solid, as glass has. Foliage has that only at its
// edges.
bool hasEvenPartialAlpha(const Image<Rgba8>& image);

// As programs write it that have no use for the channel.
inline bool isAllClear(const Image<Rgba8>& image) {
  return std::ranges::none_of(image.pixels, [](Rgba8 texel) { return texel.a > 0; });
}

// Looks through each of a scene's images at most once.
class LowestAlphas {
 public:
  explicit LowestAlphas(const Scene& scene) : scene_(scene), known_(scene.images.size()) {}

  uint8_t of(const Texture& texture) {
    std::optional<uint8_t>& lowest = known_[texture.image];
    if (!lowest) lowest = lowestAlpha(scene_.images[texture.image]);
    return *lowest;
  }

 private:
  const Scene& scene_;
  std::vector<std::optional<uint8_t>> known_;
};

}  // namespace impostor
