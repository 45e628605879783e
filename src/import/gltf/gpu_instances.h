// EXT_mesh_gpu_instancing.
#pragma once

#include "import/gltf/pose.h"

namespace impostor::gltf {

// How many copies of its mesh the node draws, without reading them. 1 without the extension.
size_t copiesOf(const tinygltf::Model& model, int node);

// Each copy's transform within the node.
std::vector<glm::dmat4> copyTransforms(Document& document, int node);

}  // namespace impostor::gltf
