// The flat cards that tree makers ship with a tree, to draw in its place from far away.
#pragma once

#include "import/selection.h"

namespace impostor {

// Which of the chosen nodes are such cards, as `Oak_Billboard` is beside `Oak_LOD0`. A billboard may also be
// a sign, so beside a plain `Oak` it must stand in the same place and be about as large.
std::vector<bool> findFarCards(const std::vector<NodeCandidate>& nodes, const std::vector<bool>& isChosen,
                               const FileNodes& all);

}  // namespace impostor
