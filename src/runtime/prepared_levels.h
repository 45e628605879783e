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

// Throws `usage` if the levels that were asked for make the atlas too large.
PreparedLevels prepareLevels(const Manifest& manifest, const Maps& maps, const RuntimeSettings& settings,
                             ThreadPool& pool);

}  // namespace impostor
