// What is connected to an FBX material's properties: files, layers of them, and other programs' shader
// graphs.
#pragma once

#include "import/fbx/document.h"
#include "import/source/source_material.h"

namespace impostor::fbx {

class TextureReader {
 public:
  TextureReader(const Document& document, InputFiles& files);

  // Nothing if it leads to no image. What cannot be followed is added to `unused`.
  std::optional<TextureLink> read(const Object& texture, std::string_view role,
                                  std::vector<std::string>& unused);

 private:
  struct Walk {
    std::string_view role;
    std::vector<std::string>& unused;
    int stepsLeft = 64;  // Graphs can have cycles.
  };

  std::optional<TextureLink> follow(const Object& texture, Walk& walk);
  std::optional<TextureLink> followLayers(const Object& texture, Walk& walk);
  std::optional<TextureLink> followShader(const Object& texture, Walk& walk);
  [[nodiscard]] TextureLayer fileOf(const Object& texture) const;

  std::map<const Object*, ByteSpan> contents_;
  std::map<std::string, ByteSpan> contentsByPath_;  // A file that several objects use is embedded in one.
};

// Its file's name, or else its own.
std::string describeTexture(const Object& texture, std::string_view role);

}  // namespace impostor::fbx
