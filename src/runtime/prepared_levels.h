// A bake's maps, made ready for a GPU to filter.
#pragma once

#include "atlas/atlas.h"
#include "runtime/runtime_settings.h"

namespace impostor {

struct PreparedLevels {
  Framing framing;  // With the tiles grown as far as the levels and the codec need.
  std::vector<Maps> levels;
  int usable;  // So many levels keep their tiles apart. Any more only complete the chain.
};

// The last level that an export keeps, if the tile does not grow.
int freeHalvings(glm::ivec2 tile, int blockSide);

struct LevelPlan {
  glm::ivec2 tile;  // Grown.
  int usable;
};

LevelPlan planLevels(glm::ivec2 bakedTile, const RuntimeSettings& settings);

// Of a texture whose first `usable` levels are sampled.
int storedLevels(glm::ivec2 size, int usable, const RuntimeSettings& settings);

// Then there is room to work on all its maps at once, which is quicker.
inline bool isModestAtlas(glm::ivec2 size) {
  return areaOf(size) <= size_t{4096} * 4096;
}

// Where a bake's maps come from. Each is asked for once, and those of a large atlas no sooner than they are
// needed.
struct MapSupply {
  MapSet has;
  std::function<void(const MapSet& wanted, Maps& into)> give;
};

// It copies them.
MapSupply supplyOf(const Maps& maps, ThreadPool& pool);

// It reads the maps of a bake from readManifestOf(), and refuses altered ones.
MapSupply supplyOf(Atlas& bake, ThreadPool& pool);

// `finish` gets each map once all its levels are made, and may change or drop it. The diffuse one comes last.
// Throws `usage` if the levels that were asked for make the atlas too large.
PreparedLevels prepareLevels(const Manifest& manifest, const MapSupply& supply,
                             const RuntimeSettings& settings, ThreadPool& pool,
                             const std::function<void(Map, std::vector<Maps>&)>& finish);

}  // namespace impostor
