// Materials are evaluated here and nowhere else, whichever renderer found the fragments.
#pragma once

#include <span>

#include "bake/fragments.h"
#include "bake/shading_textures.h"
#include "bake/sky_maps.h"
#include "bake/texel.h"

namespace impostor {

struct ShadingJob {
  const Scene& scene;
  const ShadingTextures& textures;
  const SkyMaps& sky;  // Without axes, geometry occludes nothing.
  const Camera& camera;
  glm::ivec2 pieceOrigin;  // In samples.
  int blocksPerRow;
  Image<Texel>& texels;  // Of the piece.
  const Extras& extras;
};

// For fragments that may be glass or lie behind it, one number each. Both are empty in a scene with none.
struct SeenThrough {
  std::span<const float> shares;  // Of its light, that the glass in front lets through.
  std::span<float> alphas;        // Filled in for glass. Empty if its samples were chosen by thresholds.
};

// Shades fragments of one instance, and adds each to its texel.
void shade(const ShadingJob& job, const Instance& instance, std::span<const Fragment> fragments,
           const SeenThrough& through);

// The value that a finish map's white stands for.
float whiteOf(Map map, const Scene& scene);

}  // namespace impostor
