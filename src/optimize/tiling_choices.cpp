#include "optimize/tiling_choices.h"

#include <bit>
#include <set>

#include "base/limits.h"

namespace impostor {

bool Budget::allows(glm::ivec2 atlas) const {
  const bool isPowerOfTwo = std::has_single_bit(areaOf(atlas));
  return areaOf(atlas) <= static_cast<size_t>(texels) && std::max(atlas.x, atlas.y) <= side &&
         (isPowerOfTwo || !powerOfTwo);
}

std::vector<Layout> layoutChoices(const Layout& given, bool pinned, const Budget& budget) {
  if (pinned || given.type == LayoutType::Ring) return {given};
  std::set<int> grids;
  for (const int grid :
       {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 23, 26, 29, 32, 36, 42, 48, 56, 64}) {
    const int usable = given.type == LayoutType::AzEl ? grid | 1 : grid;
    const bool suitsBudget = !budget.powerOfTwo || std::has_single_bit(static_cast<unsigned>(usable));
    if (suitsBudget && (usable >= 3 || given.type == LayoutType::HemiOct)) grids.insert(usable);
  }
  std::vector<Layout> layouts;
  layouts.reserve(grids.size());
  for (const int grid : grids) layouts.push_back({given.type, grid, grid});
  return layouts;
}

std::optional<Tiling> withBestTile(Tiling tiling, glm::dvec2 pixels, const Budget& budget) {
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
      const glm::dvec2 texelSize = pixels / glm::dvec2(tiling.innerTile());
      if (!budget.allows(tiling.tile * cells) || glm::dot(texelSize, texelSize) >= leastBlur) continue;
      if (alignedTile(tiling.tile, halvingsFor(tiling.tile), kStep) != tiling.tile) continue;
      leastBlur = glm::dot(texelSize, texelSize);
      best = tiling;
    }
  }
  return best;
}

}  // namespace impostor
