// A mesh rearranged for the rasteriser: triangles in spatial order, one array per number, no indices.
#pragma once

#include <array>
#include <vector>

#include "raster/cpu/alpha_plane.h"
#include "raster/cpu/box_tree.h"
#include "scene/opacity.h"

namespace impostor {

struct PackedMesh {
  using Column = std::vector<float>;  // Padded, so that a whole vector can be loaded at any triangle.

  struct Corner {
    Column x, y, z;
    Column u, v;   // Only with an alpha texture.
    Column alpha;  // Only with vertex alpha.
  };

  std::array<Corner, 3> corners;
  std::array<Column, 4> plane;
  std::vector<int32_t> numbers;  // Each triangle's place in the mesh.
  BoxTree tree;
  Opacity opacity;
  const AlphaPlane* alphaPlane = nullptr;
};

PackedMesh packMesh(const Mesh& mesh, const Opacity& opacity);

}  // namespace impostor
