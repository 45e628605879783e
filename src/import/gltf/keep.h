// Reads what a near mesh hands on. A part that cannot be read is left out with a warning, since the model was
// baked without it too.
#pragma once

#include "import/gltf/materials.h"
#include "import/gltf/primitive.h"
#include "import/selection.h"

namespace impostor::gltf {

// The extras and the copyright of the file, of its chosen scene and of the selected nodes.
void keepScene(Document& document, int scene, const std::vector<SelectedNode>& selected, KeptScene& kept);

// For a mesh that has all that a bake reads.
void keepAttributes(PrimitiveReader& reader, const tinygltf::Primitive& primitive, Mesh& mesh,
                    ModelWarnings& warnings);

void keepMeshExtras(Document& document, int mesh, int primitive, KeptMesh& kept);

void keepMaterial(Document& document, int index, const MaterialChoice& choice,
                  const std::function<Texture(int)>& readTexture, Material& material,
                  ModelWarnings& warnings);

}  // namespace impostor::gltf
