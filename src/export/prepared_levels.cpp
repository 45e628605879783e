#include "export/prepared_levels.h"

#include <fmt/format.h>

#include <bit>

#include "base/limits.h"
#include "export/mip_levels.h"
#include "export/tested_area.h"
#include "export/texture_files.h"

namespace impostor {
namespace {

// BC3's alpha is off by at most a fourteenth of its range.
constexpr int kCompressedAlphaMargin = 19;

int freeHalvings(glm::ivec2 tile, int blockSide) {
  int halvings = 0;
  while (std::min(tile.x, tile.y) >> halvings >= 8 && alignedTile(tile, halvings + 1, blockSide) == tile)
    ++halvings;
  return halvings;
}

void checkGrownSize(Tiling tiling, glm::ivec2 tile) {
  tiling.tile = tile;
  const glm::ivec2 size = tiling.atlasSize();
  if (std::max(size.x, size.y) <= limit::kAtlasSide) return;
  throw Error(code::kUsage,
              fmt::format("its tiles would grow to {}x{} to keep their mips apart, and the atlas past the "
                          "limit of {} texels a side",
                          tile.x, tile.y, limit::kAtlasSide),
              "bake a smaller --tile, or export with lower --levels");
}

}  // namespace

PreparedLevels prepareLevels(const Atlas& atlas, const ExportSettings& settings, ThreadPool& pool) {
  const Tiling& baked = atlas.manifest.framing.tiling;
  const int blockSide = settings.codec == Codec::None ? 1 : 4;
  const glm::ivec2 tile =
      alignedTile(baked.tile, settings.levels ? *settings.levels - 1 : halvingsFor(baked.tile), blockSide);
  checkGrownSize(baked, tile);

  PreparedLevels prepared{
      atlas.manifest.framing, {}, settings.levels.value_or(1 + freeHalvings(tile, blockSide))};
  if (settings.target == Target::Godot3 && settings.container == Container::Dds && prepared.usable > 1 &&
      !std::has_single_bit(areaOf(tile * glm::ivec2(baked.layout.columns, baked.layout.rows)))) {
    throw Error(code::kUnsuitableBake,
                "Godot 3 misreads the mips of a DDS file whose sides are not powers of two",
                "leave out --container, or bake it with --optimize --pot");
  }
  Maps first = atlas.maps;
  growTiles(tile, prepared.framing, first);
  const auto wholeChain = static_cast<int>(
      std::bit_width(static_cast<unsigned>(std::max(first.diffuse.size.x, first.diffuse.size.y))));
  prepared.levels =
      mipLevels(std::move(first),
                needsPlainFiles(settings.target) && prepared.usable > 1 ? wholeChain : prepared.usable, pool);

  const std::vector<double> coverage = trueCoverage(atlas.manifest, atlas.maps.diffuse);
  const double bakedShare = static_cast<double>(areaOf(baked.tile)) / static_cast<double>(areaOf(tile));
  for (int level = 0; settings.alphaCutoff && level < prepared.usable; ++level) {
    pool.forEach(coverage.size(), [&](size_t view) {
      const Rect rect = prepared.framing.tiling.rectOf(static_cast<int>(view));
      holdTestedArea(prepared.levels[level].diffuse, {rect.origin >> level, rect.size >> level},
                     coverage[view] * bakedShare,
                     {*settings.alphaCutoff, blockSide > 1 ? kCompressedAlphaMargin : 0});
    });
  }
  for (Maps& level : prepared.levels) {
    copyCoverageFromDiffuse(level);
    if (settings.packsDepth) packDepthIntoNormal(level);
  }
  return prepared;
}

}  // namespace impostor
