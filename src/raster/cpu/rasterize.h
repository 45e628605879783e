// The rasteriser's kernel: one instance into one piece.
#pragma once

#include "raster/cpu/packed_mesh.h"
#include "raster/visibility.h"

namespace impostor {

// A piece's two buffers fit in the second-level cache, and its edge functions in 32 bits.
inline constexpr int kLongestPiece = 256;

struct Canvas {
  const Camera& camera;
  Rect piece;
  VisibleTriangles& visible;
  float* nearness;           // z of each sample, in the order of `visible`; 0 where nothing is drawn.
  const GlassLayers* glass;  // Null if it goes by the thresholds.
};

void rasterize(const PackedMesh& mesh, const Projection& projection, int firstTriangle, const Canvas& canvas);

}  // namespace impostor
