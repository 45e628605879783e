// Each node's local transform and morph weights: as saved, or at one moment of an animation.
#pragma once

#include <vector>

#include "import/gltf/document.h"

namespace impostor::gltf {

struct Trs {
  glm::dvec3 translation{0};
  glm::dvec4 rotation{0, 0, 0, 1};  // A quaternion: x, y, z, w.
  glm::dvec3 scale{1};

  [[nodiscard]] glm::dmat4 matrix() const;
};

struct NodePose {
  Trs trs;
  std::optional<glm::dmat4> matrix;  // Takes the place of `trs`.
  std::vector<double> weights;       // If empty, the mesh's own.

  [[nodiscard]] glm::dmat4 local() const { return matrix ? *matrix : trs.matrix(); }
};

using Pose = std::vector<NodePose>;

Pose restPose(const tinygltf::Model& model);

// Before its first keyframe and after its last, a channel holds still.
void animate(Document& document, int animation, double seconds, Pose& pose);

}  // namespace impostor::gltf
