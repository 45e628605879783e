// Mip chains in which no level mixes two tiles.
#pragma once

#include "atlas/framing.h"
#include "atlas/maps.h"
#include "base/thread_pool.h"

namespace impostor {

// Widens every tile to `tile` with more padding, and its view to match. Nothing is resampled.
void growTiles(glm::ivec2 tile, Framing& framing, Maps& maps);

// `first`, and each halving of it, `count` in all. Averages are in linear light, weighted by coverage.
std::vector<Maps> mipLevels(Maps first, int count, ThreadPool& pool);

}  // namespace impostor
