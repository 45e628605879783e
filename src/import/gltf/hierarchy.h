// The node tree: checked, placed in the world, and cut down to what the options select.
#pragma once

#include <vector>

#include "import/gltf/pose.h"
#include "import/scene_builder.h"

namespace impostor::gltf {

struct SelectedNode {
  int index;
  int depth;  // Below the selection's roots.
  bool showsMesh = false;
};

struct Hierarchy {
  std::vector<glm::dmat4> toWorld;     // Of every node, since a joint may lie outside the selection.
  std::vector<SelectedNode> selected;  // In drawing order.
};

// Follows the choice of scene, of nodes and of their space. Throws `bad-hierarchy` for cycles and shared
// children.
Hierarchy readHierarchy(const tinygltf::Model& model, const Pose& pose, SceneBuilder& builder);

// How many copies of its mesh the node draws, without reading them. 1 without the extension.
size_t copiesOf(const tinygltf::Model& model, int node);

// Each copy's transform within the node.
std::vector<glm::dmat4> copyTransforms(Document& document, int node);

}  // namespace impostor::gltf
