#include "optimize/tiling_choices.h"

#include <bit>

#include "base/limits.h"
#include "runtime/prepared_levels.h"

namespace impostor {

bool Budget::allows(glm::ivec2 atlas) const {
  const bool isPowerOfTwo = std::has_single_bit(areaOf(atlas));
  return areaOf(atlas) <= static_cast<size_t>(texels) && std::max(atlas.x, atlas.y) <= side &&
         (isPowerOfTwo || !powerOfTwo);
}

std::optional<Tiling> withBestTile(Tiling tiling, glm::dvec2 pixels, bool needsMips, const Budget& budget) {
  constexpr int kStep = 4;
  constexpr double kMostTexelsPerPixel = 1.5;  // More than this adds aliasing and no detail.
  const glm::ivec2 cells(tiling.layout.columns, tiling.layout.rows);
  const int smallest = (2 * tiling.padding / kStep + 1) * kStep;
  const glm::dvec2 useful = pixels * kMostTexelsPerPixel + static_cast<double>(smallest + kStep);
  const glm::ivec2 largest(glm::min(budget.powerOfTwo ? useful * 1.4 : useful, glm::dvec2(limit::kTileSide)));

  std::optional<Tiling> best;
  double leastBlur = std::numeric_limits<double>::infinity();
  for (tiling.tile.x = smallest; tiling.tile.x <= largest.x; tiling.tile.x += kStep) {
    for (tiling.tile.y = smallest; tiling.tile.y <= largest.y; tiling.tile.y += kStep) {
      if (!budget.allows(tiling.tile * cells) ||
          alignedTile(tiling.tile, halvingsFor(tiling.tile), kStep) != tiling.tile)
        continue;
      const glm::dvec2 texelSize = pixels / glm::dvec2(tiling.innerTile());
      // At an eighth of the size, a last level with more than two texels to a pixel aliases.
      const double lastTexelsPerPixel =
          8 / (std::sqrt(texelSize.x * texelSize.y) * (1 << freeHalvings(tiling.tile, kStep)));
      const double excess = needsMips ? std::max(lastTexelsPerPixel / 2, 1.0) : 1;
      const double blur = glm::dot(texelSize, texelSize) * excess * excess * excess;
      if (blur >= leastBlur) continue;
      leastBlur = blur;
      best = tiling;
    }
  }
  return best;
}

std::vector<Tiling> plainTilings(const Tiling& given, bool isTilePinned, const Budget& budget) {
  const auto fits = [&](const Tiling& tiling) {
    const glm::ivec2 size = tiling.atlasSize();
    return std::min(tiling.innerTile().x, tiling.innerTile().y) > 0 &&
           std::max(size.x, size.y) <= limit::kAtlasSide && budget.allows(size);
  };
  std::vector<Tiling> tilings;
  if (fits(given)) tilings.push_back(given);
  Tiling largest = given;
  for (largest.tile = glm::ivec2(limit::kTileSide); largest.tile.x > 0 && !fits(largest);) largest.tile -= 1;
  if (!isTilePinned && largest.tile.x > 0 && largest != given) tilings.push_back(largest);
  return tilings;
}

}  // namespace impostor
