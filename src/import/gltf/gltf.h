#pragma once

#include "import/scene_builder.h"

namespace impostor {

// A .gltf or .glb file.
void readGltf(ByteSpan file, SceneBuilder& builder);

}  // namespace impostor
