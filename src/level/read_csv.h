// Placements from a CSV file. docs/levels.md lists its columns.
#pragma once

#include "base/files.h"
#include "level/placement.h"

namespace impostor {

// Adds them to `placements`. Throws `bad-placement`, naming the row, or `over-limit`.
HashedFile readPlacements(const Path& path, uint16_t asset, Placements& placements, Warnings& warnings);

}  // namespace impostor
