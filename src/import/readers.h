// The steps of an import: a reader for each format, and then a review.
#pragma once

#include "import/import.h"
#include "import/model_warnings.h"
#include "import/scene_builder.h"
#include "scene/opacity.h"

namespace impostor {

// A .gltf or .glb file.
void readGltf(ByteSpan file, SceneBuilder& builder);

// Mentions every file that the model refers to, and reads none of them.
void mentionGltfFiles(InputFiles& files);

// A Wavefront OBJ file, with the MTL files that it names.
void readObj(ByteSpan file, SceneBuilder& builder);

// Mentions every file that the model refers to, and reads only its MTL files.
void mentionObjFiles(InputFiles& files);

void readFbx(ByteSpan file, SceneBuilder& builder);
void readCollada(ByteSpan file, SceneBuilder& builder);
void readPly(ByteSpan bytes, SceneBuilder& builder);
void readStl(ByteSpan file, SceneBuilder& builder);

// Mentions the textures that a file of those four formats names, without parsing it.
void mentionSourceFiles(InputFiles& files);

// Warnings about a valid model that will probably not look as its author meant.
void reviewModel(const Model& model, SceneBuilder& builder);
void reviewMaterials(const Scene& scene, const std::vector<Opacity>& opacities, SceneBuilder& builder);

}  // namespace impostor
