#include "atlas/framing.h"

#include "base/error.h"
#include "base/limits.h"

namespace impostor {
namespace {

void require(bool holds, const std::string& cause, const std::string& remedy) {
  if (!holds) throw Error(code::kUsage, cause, remedy);
}

void checkRing(const Layout& layout) {
  require(layout.ring.count >= 1, "a ring needs at least one view", "raise --views");
  require(std::abs(layout.ring.elevation) < 90,
          fmt::format("a ring at an elevation of {} degrees has no azimuths", layout.ring.elevation),
          "keep --elevation strictly between -90 and 90");
  require(layout.columns >= 1 && layout.rows == ringLayout(layout.ring, layout.columns).rows,
          "the ring's views do not fill its rows", "give at least one column");
}

void checkGrid(const Layout& layout) {
  const int grid = layout.columns;
  const int smallest = layout.type == LayoutType::HemiOct ? 2 : 3;
  require(
      layout.type != LayoutType::AzEl || grid % 2 != 0,
      fmt::format("the azel grid must be odd, so that its middle row is exactly level, and {} is even", grid),
      fmt::format("use --grid {}", std::max(grid + 1, smallest)));
  require(grid >= smallest,
          fmt::format("the {} grid needs at least {} views per side", kLayoutNames(layout.type), smallest),
          "raise --grid");
  require(layout.rows == grid, "the grid is not square", "give it as many rows as columns");
}

}  // namespace

std::vector<double> coverageOfViews(const Tiling& tiling, const Image<Rgba8>& diffuse) {
  std::vector<double> coverages;
  for (int view = 0; view < tiling.layout.viewCount(); ++view) {
    const Rect tile = tiling.rectOf(view);
    uint64_t sum = 0;
    for (int y = tile.origin.y; y < tile.end().y; ++y) {
      for (int x = tile.origin.x; x < tile.end().x; ++x) sum += diffuse[{x, y}].a;
    }
    coverages.push_back(static_cast<double>(sum) / (255 * static_cast<double>(areaOf(tile.size))));
  }
  return coverages;
}

std::string describeTiling(const Tiling& tiling) {
  const Layout& layout = tiling.layout;
  return fmt::format("{} {}x{} of {}x{}, {}", kLayoutNames(layout.type), layout.columns, layout.rows,
                     tiling.tile.x, tiling.tile.y, kFrameFitNames(tiling.fit));
}

int halvingsFor(glm::ivec2 tile) {
  int halvings = 0;
  while (std::min(tile.x, tile.y) >> halvings >= 24) ++halvings;
  return halvings;
}

glm::ivec2 alignedTile(glm::ivec2 tile, int halvings, int blockSide) {
  const int step = blockSide << halvings;
  return (tile + (step - 1)) / step * step;
}

void checkTiling(const Tiling& tiling) {
  const Layout& layout = tiling.layout;
  const bool isRing = layout.type == LayoutType::Ring;
  if (isRing) checkRing(layout);
  if (!isRing) checkGrid(layout);

  const int64_t views = isRing ? layout.ring.viewCount() : int64_t{layout.columns} * layout.rows;
  require(views <= limit::kViews, fmt::format("{} views is over the limit of {}", views, limit::kViews),
          "lower --grid or --views");
  const glm::i64vec2 tile(tiling.tile);
  require(tiling.padding >= 0, "the padding is negative", "use --padding 0 or more");
  require(std::min(tile.x, tile.y) > int64_t{2} * tiling.padding,
          fmt::format("a {}x{} tile has no room inside a padding of {}", tile.x, tile.y, tiling.padding),
          "make --tile more than twice --padding");
  require(std::min(tile.x, tile.y) >= 2, "a tile one texel wide cannot be filtered", "raise --tile");
  require(std::max(tile.x, tile.y) <= limit::kTileSide,
          fmt::format("a {}x{} tile is over the limit of {} texels a side", tile.x, tile.y, limit::kTileSide),
          "lower --tile");
  const glm::i64vec2 atlas = tile * glm::i64vec2(layout.columns, layout.rows);
  require(
      std::max(atlas.x, atlas.y) <= limit::kAtlasSide,
      fmt::format("a {}x{} atlas is over the limit of {} texels a side", atlas.x, atlas.y, limit::kAtlasSide),
      "lower --tile or the number of views");
}

}  // namespace impostor
