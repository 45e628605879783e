// Pictures to images that people can look at.
#pragma once

#include "base/bytes.h"
#include "base/names.h"
#include "quality/picture.h"

namespace impostor {

enum class Look { Diffuse, Normal, Depth, Lit };
inline constexpr Names<Look, 4> kLookNames{{"diffuse", "normal", "depth", "lit"}};

// A PNG file, encoded as the atlas's map of that name is. Empty pixels are all zeros. `direction` is the
// picture's.
Bytes developPng(const Picture& picture, Look look, glm::vec3 direction, ThreadPool& pool);

// One row for each pair: the mesh, the impostor, and their difference.
Image<Rgba8> comparisonSheet(const std::vector<std::pair<Picture, Picture>>& pairs);

}  // namespace impostor
