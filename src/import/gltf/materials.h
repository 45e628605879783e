// glTF materials to the scene's, each read when a primitive first uses it.
#pragma once

#include <map>

#include "import/gltf/document.h"
#include "import/scene_builder.h"

namespace impostor::gltf {

struct MaterialBinding {
  int material = 0;  // In the scene.
  PerSlot<UvSource> uvs;
};

// Engines' usual material cannot turn its highlight down, but can spread it until it does not show. So for
// such a material, full roughness stands in for KHR_materials_specular.
bool hasFaintHighlight(const tinygltf::Material& source, const Material& material);

class MaterialReader {
 public:
  MaterialReader(Document& document, SceneBuilder& builder);

  // Follows --variant.
  const MaterialBinding& bindingFor(const tinygltf::Primitive& primitive);

 private:
  MaterialBinding read(int index);
  MaterialHints readHints(const tinygltf::Material& source, const MaterialChoice& choice, Material& material,
                          MaterialBinding& binding);
  Texture readTexture(int index, bool isDispensable = false);

  Document& document_;
  SceneBuilder& builder_;
  int variant_ = -1;
  std::map<int, MaterialBinding> bindings_;
};

}  // namespace impostor::gltf
