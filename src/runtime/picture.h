// A square, orthographic picture of a mesh or of its impostor: the frame's sphere just fits in it.
#pragma once

#include "bake/texel.h"
#include "runtime/runtime_atlas.h"

namespace impostor {

using Picture = Image<Texel>;

struct Staging {
  std::optional<glm::vec3> sun = {};  // Lights the colour, by matteLight().
  // Of the target. Without them, coverage is what the shader aims at: 0 or 1 under an alpha test, and else
  // soft.
  std::optional<int> samples = {};
  std::optional<Rect> window = {};  // Nothing is drawn outside it.
};

// As the shader draws it: with mips, inside its card. A mode that needs depth needs the depth map. Without
// the normal map, normals are 0.
Picture pictureOfImpostor(const DrawableAtlas& atlas, glm::dvec3 direction, int size, DrawMode mode,
                          const Staging& staging = {});

enum class PictureKind { Diffuse, Normal, Depth, Lit };
inline constexpr Names<PictureKind, 4> kPictureKindNames{{"diffuse", "normal", "depth", "lit"}};

// A PNG file, encoded as the atlas's map of that name is. Empty pixels are all zeros. `direction` is the
// picture's.
Bytes encodePicture(const Picture& picture, PictureKind kind, glm::vec3 direction);

}  // namespace impostor
