// The near meshes of a pack, with all that two or more of them hold moved to files of its own.
#pragma once

#include <map>

#include "export/package.h"

namespace impostor {

class SharedNearFiles {
 public:
  explicit SharedNearFiles(const ExportSettings& settings) : settings_(settings) {}

  // One asset's files, the GLB first: as nearFiles() makes them, or as an earlier pack lists them. Either
  // gives the same result.
  void add(std::vector<PackedFile> files);

  // Adds each file once. Returns the names of those that each asset needs, the GLB first.
  std::vector<std::vector<std::string>> finish(std::vector<PackedFile>& files);

 private:
  // An image, or the data of a buffer view.
  struct Part {
    Bytes bytes;
    std::vector<size_t> users = {};  // Assets, ascending.
    std::string file = {};           // Empty while each user holds it.
    size_t offset = 0;               // In that file.
  };
  using Parts = std::map<std::string, Part>;  // By hash.

  struct Asset {  // NOLINT(bugprone-exception-escape): JSON allocates as it is destroyed.
    PackedFile glb;
    Json document = {};  // It has no buffers, and nothing that says where data is.
    std::vector<Part*> views = {};
    std::vector<Part*> images = {};
    std::vector<std::string> otherFiles = {};
  };

  Part* partFor(ByteSpan bytes, Parts& parts);
  void takeApart(Asset& asset, std::map<std::string, PackedFile>& beside);
  void moveImagesOut();
  void moveViewsOut();
  static Bytes putTogether(Asset& asset, std::vector<std::string>& names);

  const ExportSettings& settings_;
  std::vector<Asset> assets_;
  Parts images_;
  Parts views_;
  std::map<std::string, PackedFile> others_;  // By name.
};

// NAME.HASH.SUFFIX, so that equal files are one, and a cache never serves an older one.
std::string sharedFileName(const std::string& exportName, ByteSpan content, std::string_view suffix);

// What makes Godot's editor give a shared image mipmaps, as it does one inside a GLB file. Godot rewrites it,
// so it is written only where there is none, and no manifest lists it.
std::optional<PackedFile> godotImportFileFor(const std::string& file, const std::string& exportName);

}  // namespace impostor
