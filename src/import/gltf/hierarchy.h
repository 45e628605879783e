// The node tree: checked, placed in the world, and cut down to what the options select.
#pragma once

#include <vector>

#include "import/gltf/pose.h"
#include "import/selection.h"

namespace impostor::gltf {

struct Hierarchy {
  std::vector<glm::dmat4> toWorld;     // Of every node, since a joint may lie outside the selection.
  std::vector<SelectedNode> selected;  // In drawing order.
  int scene;                           // 0 also if the file has none.
};

// Follows the choice of scene, of nodes and of their space. Throws `bad-hierarchy` for cycles and shared
// children.
Hierarchy readHierarchy(Document& document, const Pose& pose, SceneBuilder& builder);

// How many copies of its mesh the node draws, without reading them. 1 without the extension.
size_t copiesOf(const tinygltf::Model& model, int node);

// Each copy's transform within the node.
std::vector<glm::dmat4> copyTransforms(Document& document, int node);

}  // namespace impostor::gltf
