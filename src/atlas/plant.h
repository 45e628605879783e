// What wind and a game's own effects need to know of a model.
#pragma once

#include <glm/glm.hpp>

namespace impostor {

struct Plant {
  double stiffness = 1;  // At 1 it stands still, and at 0 it bends twice as far as a usual tree.
  // A linear colour is foliage by dot(weights, colour) / (red + green + blue) + bias, within 0 and 1. A rule
  // costs no texture, and gives the mesh and the impostor the same answer.
  glm::dvec3 foliageWeights{0};
  double foliageBias = 0;
  // The mean square of the normals' y: near 1 for a palm's level fronds, and near 0 for upright blades.
  double levelness = 1.0 / 3;

  bool operator==(const Plant&) const = default;
};

}  // namespace impostor
