#include "raster/cpu/packed_mesh.h"

namespace impostor {
namespace {

constexpr int kWidestVector = 16;
constexpr int kLeafSize = 32;

std::vector<BoxOf<float>> triangleBoxes(const Mesh& mesh) {
  std::vector<BoxOf<float>> boxes(mesh.triangles.size());
  for (size_t index = 0; index < boxes.size(); ++index) {
    for (int corner = 0; corner < 3; ++corner)
      boxes[index].add(mesh.positions[mesh.triangles[index][corner]]);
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
  packed.tree = BoxTree(triangleBoxes(mesh), kLeafSize, order);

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
