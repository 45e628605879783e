#include "raster/cpu/packed_mesh.h"

#include <algorithm>
#include <numeric>

namespace impostor {
namespace {

constexpr int kWidestVector = 16;
constexpr int kLeafSize = 32;

// Many trees hold each leaf twice, once for each side. When both are double-sided, the later copy hides the
// earlier at every sample, which then only costs texture fetches.
std::vector<int> trianglesThatCanShow(const Mesh& mesh, const Opacity& opacity) {
  std::vector<int> triangles(mesh.triangles.size());
  std::iota(triangles.rbegin(), triangles.rend(), 0);
  if (opacity.mode != AlphaMode::Mask || !opacity.doubleSided || !opacity.texture || opacity.usesVertexAlpha)
    return triangles;

  std::vector<std::array<std::array<float, 5>, 3>> corners(triangles.size());
  for (const int triangle : triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const glm::vec3 position = mesh.positions[mesh.triangles[triangle][corner]];
      const glm::vec2 uv = mesh.uvs[Slot::BaseColor][mesh.triangles[triangle][corner]];
      corners[triangle][corner] = {position.x, position.y, position.z, uv.x, uv.y};
    }
    std::ranges::sort(corners[triangle]);
  }
  const auto cornersOf = [&](int triangle) -> const auto& {
    return corners[triangle];
  };
  std::ranges::stable_sort(triangles, {}, cornersOf);
  const auto areCopies = [&](int first, int second) { return corners[first] == corners[second]; };
  triangles.erase(std::unique(triangles.begin(), triangles.end(), areCopies), triangles.end());
  return triangles;
}

std::vector<BoxOf<float>> boxesOf(const Mesh& mesh, const std::vector<int>& triangles) {
  std::vector<BoxOf<float>> boxes(triangles.size());
  for (size_t index = 0; index < boxes.size(); ++index) {
    for (int corner = 0; corner < 3; ++corner)
      boxes[index].add(mesh.positions[mesh.triangles[triangles[index]][corner]]);
  }
  return boxes;
}

// Spreads the components of valueOf(triangle) over one column each.
template <size_t Count, class ValueOf>
void fillColumns(const Mesh& mesh, const std::vector<int>& order,
                 std::array<PackedMesh::Column*, Count> columns, ValueOf valueOf) {
  for (PackedMesh::Column* column : columns) column->resize(order.size() + kWidestVector);
  for (size_t index = 0; index < order.size(); ++index) {
    const auto value = valueOf(mesh.triangles[order[index]]);
    for (int component = 0; component < int{Count}; ++component)
      (*columns[component])[index] = value[component];
  }
}

}  // namespace

PackedMesh packMesh(const Mesh& mesh, const Opacity& opacity) {
  PackedMesh packed;
  packed.opacity = opacity;
  std::vector<int>& order = packed.numbers;
  const std::vector<int> shown = trianglesThatCanShow(mesh, opacity);
  packed.tree = BoxTree(boxesOf(mesh, shown), kLeafSize, order);
  for (int& number : order) number = shown[number];

  auto& [nx, ny, nz, distance] = packed.plane;
  fillColumns<4>(mesh, order, {&nx, &ny, &nz, &distance}, [&](glm::ivec3 triangle) {
    return planeOf(mesh.positions[triangle.x], mesh.positions[triangle.y], mesh.positions[triangle.z]);
  });
  for (int index = 0; index < 3; ++index) {
    PackedMesh::Corner& corner = packed.corners[index];
    fillColumns<3>(mesh, order, {&corner.x, &corner.y, &corner.z},
                   [&](glm::ivec3 triangle) { return mesh.positions[triangle[index]]; });
    if (opacity.texture) {
      fillColumns<2>(mesh, order, {&corner.u, &corner.v},
                     [&](glm::ivec3 triangle) { return mesh.uvs[Slot::BaseColor][triangle[index]]; });
    }
    if (opacity.usesVertexAlpha) {
      fillColumns<1>(mesh, order, {&corner.alpha},
                     [&](glm::ivec3 triangle) { return glm::vec1(mesh.colors[triangle[index]].a); });
    }
  }
  order.resize(order.size() + kWidestVector);
  return packed;
}

}  // namespace impostor
