// Puts many atlases into one export. It keeps their blocks, and nothing else that is large.
#pragma once

#include <set>

#include "pack/pack_layout.h"
#include "pack/pack_manifest.h"

namespace impostor {

class PackBuilder {
 public:
  explicit PackBuilder(const PackLayout& layout);

  // The atlas must have the slot's tiling. A map that an earlier slot stored replaces its own, so that it is
  // then what ships.
  PackFrame add(const PackSlot& slot, EncodedAtlas& atlas);

  // The pack must have its settings and all its assets.
  void finish(PackManifest& pack, Package& package, ThreadPool& pool);

 private:
  void addRow(const PackFrame& frame, double farthestReach, PackTable& table) const;

  const PackLayout& layout_;
  PerMap<GpuTexture> textures_;
  PerMap<std::set<std::string>> stored_;
  Image<Rgba8> frames_;
};

}  // namespace impostor
