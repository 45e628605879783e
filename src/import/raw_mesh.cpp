#include "import/raw_mesh.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <span>

#include "scene/box.h"

namespace impostor {
namespace {

// False for NaN too.
template <class Vector>
bool isWithin(const Vector& vector, typename Vector::value_type bound) {
  return glm::all(glm::lessThan(glm::abs(vector), Vector(bound)));
}

void checkPositions(const RawMesh& raw) {
  const auto bad =
      std::ranges::find_if(raw.positions, [](glm::dvec3 point) { return !isWithin(point, 1e30); });
  if (bad == raw.positions.end()) return;
  throw Error(code::kNonFinitePosition,
              fmt::format("{} has a non-finite position ({}, {}, {})", raw.mesh.name, bad->x, bad->y, bad->z),
              "repair or remove the vertex, and export the model again");
}

// Scaling by a power of two is exact. A mesh is moved only if it must be, so that meshes that share vertices
// or planes still round alike.
glm::dmat4 storePositions(RawMesh& raw, ThreadPool& pool) {
  Box box;
  for (const glm::dvec3& point : raw.positions) box.add(point);
  const double side = std::max(box.longestSide(), 1e-30);
  const glm::dvec3 origin = isWithin(box.center(), 1024 * side) ? glm::dvec3(0) : box.center();
  const double scale = std::ldexp(1.0, std::ilogb(side));
  raw.mesh.positions.resize(raw.positions.size());
  pool.forEachItem(raw.positions.size(), [&](size_t index) {
    raw.mesh.positions[index] = (raw.positions[index] - origin) / scale;
  });
  return glm::scale(glm::translate(glm::dmat4(1), origin), glm::dvec3(scale));
}

template <class Point>
bool isDegenerate(const std::vector<Point>& positions, glm::ivec3 triangle) {
  const glm::dvec3 corner(positions[triangle.x]);
  return glm::cross(glm::dvec3(positions[triangle.y]) - corner, glm::dvec3(positions[triangle.z]) - corner) ==
         glm::dvec3(0);
}

template <class Visit>
void forEachAttribute(Mesh& mesh, Visit visit) {
  visit(mesh.normals, "normals");
  visit(mesh.tangents, "tangents");
  visit(mesh.colors, "colours");
  for (const Slot slot : kAllSlots) visit(mesh.uvs[slot], "texture coordinates");
}

template <class Value>
void keepOnly(const std::vector<int>& vertices, std::vector<Value>& attribute) {
  if (attribute.empty()) return;
  for (size_t index = 0; index < vertices.size(); ++index) attribute[index] = attribute[vertices[index]];
  attribute.resize(vertices.size());
}

// Judges by `positions`, which is either of the mesh's two lists.
template <class Point>
void dropDegenerates(RawMesh& raw, const std::vector<Point>& positions, ThreadPool& pool) {
  std::vector<glm::ivec3>& triangles = raw.mesh.triangles;
  pool.forEachItem(triangles.size(), [&](size_t index) {
    if (isDegenerate(positions, triangles[index])) triangles[index].x = -1;
  });
  if (std::erase_if(triangles, [](glm::ivec3 triangle) { return triangle.x < 0; }) == 0) return;
  keepOnly(dropUnusedVertices(raw.mesh), raw.positions);
}

// Exporters do write NaN here, mostly for slivers. A zero normal or tangent is shaded flat.
void zeroNonFiniteAttributes(Mesh& mesh, ModelWarnings& warnings) {
  forEachAttribute(mesh, [&]<class Value>(std::vector<Value>& attribute, const char* name) {
    size_t count = 0;
    for (Value& value : attribute) {
      if (isWithin(value, 1e12F)) continue;
      value = Value(0);
      ++count;
    }
    if (count == 0) return;
    warnings.add(code::kNonFiniteAttribute,
                 fmt::format("{} has {} non-finite {}, taken as zero", mesh.name, count, name),
                 "recompute them and export the model again");
  });
}

}  // namespace

std::vector<int> renumberVertices(std::vector<glm::ivec3>& triangles) {
  if (triangles.empty()) return {};
  const std::span indices(&triangles[0].x, 3 * triangles.size());
  const auto [lowest, highest] = std::ranges::minmax(indices);
  std::vector<int> used;
  // A table is quicker, but would cost each small part of a shared vertex buffer the size of the whole.
  if (const size_t range = size_t{1} + (highest - lowest); range <= 4 * indices.size()) {
    std::vector<int> numbers(range, 0);
    for (const int index : indices) numbers[index - lowest] = 1;
    for (size_t offset = 0; offset < range; ++offset) {
      if (std::exchange(numbers[offset], used.size()) != 0) used.push_back(lowest + static_cast<int>(offset));
    }
    for (int& index : indices) index = numbers[index - lowest];
    return used;
  }
  used.assign(indices.begin(), indices.end());
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (int& index : indices) index = static_cast<int>(std::ranges::lower_bound(used, index) - used.begin());
  return used;
}

std::vector<int> dropUnusedVertices(Mesh& mesh) {
  std::vector<int> kept = renumberVertices(mesh.triangles);
  keepOnly(kept, mesh.positions);
  forEachAttribute(mesh, [&](auto& attribute, const char* /*name*/) { keepOnly(kept, attribute); });
  for (auto& entry : mesh.kept.attributes) keepOnly(kept, entry.second.values);
  return kept;
}

glm::dmat4 cleanMesh(RawMesh& raw, ModelWarnings& warnings, ThreadPool& pool) {
  checkPositions(raw);
  dropDegenerates(raw, raw.positions, pool);
  if (raw.mesh.triangles.empty()) return glm::dmat4(1);
  const glm::dmat4 toOriginal = storePositions(raw, pool);
  raw.mesh.kept.appliedScale = 1 / glm::length(toOriginal[0]);
  dropDegenerates(raw, raw.mesh.positions, pool);  // Rounding may have flattened some more.
  zeroNonFiniteAttributes(raw.mesh, warnings);
  for (glm::vec4& color : raw.mesh.colors) color = glm::clamp(color, 0.0F, 1.0F);
  return toOriginal;
}

}  // namespace impostor
