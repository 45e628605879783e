// Upright cards that cross at the model's axis, for viewers that run no shader of ours.
#pragma once

#include "export/package.h"

namespace impostor {

// One side of a card. It shows a tile: the picture of the frame from `direction`.
struct CardFace {
  glm::dvec3 direction;
  std::array<glm::dvec3, 4> corners;  // Anticlockwise from the bottom left, in radii from the frame's centre.
  std::array<glm::dvec2, 4> uvs;
};

struct CrossedCards {
  std::vector<CardFace> faces;
  PerMap<Image<Rgba8>> images;  // As glTF wants them: the normals are in each face's tangent space.
  double cutoff = 0.5;
  double areaError = 0;  // The largest |area / true area - 1|, from the horizon.
};

// With this many upright cards, and one on top if the bake has views from above.
CrossedCards drawCrossedCards(const DrawableAtlas& atlas, int uprights, ThreadPool& pool);

// Sets the cut-off and its error. The area is that under an engine's own mipmaps.
void fitCutoff(CrossedCards& cards, const DrawableAtlas& atlas, ThreadPool& pool);

ExportManifest exportCrossedCards(const Atlas& bake, const ExportSettings& settings, ThreadPool& pool,
                                  Package& package, Warnings& warnings);

}  // namespace impostor
