// The manifest: everything about a bake but its pixels. schemas/manifest.schema.json describes the file.
#pragma once

#include <optional>
#include <string>

#include "atlas/framing.h"
#include "atlas/maps.h"
#include "base/files.h"

namespace impostor {

inline constexpr std::string_view kManifestFormat = "impostor-atlas";
inline constexpr int kManifestVersion = 1;

// Hashes are empty in a manifest that has none.
struct NamedFile {
  std::string name;
  std::string hash;
};

struct MapFile {
  std::string name;
  std::string pixelHash;  // Still holds after lossless recompression.
  std::string fileHash;   // Quicker to check.
};

struct Manifest {
  Framing framing;
  Bounds bounds;
  glm::dmat4 transform{1};  // From the model file's world space to the manifest's.
  PerMap<std::optional<MapFile>> maps;
  std::vector<NamedFile> sources;  // The model, then the files that it refers to, from its folder.
  std::string settings = "{}";     // A JSON object: the options that repeat the bake.
};

std::string formatManifest(const Manifest& manifest);

// True if formatManifest() of this version of the program wrote exactly this text.
bool isUneditedFromThisVersion(std::string_view text);

// Throws `bad-manifest`, naming the field.
Manifest parseManifest(std::string_view text);
Manifest readManifest(const Path& path);

}  // namespace impostor
