// Which pieces of a scene are the parts of one object. docs/levels.md gives the rules.
#pragma once

#include "level/pieces.h"

namespace impostor {

struct SceneObject {
  int node;  // The one that names it.
  std::vector<const Piece*> pieces;
  // Each GPU instance of its pieces is an object by itself. Otherwise any are within it, as a tree's twigs.
  bool isCopied = false;
};

std::vector<SceneObject> groupPieces(const std::vector<Piece>& pieces,
                                     const std::vector<Contents::Node>& nodes);

}  // namespace impostor
