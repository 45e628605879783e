// The search behind dilation.
#pragma once

#include "image/image.h"

namespace impostor {

// For each texel of `area`, the position in `image` of the nearest texel of `area` whose alpha is above 0.
// Empty if there is none. Exact Euclidean distance in linear time, after Meijster, Roerdink and Hesselink,
// "A General Algorithm for Computing Distance Transforms in Linear Time" (2000).
Image<glm::i16vec2> nearestCovered(const Image<Rgba8>& image, Rect area);

}  // namespace impostor
