#include "raster/cpu/packed_mesh.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/bytes.h"

namespace impostor {
namespace {

constexpr int kLeafSize = 2 * PackedMesh::kBlockSize;

using TexturedCorners = std::array<std::array<float, 5>, 3>;

TexturedCorners sortedCorners(const Mesh& mesh, int triangle) {
  TexturedCorners corners;
  for (int corner = 0; corner < 3; ++corner) {
    const glm::vec3 position = mesh.positions[mesh.triangles[triangle][corner]];
    const glm::vec2 uv = mesh.uvs[Slot::BaseColor][mesh.triangles[triangle][corner]];
    corners[corner] = {position.x, position.y, position.z, uv.x, uv.y};
  }
  std::ranges::sort(corners);
  return corners;
}

// Many trees hold each leaf twice, once for each side. When both are double-sided, the later copy hides the
// earlier at every sample, which then only costs texture fetches.
std::vector<int> trianglesThatCanShow(const Mesh& mesh, const Opacity& opacity, ThreadPool& pool) {
  std::vector<int> triangles(mesh.triangles.size());
  std::iota(triangles.begin(), triangles.end(), 0);
  if (opacity.mode != AlphaMode::Mask || !opacity.doubleSided || !opacity.texture || opacity.usesVertexAlpha)
    return triangles;

  // Copies have one hash, so they are neighbours once sorted. A chance collision between them only keeps a
  // copy.
  AlignedVector<uint64_t> keys(triangles.size());
  pool.forEachItem(keys.size(), [&](size_t index) {
    const TexturedCorners corners = sortedCorners(mesh, static_cast<int>(index));
    keys[index] = std::hash<std::string_view>()(asText(asBytes(corners))) << 32 | index;
  });
  sortKeys(keys, pool);
  for (size_t index = 1; index < keys.size(); ++index) {
    const auto earlier = static_cast<int>(keys[index - 1] & UINT32_MAX);
    const auto later = static_cast<int>(keys[index] & UINT32_MAX);
    if ((keys[index - 1] ^ keys[index]) >> 32 == 0 &&
        sortedCorners(mesh, earlier) == sortedCorners(mesh, later))
      triangles[earlier] = -1;
  }
  std::erase(triangles, -1);
  return triangles;
}

BoxTree treeOver(const Mesh& mesh, const std::vector<int>& triangles, std::vector<int>& order,
                 ThreadPool& pool) {
  AlignedVector<BoxOf<float>> boxes(triangles.size());
  pool.forEachItem(boxes.size(), [&](size_t index) {
    for (int corner = 0; corner < 3; ++corner)
      boxes[index].add(mesh.positions[mesh.triangles[triangles[index]][corner]]);
  });
  return {boxes, kLeafSize, order, pool};
}

void packTriangle(const Mesh& mesh, int number, size_t place, PackedMesh& packed) {
  const auto set = [&](int field, float value) { packed.values[packed.indexOf(place, field)] = value; };
  const glm::ivec3 triangle = mesh.triangles[number];
  const glm::vec4 plane =
      planeOf(mesh.positions[triangle.x], mesh.positions[triangle.y], mesh.positions[triangle.z]);
  for (int part = 0; part < 4; ++part) set(PackedMesh::kPlane + part, plane[part]);
  set(PackedMesh::kNumber, std::bit_cast<float>(number));
  for (int corner = 0; corner < 3; ++corner) {
    const int vertex = triangle[corner];
    for (int axis = 0; axis < 3; ++axis)
      set(PackedMesh::kX + 3 * axis + corner, mesh.positions[vertex][axis]);
    for (int axis = 0; packed.opacity.texture && axis < 2; ++axis)
      set(PackedMesh::kU + 3 * axis + corner, mesh.uvs[Slot::BaseColor][vertex][axis]);
    if (packed.opacity.usesVertexAlpha) set(PackedMesh::kAlpha + corner, mesh.colors[vertex].a);
  }
}

}  // namespace

PackedMesh packMesh(const Mesh& mesh, const Opacity& opacity, ThreadPool& pool) {
  PackedMesh packed;
  packed.opacity = opacity;
  packed.fields = opacity.usesVertexAlpha ? PackedMesh::kAllFields
                  : opacity.texture       ? PackedMesh::kAlpha
                                          : PackedMesh::kU;
  const std::vector<int> shown = trianglesThatCanShow(mesh, opacity, pool);
  std::vector<int> order;
  packed.tree = treeOver(mesh, shown, order, pool);
  const size_t blocks = (order.size() + PackedMesh::kBlockSize - 1) / PackedMesh::kBlockSize;
  packed.values.resize(blocks * packed.fields * PackedMesh::kBlockSize);
  pool.forEachItem(order.size(),
                   [&](size_t place) { packTriangle(mesh, shown[order[place]], place, packed); });
  return packed;
}

}  // namespace impostor
