// The mesh that an impostor is drawn on: a convex outline, in a plane that turns about the pivot to face the
// camera. Within that plane it follows the frame's centre. Fixed to the pivot, it would also have to hold the
// view from above, and be larger than the square.
#pragma once

#include "atlas/atlas.h"

namespace impostor {

struct DrawableAtlas;

struct Card {
  std::vector<glm::dvec2> outline;  // Anticlockwise, from the frame's centre along a view's right and up.
  double radius = 0;                // Of a sphere round the frame's centre that holds the card at any angle.
  double saving = 0;      // The share of the frame's square, 2 radii wide, that the card's area is less by.
  bool standsIn = false;  // For the cards of a pack, whose shader looks each corner up by its number.
};

Card squareCard(const Framing& framing);

// The smallest outline of so many vertices round every covered texel and what any mode draws, from the
// directions that the layout serves. If that saves nothing, the square.
Card outlineCard(const DrawableAtlas& atlas, int vertices, ThreadPool& pool);

}  // namespace impostor
