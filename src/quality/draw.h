// Draws an impostor from its maps alone.
#pragma once

#include "atlas/draw_mode.h"
#include "atlas/maps.h"
#include "quality/picture.h"

namespace impostor {

// A mode that needs depth needs the depth map. Without the normal map, normals are 0.
Picture pictureOfImpostor(const Framing& framing, const Maps& maps, glm::dvec3 direction, int size,
                          DrawMode mode);

}  // namespace impostor
