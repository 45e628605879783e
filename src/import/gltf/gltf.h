#pragma once

#include "import/scene_builder.h"

namespace impostor {

// A .gltf or .glb file.
void readGltf(ByteSpan file, SceneBuilder& builder);

// Mentions every file that the model refers to, and reads none of them.
void mentionGltfFiles(InputFiles& files);

}  // namespace impostor
