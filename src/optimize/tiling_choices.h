// The tilings that the optimiser may choose from.
#pragma once

#include <optional>

#include "atlas/framing.h"

namespace impostor {

struct Budget {
  int texels = 1536 * 1536;  // For each map.
  int side = 4096;
  bool powerOfTwo = false;

  [[nodiscard]] bool allows(glm::ivec2 atlas) const;
  bool operator==(const Budget&) const = default;
};

// What the user chose, and the optimiser must keep.
struct Pins {
  bool grid = false;
  bool tile = false;
  bool fit = false;

  bool operator==(const Pins&) const = default;
};

// `tiling` with the tile that samples a model of `pixels` on screen most finely within the budget; nothing if
// none fits. Only tiles that export without growing are tried.
std::optional<Tiling> withBestTile(Tiling tiling, glm::dvec2 pixels, bool needsMips, const Budget& budget);

// What a user would bake without the optimiser: `given` as it is, and with the largest square tile, where
// they fit.
std::vector<Tiling> plainTilings(const Tiling& given, bool isTilePinned, const Budget& budget);

}  // namespace impostor
