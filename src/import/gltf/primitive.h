// One primitive's triangles and vertex attributes, compressed or not.
#pragma once

#include <optional>

#include "import/gltf/document.h"
#include "import/gltf/draco.h"

namespace impostor::gltf {

// What the accessors declare, without reading them; 0 for points and lines.
uint64_t declaredTriangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

// Vertices that no triangle uses are left out, and the rest renumbered.
class PrimitiveReader {
 public:
  PrimitiveReader(Document& document, const tinygltf::Primitive& primitive, std::string place,
                  ThreadPool& pool);

  [[nodiscard]] const std::string& place() const { return place_; }
  std::vector<glm::ivec3>& triangles() { return triangles_; }

  // Empty if there is no such attribute. The accessor needs at least `fewest` components; the rest are 1.
  template <class Vector>
  std::vector<Vector> attribute(const std::string& name, int fewest = Vector::length()) {
    const std::optional<Accessor> accessor = findAttribute(name, fewest);
    return accessor ? read<Vector>(*accessor, name) : std::vector<Vector>();
  }

  // Of an attribute that the primitive has.
  ElementType typeOf(const std::string& name);

  // A morph target's displacements; empty if it has none for this attribute.
  std::vector<glm::dvec3> displacements(size_t target, const std::string& name);

 private:
  std::optional<Accessor> findAttribute(const std::string& name, int fewest);
  void readTriangles();
  void checkCount(const Accessor& accessor, const std::string& name) const;

  template <class Vector>
  [[nodiscard]] std::vector<Vector> read(const Accessor& accessor, const std::string& name) const {
    checkCount(accessor, name);
    std::vector<Vector> values(vertices_.size());
    pool_.forEachItem(values.size(), [&](size_t index) {
      values[index] = Vector(accessor.vectorAt(vertices_[index], glm::dvec4(1)));
    });
    return values;
  }

  ThreadPool& pool_;
  Document& document_;
  const tinygltf::Primitive& primitive_;
  std::string place_;
  const tinygltf::Value& dracoExtension_;
  DracoMesh draco_;
  std::vector<glm::ivec3> triangles_;
  std::vector<int> vertices_;  // Their numbers in the file, ascending.
};

}  // namespace impostor::gltf
