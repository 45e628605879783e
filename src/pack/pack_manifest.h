// The manifest of a pack. schemas/pack.schema.json describes the file.
#pragma once

#include "export/package.h"

namespace impostor {

struct PackFrame {
  AtlasDescription atlas;  // When it is read, it has neither views nor a frames texture.
  PerMap<Rect> rects;      // In the textures that the pack shares.
  Rect framesRect;
};

struct NearMesh {
  std::vector<std::string> files;  // The mesh, and then what it refers to, or an engine needs with it.
  Stamp stamp;
};

struct PackAsset {
  std::string name;
  size_t slot = 0;
  Score score = {};       // Of its worst frame, with the bytes of all of them.
  std::string hash = {};  // Of all that its frames and its score follow from.
  std::optional<NearMesh> nearMesh = {};
  std::vector<PackFrame> frames = {};
  glm::dvec4 mean{0};    // Its linear colour, and the share of its frame's square that it covers.
  size_t instances = 0;  // In a level.
};

// Where the bytes of encodeCells() are. An engine's own kind of file may wrap them.
struct PlacementsFile {
  std::string name;
  size_t offset;
  size_t size;
};

struct PackManifest
    : ExportManifest {  // NOLINT(bugprone-exception-escape): JSON allocates as it is destroyed.
  std::vector<PackAsset> assets = {};
  PackTable table = {};  // Not read back: only engines draw from it.
  std::optional<uint64_t> budget = {};
  std::optional<PlacementsFile> placements = {};  // Of a level.
};

OrderedJson describePack(const PackManifest& pack);

// Throws `bad-manifest`.
PackManifest readPack(const Field& root);

// Cuts frames out of a pack's textures, which it loads once.
class PackTextures {
 public:
  // `read` starts with the manifest, and gains the textures' files.
  PackTextures(const PackManifest& pack, FilesRead& read);

  [[nodiscard]] EncodedAtlas atlasOf(const PackFrame& frame) const;

  [[nodiscard]] const PerMap<GpuTexture>& maps() const { return maps_; }
  [[nodiscard]] Image<Rgba8> framesIn(Rect rect) const;

 private:
  PerMap<GpuTexture> maps_;
  GpuTexture frames_;
};

}  // namespace impostor
