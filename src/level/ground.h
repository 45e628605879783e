// Tells the ground of a scene from what stands on it. An impostor of a terrain or a road would be of no use.
#pragma once

#include "level/pieces.h"

namespace impostor {

class GroundFinder {
 public:
  GroundFinder(const Survey& survey, const std::vector<Piece>& pieces);

  // Whatever it is a part of: it lies low and faces up, and is either named as ground or far larger than the
  // usual piece.
  bool isLandscape(const Piece& piece);

  // Unless it is a part of something taller, such as a roof: it is all but flat and lies level, or is a low
  // floor or water by its name.
  bool isSheet(const Piece& piece);

 private:
  // Shares of its area, as seen from above.
  struct Facing {
    double level;   // Of faces that look up or down.
    double upward;  // Of those that look up, less those that look down. It is 0 for a closed solid.
  };

  Facing facingOf(const Piece& piece);
  bool suitsItsName(const Piece& piece);
  // With a word for ground that may as well name a part of a house or a well.
  [[nodiscard]] bool isNamedAsPart(const Piece& piece) const;

  const Survey& survey_;
  double usualSize_ = 0;  // The median.
  std::map<std::vector<int>, Facing> facings_;
};

}  // namespace impostor
