// An FBX file's meshes, and what deforms them.
#pragma once

#include "import/fbx/nodes.h"

namespace impostor::fbx {

// `name` is for messages.
PolygonMesh readGeometry(const Object& geometry, std::string name, ModelWarnings& warnings);

// At the weights of the pose.
void applyBlendShapes(const Object& geometry, const Pose& pose, PolygonMesh& mesh);

Skin readSkin(const Object& skin, size_t pointCount, const PlacedNode& node,
              const std::map<const Object*, glm::dmat4>& nodesToWorld);

// Its numbers, `stride` for each vector.
template <class Vector>
std::vector<Vector> vectorsIn(const Record& array, size_t stride = Vector::length()) {
  const std::vector<double> numbers = array.array<double>();
  std::vector<Vector> vectors(numbers.size() / stride);
  for (size_t index = 0; index < vectors.size(); ++index) {
    for (int axis = 0; axis < Vector::length(); ++axis)
      vectors[index][axis] = static_cast<typename Vector::value_type>(numbers[index * stride + axis]);
  }
  return vectors;
}

}  // namespace impostor::fbx
