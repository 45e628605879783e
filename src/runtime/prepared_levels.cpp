#include "runtime/prepared_levels.h"

#include <fmt/format.h>

#include <bit>

#include "base/limits.h"
#include "runtime/mip_levels.h"
#include "runtime/tested_area.h"

namespace impostor {
namespace {

// BC3's alpha is off by at most a fourteenth of its range.
constexpr int kCompressedAlphaMargin = 19;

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

// The mean normal, unlike a unit one, can be filtered and blended, and its length then still gives the
// spread.
void foldSpreadIntoNormal(Maps& maps, ThreadPool& pool) {
  pool.forEachItem(maps.spread.pixels.size(),
                   [normals = maps.normal.pixels.data(), spreads = maps.spread.pixels.data()](size_t index) {
                     if (spreads[index] != 0)
                       normals[index] = encodeNormal(
                           decodeNormal(normals[index]) * meanLengthOf(spreads[index]), normals[index].a);
                   });
}

void packDepthIntoNormal(Maps& maps) {
  for (size_t index = 0; index < maps.depth.pixels.size(); ++index)
    maps.normal.pixels[index].a = toByte(static_cast<float>(maps.depth.pixels[index]) / 65535);
  maps.depth = {};
}

class LevelMaker {
 public:
  LevelMaker(const Manifest& manifest, const MapSupply& supply, const RuntimeSettings& settings,
             ThreadPool& pool)
      : manifest_(manifest), supply_(supply), settings_(settings), pool_(pool) {
    const LevelPlan plan = planLevels(baked().tile, settings);
    checkGrownSize(baked(), plan.tile);
    made_ = {withGrownViews(manifest.framing, plan.tile), {}, plan.usable};
    made_.levels.resize(storedLevels(made_.framing.tiling.atlasSize(), plan.usable, settings));
  }

  PreparedLevels run(const std::function<void(Map, std::vector<Maps>&)>& finish) {
    if (isModestAtlas(baked().atlasSize())) fetch(kAllMaps);
    fetch(std::array{Map::Normal, Map::Spread});
    if (!first().normal.empty()) foldSpreadIntoNormal(first(), pool_);
    dropMap(first(), Map::Spread);
    fetch(std::array{Map::Diffuse});
    const std::vector<double> coverage =
        settings_.testsAlpha() ? trueCoverage(manifest_, first().diffuse) : std::vector<double>();
    makeLevels(Map::Diffuse);

    // Plain textures wait for the final coverage, of which they hold a copy. Depth is last, since it stays in
    // memory.
    std::vector<Map> waiting;
    std::vector<Map> order{Map::Normal, Map::Depth};
    order.insert(order.begin() + 1, kFinishMaps.begin(), kFinishMaps.end());
    for (const Map map : order) {
      if (!supply_.has[map]) continue;
      makeLevels(map);
      const bool isPacked = settings_.packsDepth && (map == Map::Normal || map == Map::Depth);
      if (settings_.codec == Codec::None || isPacked) {
        waiting.push_back(map);
      } else {
        finish(map, made_.levels);
      }
    }
    if (settings_.testsAlpha()) holdTestedAreas(coverage);
    for (Maps& level : made_.levels) {
      if (settings_.codec == Codec::None) copyCoverageFromDiffuse(level);
      if (settings_.packsDepth) packDepthIntoNormal(level);
    }
    waiting.push_back(Map::Diffuse);
    for (const Map map : waiting) {
      if (hasMap(first(), map)) finish(map, made_.levels);
    }
    return std::move(made_);
  }

 private:
  [[nodiscard]] const Tiling& baked() const { return manifest_.framing.tiling; }
  Maps& first() { return made_.levels[0]; }

  void fetch(std::span<const Map> maps) {
    MapSet wanted;
    for (const Map map : maps) wanted[map] = supply_.has[map] && !std::exchange(isFetched_[map], true);
    supply_.give(wanted, first());
  }

  void makeLevels(Map map) {
    fetch({&map, 1});
    growTiles(baked().tile, made_.framing.tiling.tile, map, first());
    fillMipLevels(map, made_.levels, pool_);
  }

  void holdTestedAreas(const std::vector<double>& coverage) {
    const Tiling& grown = made_.framing.tiling;
    const double bakedShare =
        static_cast<double>(areaOf(baked().tile)) / static_cast<double>(areaOf(grown.tile));
    const AlphaTest test{settings_.alphaCutoff, settings_.blockSide() > 1 ? kCompressedAlphaMargin : 0};
    pool_.forEach(coverage.size(), [&](size_t view) {
      const Rect rect = grown.rectOf(static_cast<int>(view));
      for (int level = 0; level < made_.usable; ++level)
        holdTestedArea(made_.levels[level].diffuse, {rect.origin >> level, rect.size >> level},
                       coverage[view] * bakedShare, test);
    });
  }

  const Manifest& manifest_;
  const MapSupply& supply_;
  const RuntimeSettings& settings_;
  ThreadPool& pool_;
  MapSet isFetched_;
  PreparedLevels made_{};
};

}  // namespace

int freeHalvings(glm::ivec2 tile, int blockSide) {
  int halvings = 0;
  while (std::min(tile.x, tile.y) >> halvings >= 8 && alignedTile(tile, halvings + 1, blockSide) == tile)
    ++halvings;
  return halvings;
}

LevelPlan planLevels(glm::ivec2 bakedTile, const RuntimeSettings& settings) {
  const glm::ivec2 tile = alignedTile(
      bakedTile, settings.levels ? *settings.levels - 1 : halvingsFor(bakedTile), settings.blockSide());
  int halvings = freeHalvings(tile, settings.blockSide());
  // Neighbouring views look alike at that size, so they lose little by sharing a block's colours. Fewer
  // texels than a block has would only blur a crowd past its outline.
  const int most = settings.addsFarMips ? std::countr_zero(static_cast<unsigned>(tile.x | tile.y)) : 0;
  while (halvings < most && areaOf(tile >> halvings) > 16) ++halvings;
  return {tile, settings.levels.value_or(1 + halvings)};
}

int storedLevels(glm::ivec2 size, int usable, const RuntimeSettings& settings) {
  const auto whole = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
  return settings.wholeChain && usable > 1 ? whole : usable;
}

MapSupply supplyOf(const Maps& maps, ThreadPool& pool) {
  return {mapsIn(maps), [&](const MapSet& wanted, Maps& into) {
            pool.forEach(kAllMaps.size(), [&](size_t index) {
              const Map map = kAllMaps[index];
              if (!wanted[map]) return;
              withMap(into, map,
                      [&]<class Pixel>(Image<Pixel>& image) { image = imageIn<Pixel>(maps, map); });
            });
          }};
}

MapSupply supplyOf(Atlas& bake, ThreadPool& pool) {
  return {bake.mapsOnDisk(), [&](const MapSet& wanted, Maps& into) {
            readMaps(bake, wanted, into, pool);
            bake.throwIfMismatched();
          }};
}

PreparedLevels prepareLevels(const Manifest& manifest, const MapSupply& supply,
                             const RuntimeSettings& settings, ThreadPool& pool,
                             const std::function<void(Map, std::vector<Maps>&)>& finish) {
  return LevelMaker(manifest, supply, settings, pool).run(finish);
}

}  // namespace impostor
