// MTL materials, each read when a face first uses it.
#pragma once

#include <map>

#include "import/obj/outline.h"
#include "import/source/source_material.h"

namespace impostor::obj {

// Mentions the files of an `mtllib` line, and their textures.
void mentionLibraries(std::string_view line, InputFiles& files);

class MaterialLibrary {
 public:
  MaterialLibrary(const Outline& outline, SceneBuilder& builder);

  // It lasts as long as this.
  const SourceMaterial& materialNamed(const std::string& name);

 private:
  enum class Exporter : uint8_t { Other, Blender, MaxOrSketchUp };

  struct Definition {
    Path file;
    Exporter exporter = Exporter::Other;
    std::string text = {};  // Checked, and in the spelling that tinyobjloader reads.
    std::map<std::string, std::string> textures = {};  // Every one, by its keyword in lower case.
  };

  void load(const Path& file);
  SourceMaterial read(const std::string& name, const Definition& definition);

  SceneBuilder& builder_;
  bool hasLibrary_;
  std::map<std::string, Definition> definitions_;
  std::map<std::string, SourceMaterial> materials_;
};

}  // namespace impostor::obj
