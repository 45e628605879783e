// FBX materials: the format's own Lambert and Phong, and the physical ones that Maya and 3ds Max add to it.
#pragma once

#include "import/fbx/textures.h"

namespace impostor::fbx {

SourceMaterial readMaterial(const Object& material, Exporter exporter, TextureReader& textures);

}  // namespace impostor::fbx
