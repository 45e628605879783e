#include <numeric>

#include "export/alpha_mips.h"
#include "export/crossed_cards.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

using AreaByCutoff = std::array<double, 256>;  // In square radii.

// A pixel is drawn if any face passes the test there, so the largest alpha decides.
void drawLargestAlpha(const CardFace& face, const View& view, const AlphaMips& mips, glm::ivec2 texels,
                      Image<float>& largest) {
  const double pixelsPerRadius = largest.size.x / 2.0;
  const auto onScreen = [&](glm::dvec3 point) {
    return glm::dvec2(glm::dot(point, view.right), glm::dot(point, view.up)) * pixelsPerRadius;
  };
  const glm::dmat2 edges(onScreen(face.corners[1] - face.corners[0]),
                         onScreen(face.corners[3] - face.corners[0]));
  if (glm::determinant(edges) < 1e-6) return;
  const glm::dmat2 toFace = glm::inverse(edges);
  const glm::dvec2 span = face.uvs[2] - face.uvs[0];
  const double footprint = std::max(glm::length(toFace[0] * span * glm::dvec2(texels)),
                                    glm::length(toFace[1] * span * glm::dvec2(texels)));
  for (glm::ivec2 at(0); at.y < largest.size.y; ++at.y) {
    for (at.x = 0; at.x < largest.size.x; ++at.x) {
      const glm::dvec2 place = toFace * (glm::dvec2(at) + 0.5 - pixelsPerRadius - onScreen(face.corners[0]));
      if (place == glm::clamp(place, 0.0, 1.0))
        largest[at] = std::max(largest[at], mips.trilinear(face.uvs[0] + place * span, footprint));
    }
  }
}

// For each cut-off, in 255ths: the cards' area over the true one.
AreaByCutoff areaRatiosAt(int size, const CrossedCards& cards, const AlphaMips& mips,
                          const std::vector<glm::dvec3>& directions, double trueArea) {
  AreaByCutoff ratios{};
  for (const glm::dvec3& direction : directions) {
    Image<float> largest{glm::ivec2(size)};
    for (const CardFace& face : cards.faces)
      drawLargestAlpha(face, viewAlong(direction, {}, {}), mips, cards.images[Map::Diffuse].size, largest);
    for (const float alpha : largest.pixels) ratios[toByte(alpha)] += 4 / (trueArea * size * size);
  }
  std::partial_sum(ratios.rbegin(), ratios.rend(), ratios.rbegin());
  return ratios;
}

}  // namespace

void fitCutoff(CrossedCards& cards, const DrawableAtlas& atlas, ThreadPool& pool) {
  constexpr int kTrueSize = 64;
  const std::vector<glm::dvec3> directions = spiralOfDirections(21, 0, 0, 7);
  double trueArea = 1e-9;
  for (const glm::dvec3& direction : directions) {
    for (const Texel& texel : pictureOfImpostor(atlas, direction, kTrueSize, atlas.mode).pixels)
      trueArea += texel.coverage * 4.0 / (kTrueSize * kTrueSize);
  }
  AlphaMips mips(cards.images[Map::Diffuse], {Wrap::Clamp, Wrap::Clamp});
  mips.addMips();
  std::array<AreaByCutoff, 3> ratios{};
  pool.forEach(ratios.size(), [&](size_t halvings) {
    const int size = std::clamp(atlas.inputs.switchPixels, 32, 256) >> halvings;
    ratios[halvings] = areaRatiosAt(size, cards, mips, directions, trueArea);
  });
  cards.areaError = std::numeric_limits<double>::infinity();
  for (int cutoff = 8; cutoff < 248; ++cutoff) {
    double error = 0;
    for (const AreaByCutoff& atSize : ratios) error = std::max(error, std::abs(atSize[cutoff] - 1));
    if (error >= cards.areaError) continue;
    cards.areaError = error;
    cards.cutoff = (cutoff - 0.5) / 255;
  }
}

}  // namespace impostor
