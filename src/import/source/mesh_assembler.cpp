#include "import/source/mesh_assembler.h"

#include "import/source/triangulate.h"
#include "import/udim.h"
#include "scene/box.h"

namespace impostor {
namespace {

template <class Value>
bool isOnAny(const CornerValues<Value>& attribute, const PolygonMesh& mesh, std::span<const Face> faces) {
  return !attribute.values.empty() && std::ranges::any_of(faces, [&](const Face& face) {
    return attribute.find(face.firstCorner, mesh.corners[face.firstCorner]) != nullptr;
  });
}

template <class Value>
Value valueAt(const CornerValues<Value>& attribute, int corner, int point, Value fallback) {
  const Value* value = attribute.find(corner, point);
  return value == nullptr ? fallback : *value;
}

// Gives corners with the same point and attributes one vertex.
class VertexWriter {
 public:
  struct Coordinates {
    Slot slot;
    const UvSet* set;
    glm::dmat3x2 transform;  // To the scene's, whose v runs down the image.
  };

  const PolygonMesh& source;
  std::vector<int>& lastVertexAt;
  bool hasNormals;
  bool hasColors;
  std::vector<Coordinates> coordinates = {};
  RawMesh raw = {};
  std::vector<int> earlierAtPoint = {};  // By vertex, or -1.

  int vertexFor(int corner) {
    const int point = source.corners[corner];
    Vertex vertex{valueAt(source.normals, corner, point, glm::vec3(0)),
                  {valueAt(source.colors, corner, point, glm::vec3(1)), 1},
                  {}};
    for (const auto& [slot, set, transform] : coordinates)
      vertex.uvs[slot] = transform * glm::dvec3(valueAt(set->uvs, corner, point, glm::dvec2(0)), 1);
    constexpr int kMostCompared = 8;  // The tip of a cone may have thousands.
    int known = lastVertexAt[point];
    for (int tries = 0; known >= 0 && tries < kMostCompared; ++tries, known = earlierAtPoint[known]) {
      if (matches(known, vertex)) return known;
    }
    earlierAtPoint.push_back(std::exchange(lastVertexAt[point], static_cast<int>(raw.positions.size())));
    raw.positions.push_back(source.points[point]);
    if (hasNormals) raw.mesh.normals.push_back(vertex.normal);
    if (hasColors) raw.mesh.colors.push_back(vertex.color);
    for (const Coordinates& each : coordinates) raw.mesh.uvs[each.slot].push_back(vertex.uvs[each.slot]);
    return lastVertexAt[point];
  }

 private:
  struct Vertex {
    glm::vec3 normal;
    glm::vec4 color;
    PerSlot<glm::vec2> uvs;
  };

  [[nodiscard]] bool matches(int known, const Vertex& vertex) const {
    const Mesh& mesh = raw.mesh;
    return (!hasNormals || mesh.normals[known] == vertex.normal) &&
           (!hasColors || mesh.colors[known] == vertex.color) &&
           std::ranges::all_of(coordinates, [&](const Coordinates& each) {
             return mesh.uvs[each.slot][known] == vertex.uvs[each.slot];
           });
  }
};

}  // namespace

const UvSet* MeshAssembler::setFor(const UvPlacement& placement, std::span<const Face> faces) const {
  const UvSet* first = nullptr;
  for (const UvSet& set : mesh_.uvSets) {
    if ((first != nullptr && set.name != placement.set) || !isOnAny(set.uvs, mesh_, faces)) continue;
    if (set.name == placement.set && !set.name.empty()) return &set;
    if (first == nullptr) first = &set;
  }
  return first;
}

// Empty if the faces do not keep to tiles, as those of a repeating texture do not.
std::map<int, std::vector<Face>> MeshAssembler::facesByTile(std::span<const Face> faces,
                                                            const UvPlacement& placement) const {
  constexpr double kOverhang = 0.05;
  const UvSet* set = setFor(placement, faces);
  if (set == nullptr) return {};
  std::map<int, std::vector<Face>> tiles;
  for (const Face& face : faces) {
    Box box;
    for (int corner = face.firstCorner; corner < face.firstCorner + face.cornerCount; ++corner) {
      const glm::dvec2 uv = valueAt(set->uvs, corner, mesh_.corners[corner], glm::dvec2(0));
      box.add({placement.transform * glm::dvec3(uv, 1), 0});
    }
    const glm::dvec2 corner =
        glm::clamp(glm::floor(glm::dvec2(box.center())), {0, 0}, glm::dvec2(kTileCounts - 1));
    if (!glm::all(glm::greaterThan(glm::dvec2(box.min), corner - kOverhang)) ||
        !glm::all(glm::lessThan(glm::dvec2(box.max), corner + 1.0 + kOverhang)))
      return {};
    tiles[tileAt(corner)].push_back(face);
  }
  return tiles;
}

RawMesh MeshAssembler::assemble(std::span<const Face> faces, const BoundMaterial& material) {
  VertexWriter writer{mesh_, lastVertexAt_, isOnAny(mesh_.normals, mesh_, faces),
                      isOnAny(mesh_.colors, mesh_, faces)};
  const glm::dmat3x2 downTheImage({1, 0}, {0, -1}, {0, 1});
  for (const Slot slot : kAllSlots) {
    const std::optional<UvPlacement>& placement = material.uvs[slot];
    if (const UvSet* set = placement ? setFor(*placement, faces) : nullptr)
      writer.coordinates.push_back({slot, set, downTheImage * glm::dmat3(placement->transform)});
  }
  std::vector<glm::ivec3>& triangles = writer.raw.mesh.triangles;
  std::vector<int> vertices;
  std::vector<glm::dvec3> points;
  for (const Face& face : faces) {
    vertices.clear();
    for (int index = 0; index < face.cornerCount; ++index)
      vertices.push_back(writer.vertexFor(face.firstCorner + index));
    if (face.cornerCount == 3) {
      triangles.emplace_back(vertices[0], vertices[1], vertices[2]);
      continue;
    }
    points.clear();
    for (const int vertex : vertices) points.push_back(writer.raw.positions[vertex]);
    for (const glm::ivec3& corners : triangulate(points))
      triangles.emplace_back(vertices[corners.x], vertices[corners.y], vertices[corners.z]);
  }
  for (const Face& face : faces) {
    for (const int point : std::span(mesh_.corners).subspan(face.firstCorner, face.cornerCount))
      lastVertexAt_[point] = -1;
  }
  writer.raw.mesh.material = material.material;
  return std::move(writer.raw);
}

std::vector<int> MeshAssembler::add(std::span<const Face> faces, const SourceMaterial& material,
                                    const std::string& name) {
  std::vector<int> meshes;
  const auto addPart = [&](std::span<const Face> part, int tile) {
    RawMesh raw = assemble(part, materials_.bind(material, tile));
    raw.mesh.name = name;
    if (const std::optional<int> mesh = builder_.addMesh(std::move(raw))) meshes.push_back(*mesh);
  };
  const UvPlacement* placement = MaterialBinder::tiledPlacementOf(material);
  const auto tiles =
      placement != nullptr ? facesByTile(faces, *placement) : std::map<int, std::vector<Face>>();
  // Faces that all lie in the first tile say nothing of a set, so IMG_1002.png is not taken for IMG_1001.png.
  if (tiles.empty() || tiles.rbegin()->first == kFirstTile) {
    addPart(faces, 0);
    return meshes;
  }
  std::vector<int> numbers;
  for (const auto& [tile, part] : tiles) {
    addPart(part, tile);
    numbers.push_back(tile);
  }
  materials_.reportMissingTiles(material, numbers);
  return meshes;
}

}  // namespace impostor
