// A mesh rearranged for the rasteriser: triangles in spatial order and in blocks, with no indices.
#pragma once

#include "raster/cpu/alpha_plane.h"
#include "raster/cpu/box_tree.h"
#include "scene/opacity.h"

namespace impostor {

struct PackedMesh {
  // A block holds one field of all its triangles, then the next field. So a vector loads at once, and a leaf
  // is one run of memory.
  static constexpr int kBlockSize = 16;

  // Those of the corners take three places each, and the plane four. A mesh stores only as many as it needs.
  enum Field {
    kX = 0,
    kY = 3,
    kZ = 6,
    kPlane = 9,
    kNumber = 13,
    kU = 14,
    kV = 17,
    kAlpha = 20,
    kAllFields = 23
  };

  int fields = 0;
  AlignedVector<float> values;  // But kNumber, the triangle's place in the mesh, is an integer.
  BoxTree tree;
  Opacity opacity;
  const AlphaPlane* alphaPlane = nullptr;

  [[nodiscard]] size_t indexOf(size_t triangle, int field) const {
    return (triangle / kBlockSize * fields + field) * kBlockSize + triangle % kBlockSize;
  }
  [[nodiscard]] const float* at(size_t triangle, int field) const {
    return &values[indexOf(triangle, field)];
  }
};

PackedMesh packMesh(const Mesh& mesh, const Opacity& opacity, ThreadPool& pool);

}  // namespace impostor
