// The file of a level's placements. docs/levels.md describes its layout.
#pragma once

#include "atlas/framing.h"
#include "base/bytes.h"
#include "base/thread_pool.h"
#include "level/placement.h"

namespace impostor {

struct PlacedAsset {
  Sphere frame;
  size_t slot;
  int switchPixels;
  glm::dvec4 mean;  // Its linear colour, and the share of its frame's square that it covers.
};

// For a stamp.
std::string hashOfPlacements(const Placements& placements);

Bytes encodeCells(const Placements& placements, const std::vector<PlacedAsset>& assets, ThreadPool& pool);

}  // namespace impostor
