// Puts many atlases into one export. It keeps their blocks, and nothing else that is large.
#pragma once

#include <set>

#include "export/engine_glue.h"
#include "runtime/pack_layout.h"

namespace impostor {

class PackBuilder {
 public:
  PackBuilder(PackLayout layout, ExportSettings settings);

  // The next slot. A map that an earlier slot stored replaces the atlas's own, so that the atlas is then what
  // ships. Returns the slot's part of the manifest.
  OrderedJson add(const std::string& asset, const PackSlot& slot, RuntimeAtlas& atlas, ThreadPool& pool);

  // All but the manifest's `assets`.
  Package finish(ThreadPool& pool);

 private:
  void store(Map map, const std::string& key, RuntimeAtlas& atlas, ThreadPool& pool);
  void addRow(const PackSlot& slot, const RuntimeAtlas& atlas);
  [[nodiscard]] Card cardForAll() const;

  PackLayout layout_;
  ExportSettings settings_;
  PerMap<GpuTexture> textures_;
  PerMap<std::set<std::string>> stored_;
  Image<Rgba8> frames_;
  PackTable table_;
  std::vector<Sphere> bounds_;  // Of each slot's card.
  // The slot that takes over from its mesh farthest away stands for the pack, where glue wants one atlas.
  Framing leadFraming_;
  bool isAllFitted_ = true;
  DrawMode mode_ = DrawMode::Nearest;  // One shader draws them all, in the best mode that any asks for.
  ShaderInputs leadInputs_;
};

}  // namespace impostor
