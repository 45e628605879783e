// A mesh as modelling programs store it: polygons over shared points, with attributes at their corners.
#pragma once

#include <glm/glm.hpp>
#include <span>
#include <string>
#include <vector>

namespace impostor {

template <class Value>
struct CornerValues {
  std::vector<Value> values;
  std::vector<int>
      indices;  // By corner, with -1 for none. If empty, there is a value for each point, or none.

  [[nodiscard]] const Value* find(size_t corner, int point) const {
    const int index = indices.empty() ? point : indices[corner];
    return index < 0 || values.empty() ? nullptr : &values[index];
  }
};

struct UvSet {
  std::string name;
  CornerValues<glm::dvec2> uvs;  // v runs up the image.
};

struct Face {
  int firstCorner;
  int cornerCount;  // At least 3.
  int slot = 0;     // Into the list of materials that the mesh is used with.
};

// Its readers have checked that every index is in range.
struct PolygonMesh {
  std::string name;  // For messages.
  std::vector<glm::dvec3> points;
  std::vector<int> corners;  // The point of each.
  std::vector<Face> faces;
  CornerValues<glm::vec3> normals;
  CornerValues<glm::vec3> colors;  // Linear. In these formats, alpha is far more often data than opacity.
  std::vector<UvSet> uvSets;
  bool hasPointsOrLines = false;

  // Makes a face of the corners from `firstCorner` to the last, within the limits. Fewer than three are no
  // face.
  void closeFace(size_t firstCorner, int slot = 0);

  // Throws `index-out-of-range` unless it is one of the points.
  void addCorner(int64_t point);

  [[nodiscard]] uint64_t triangleCount() const { return triangleCount_; }

 private:
  uint64_t triangleCount_ = 0;
};

// From sRGB between 0 and 1.
glm::vec3 linearColorOf(glm::dvec3 encoded);

}  // namespace impostor
