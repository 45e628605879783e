// assimp's meshes as glTF primitives.
#pragma once

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>

#include "scene/glb_builder.h"

namespace impostor::converted {

inline glm::vec3 vectorOf(const aiVector3D& vector) {
  return {vector.x, vector.y, vector.z};
}

inline glm::dmat4 matrixOf(const aiMatrix4x4& rows) {
  return glm::transpose(glm::make_mat4(&rows.a1));
}

// The meshes of one node share a skin, in which this one's bones start at `firstJoint`.
OrderedJson addPrimitive(const aiMesh& mesh, size_t firstJoint, GlbBuilder& glb);

}  // namespace impostor::converted
