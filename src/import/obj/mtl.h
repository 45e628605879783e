// MTL materials to the scene's, each read when a face first uses it.
#pragma once

#include <map>

#include "import/obj/outline.h"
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
  MaterialLibrary(const Outline& outline, SceneBuilder& builder);

  const MaterialBinding& bindingFor(const std::string& name);

 private:
  struct Definition {
    Path file;
    std::string text;  // Checked, and in the spelling that tinyobjloader reads.
    bool namesOpacityAsTransparency = false;
  };

  void load(const Path& file);
  int imageOf(const std::string& reference, const char* keyword, const std::string& name,
              const Definition& definition);
  MaterialBinding read(const std::string& name, const Definition& definition);

  SceneBuilder& builder_;
  bool hasLibrary_;
  std::map<std::string, Definition> definitions_;
  std::map<std::string, MaterialBinding> bindings_;
};

}  // namespace impostor::obj
