// The search behind dilation.
#pragma once

#include "image/image.h"

namespace impostor {

// Neighbours in a row that have one nearest covered texel. The numbers index the image's pixels.
struct UncoveredRun {
  int first;
  int count;
  int nearest;
};

// Replaces `runs` with all the texels of `area` whose alpha is 0. False, with no runs, if that is all of
// them. Exact Euclidean distance in linear time, after Meijster, Roerdink and Hesselink, "A General Algorithm
// for Computing Distance Transforms in Linear Time" (2000).
bool findNearestCovered(const Image<Rgba8>& image, Rect area, std::vector<UncoveredRun>& runs);

}  // namespace impostor
