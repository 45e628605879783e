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
void readObj(std::string_view text, SceneBuilder& builder);

// Mentions every file that the model refers to, and reads only its MTL files.
void mentionObjFiles(InputFiles& files);

// FBX, COLLADA, PLY or STL, by its extension without the dot.
void readThroughAssimp(ByteSpan file, const std::string& kind, SceneBuilder& builder);

// Mentions the textures that such a file names, without parsing it.
void mentionAssimpFiles(InputFiles& files);

// Warnings about a valid model that will probably not look as its author meant.
void reviewModel(const Model& model, SceneBuilder& builder);
void reviewMaterials(const Scene& scene, const std::vector<Opacity>& opacities, SceneBuilder& builder);

}  // namespace impostor
