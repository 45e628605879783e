// A runtime atlas from files.
#pragma once

#include "export/preview_page.h"
#include "pack/pack_manifest.h"

namespace impostor {

struct OpenedAtlas : FilesRead {
  DrawableAtlas atlas;
  bool isOfPack = false;
};

// The same before it is decoded, in a fifth of the memory if it is of GPU blocks.
struct ShippedAtlas : FilesRead {
  EncodedAtlas atlas;
  bool isOfPack = false;
};

// Only for a pack.
struct AssetChoice {
  std::optional<std::string> name;
  std::optional<int> frame;
};

// A bake, as its master; an export for one of our own shaders; or one frame of a pack's asset.
OpenedAtlas openAtlas(const Path& manifest, const AssetChoice& asset, ThreadPool& pool);

// The first frame of each asset of a pack, with its name. Altered textures are refused.
void forEachAsset(const Path& manifest, const std::function<void(const std::string&, ShippedAtlas&)>& visit);

// Adds the flight over a level to its page. Returns the file of its placements.
Path addFlight(const Path& manifest, PreviewPage& page, ThreadPool& pool);

// A bake stands for its default export, and altered images are refused.
ShippedAtlas openAsShipped(const Path& manifest, const AssetChoice& asset, ThreadPool& pool);

}  // namespace impostor
