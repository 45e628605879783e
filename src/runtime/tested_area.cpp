#include "runtime/tested_area.h"

namespace impostor {
namespace {

struct RankedTexel {
  int rank;
  glm::ivec2 at;
};

// By alpha, and among equals by their neighbours', which keeps outlines smooth.
std::vector<RankedTexel> coveredByRank(const Image<Rgba8>& diffuse, Rect tile) {
  std::vector<RankedTexel> texels;
  for (int y = tile.origin.y; y < tile.end().y; ++y) {
    for (glm::ivec2 at(tile.origin.x, y); at.x < tile.end().x; ++at.x) {
      if (diffuse[at].a == 0) continue;
      int rank = diffuse[at].a << 12;
      for (int near = 0; near < 9; ++near)
        rank += diffuse[glm::clamp(at + glm::ivec2(near % 3, near / 3) - 1, tile.origin, tile.end() - 1)].a;
      texels.push_back({rank, at});
    }
  }
  std::ranges::stable_sort(texels, std::greater(), &RankedTexel::rank);
  return texels;
}

}  // namespace

std::vector<double> trueCoverage(const Manifest& manifest, const Image<Rgba8>& diffuse) {
  return manifest.fitted ? manifest.fitted->coverage : coverageOfViews(manifest.framing.tiling, diffuse);
}

void holdTestedArea(Image<Rgba8>& diffuse, Rect tile, double coverage, AlphaTest test) {
  const std::vector<RankedTexel> texels = coveredByRank(diffuse, tile);
  if (texels.empty()) return;
  const double wanted = std::clamp(coverage, 0.0, 1.0) * static_cast<double>(areaOf(tile.size));
  const size_t passing = std::min(static_cast<size_t>(std::lround(wanted)), texels.size());
  const double lowestPassing = passing > 0 ? diffuse[texels[passing - 1].at].a : 255;
  const double highestFailing = passing < texels.size() ? diffuse[texels[passing].at].a : 0;
  const double threshold = std::clamp((lowestPassing + highestFailing) / 2, 0.5, 254.5);

  const double cutoff = 255 * test.cutoff;
  const auto firstPassing = static_cast<int>(std::ceil(cutoff));
  for (size_t index = 0; index < texels.size(); ++index) {
    uint8_t& alpha = diffuse[texels[index].at].a;
    const auto stretched = static_cast<int>(
        std::lround(alpha < threshold ? cutoff * alpha / threshold
                                      : 255 - (255 - cutoff) * (255 - alpha) / (255 - threshold)));
    alpha = std::clamp(index < passing ? std::max(stretched, firstPassing + test.margin)
                                       : std::min(stretched, firstPassing - 1 - test.margin),
                       0, 255);
  }
}

}  // namespace impostor
