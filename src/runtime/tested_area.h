// Keeps foliage from thinning or thickening under an alpha test. After Castaño, "Computing Alpha Mipmaps"
// (2010), but by rank, since a coverage made of few samples has many ties.
#pragma once

#include "atlas/manifest.h"

namespace impostor {

// Each view's true mean alpha.
std::vector<double> trueCoverage(const Manifest& manifest, const Image<Rgba8>& diffuse);

struct AlphaTest {
  double cutoff;
  int margin;  // No alpha is left nearer to the cut-off than this, so that compression cannot carry it
               // across.
};

// Remaps the alpha of a tile so that the share `coverage` of it passes the test. Empty texels stay empty.
void holdTestedArea(Image<Rgba8>& diffuse, Rect tile, double coverage, AlphaTest test);

}  // namespace impostor
