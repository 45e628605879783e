// All that a renderer knows of a mesh's material: which of its samples exist.
#pragma once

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
};

// The cheapest description that gives the same samples: whatever cannot remove any is left out.
std::vector<Opacity> opacityOfMeshes(const Scene& scene);

uint8_t lowestAlpha(const Image<Rgba8>& image);

}  // namespace impostor
