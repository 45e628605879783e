// The nodes of a scene that have meshes, with equal meshes recognised.
#pragma once

#include "import/survey.h"
#include "scene/box.h"

namespace impostor {

struct Piece {
  struct Part {
    const Survey::Use* use;
    int original;             // The first shape that equals its own, or that a similarity takes to it.
    glm::dmat4 fromOriginal;  // To the world, from that shape as its file has it.
  };

  int node;  // Into the survey's nodes.
  std::vector<Part> parts = {};
  std::span<const glm::dmat4x3> copies = {};  // If it has GPU instances.
  Box box = {};                               // In the world: of itself, or of its first copy.
  Box boxOfCopies = {};                       // Round all that it draws.

  [[nodiscard]] double size() const { return glm::length(box.size()); }
};

// In the order of their nodes. They point into the survey.
std::vector<Piece> piecesOf(const Survey& survey);

// Of all that is baked of it.
std::string hashOfShape(const Survey& survey, int shape);

}  // namespace impostor
