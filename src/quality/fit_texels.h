// Moves the diffuse texels away from plain averages, to the values whose blend is closest to the mesh.
#pragma once

#include "atlas/draw_mode.h"
#include "bake/bake_maps.h"

namespace impostor {

// Regularised least squares on colour and coverage, for pictures of `size` pixels drawn in `mode`. Depth
// stays, so each ray keeps its taps. A texel with no coverage gains none.
void fitTexels(const Painter& mesh, const Framing& framing, DrawMode mode, int size, Maps& maps,
               ThreadPool& pool, const Progress& progress);

}  // namespace impostor
