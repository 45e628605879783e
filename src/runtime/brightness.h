// Two things make an impostor brighter or darker than its mesh: normals that are spread otherwise than the
// shader assumes, and undersides that no view holds. A bake measures the mesh, and an export sets the shader
// to match.
#pragma once

#include <functional>

#include "atlas/atlas.h"
#include "bake/texel.h"

namespace impostor {

// `pictureFrom` draws the mesh unlit, at 1 sample. Nothing if it shows too little, or only black.
std::optional<Brightness> measureBrightness(const Layout& layout,
                                            const std::function<Image<Texel>(glm::dvec3)>& pictureFrom,
                                            ThreadPool& pool);

// The shader's vectors of these names.
struct BrightnessMatch {
  glm::dvec3 lighting{0};
  glm::dvec3 underside{0};
};

// `level` is a mip level with mean normals.
BrightnessMatch matchBrightness(const Layout& layout, const Brightness& ofMesh, const Maps& level);

}  // namespace impostor
