// MTL materials to the scene's, each read when a face first uses it.
#pragma once

#include <map>

#include "import/scene_builder.h"

namespace impostor::obj {

struct MaterialBinding {
  int material = 0;  // In the scene.
  PerSlot<std::optional<glm::dmat3x2>>
      uvTransforms;  // From OBJ's coordinates, for the slots that have a texture.
};

// Mentions the files of an `mtllib` line, and their textures.
void mentionLibraries(std::string_view line, InputFiles& files);

class MaterialLibrary {
 public:
  // `libraries` holds the text of each `mtllib` line.
  MaterialLibrary(const std::vector<std::string>& libraries, SceneBuilder& builder);

  const MaterialBinding& bindingFor(const std::string& name);

 private:
  struct Definition {
    Path file;
    std::string text;  // Checked, and in the spelling that tinyobjloader reads.
  };

  void load(const Path& file);
  MaterialBinding read(const std::string& name, const Definition& definition);

  SceneBuilder& builder_;
  bool hasLibrary_;
  std::map<std::string, Definition> definitions_;
  std::map<std::string, MaterialBinding> bindings_;
};

}  // namespace impostor::obj
