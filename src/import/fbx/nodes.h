// The tree of an FBX file's nodes, placed in the world.
#pragma once

#include "import/fbx/pose.h"

namespace impostor::fbx {

struct PlacedNode {
  const Object* model;
  SourceNode source;          // Without its meshes.
  glm::dmat4 toWorld;         // In metres, with +Y up.
  glm::dmat4 geometryToNode;  // Which its children do not inherit.
};

// Depth first. Throws `bad-hierarchy` for a cycle.
std::vector<PlacedNode> placeNodes(const Document& document, const Pose& pose);

// About X, then Y, then Z, in degrees.
glm::dmat3 eulerRotation(glm::dvec3 degrees);

}  // namespace impostor::fbx
