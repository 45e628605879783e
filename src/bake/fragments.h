// A fragment is the part of one texel that one triangle shows. Shading runs once for each, not once a sample.
#pragma once

#include <vector>

#include "raster/visibility.h"

namespace impostor {

struct Fragment {
  int32_t triangle;
  uint16_t block;    // Row by row within the piece.
  uint16_t samples;  // One bit for each sample of the block.
};

// Replaces `fragments`, in block order. A texel larger than a block is shaded block by block.
void findFragments(const VisibleTriangles& visible, int texelShift, std::vector<Fragment>& fragments);

}  // namespace impostor
