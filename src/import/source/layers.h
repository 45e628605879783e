// Layered textures, flattened into one image.
#pragma once

#include "import/source/source_material.h"

namespace impostor {

// The image that `above` makes when it is laid on `below` as `layer` says.
int addBlended(int below, int above, const TextureLayer& layer, ImageQueue& images);

}  // namespace impostor
