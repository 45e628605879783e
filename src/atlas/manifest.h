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

struct NamedFile {
  std::string name;
  std::string hash;  // Of a map's pixels, or of a source's bytes. Other programs' manifests may have none.
};

struct Manifest {
  Framing framing;
  Bounds bounds;
  glm::dmat4 transform{1};  // From the model file's world space to the manifest's.
  PerMap<std::optional<NamedFile>> maps;
  std::vector<NamedFile> sources;  // The model, then the files that it refers to.
  std::string settings = "{}";     // A JSON object: the options that repeat the bake.
};

std::string formatManifest(const Manifest& manifest);

// Throws `bad-manifest`, naming the field.
Manifest parseManifest(std::string_view text);
Manifest readManifest(const Path& path);

}  // namespace impostor
