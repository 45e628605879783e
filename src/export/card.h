// The mesh that an impostor is drawn on: a convex outline, in a plane that turns about the pivot to face the
// camera. Within that plane it follows the frame's centre. Fixed to the pivot, it would also have to hold the
// view from above, and be larger than the square.
#pragma once

#include "atlas/atlas.h"

namespace impostor {

struct Card {
  std::vector<glm::dvec2> outline;  // Anticlockwise, from the frame's centre along a view's right and up.
  double radius;                    // Of a sphere round the frame's centre that holds the card at any angle.
  double saving;  // The share of the frame's square, 2 radii wide, that the card's area is less by.
};

Card squareCard(const Framing& framing);

// The smallest outline of so many vertices round what any mode draws, from the directions that the layout
// serves. If that saves nothing, the square.
Card fitCard(const Atlas& atlas, int vertices, ThreadPool& pool);

// Anticlockwise triangles.
inline std::vector<uint16_t> fanIndices(const Card& card) {
  std::vector<uint16_t> indices;
  for (size_t corner = 2; corner < card.outline.size(); ++corner)
    indices.insert(indices.end(), {0, static_cast<uint16_t>(corner - 1), static_cast<uint16_t>(corner)});
  return indices;
}

// The card as it stands when seen from +Z, from the pivot.
inline std::vector<glm::vec3> standingCorners(const Card& card, const Framing& framing) {
  std::vector<glm::vec3> corners;
  for (const glm::dvec2& corner : card.outline)
    corners.emplace_back(corner + glm::dvec2(framing.frame.center - framing.pivot), 0);
  return corners;
}

// The same corners in a picture of the frame, from (0, 0) at its top left to (1, 1). Shaders place the card
// by these.
inline std::vector<glm::vec2> pictureCoordinates(const Card& card, const Sphere& frame) {
  std::vector<glm::vec2> uvs;
  for (const glm::dvec2& corner : card.outline)
    uvs.emplace_back(0.5 + corner * glm::dvec2(1, -1) / (2 * frame.radius));
  return uvs;
}

// On a node at the pivot.
Bytes encodeCardGlb(const Card& card, const Framing& framing);

}  // namespace impostor
