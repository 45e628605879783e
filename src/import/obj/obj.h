#pragma once

#include "import/scene_builder.h"

namespace impostor {

// A Wavefront OBJ file, with the MTL files that it names.
void readObj(std::string_view text, SceneBuilder& builder);

// Mentions every file that the model refers to, and reads only its MTL files.
void mentionObjFiles(InputFiles& files);

}  // namespace impostor
