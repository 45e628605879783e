// Where each atlas of a pack lies in the textures that they share.
#pragma once

#include <map>

#include "atlas/framing.h"
#include "runtime/runtime_settings.h"

namespace impostor {

// An asset, or one frame of it. Slots with the same key for a map share its texels.
struct PackSlot {
  Tiling tiling;             // As baked.
  PerMap<std::string> keys;  // Empty for a map that has no texture.
  std::string framesKey;
};

struct SharedTexture {
  struct Part {
    Rect rect;
    int levels;  // That keep its tiles apart.
    int users = 0;
  };

  GpuFormat format = GpuFormat::R8G8B8A8;
  glm::ivec2 size{0};
  int levels = 0;  // Stored.
  std::map<std::string, Part> parts;

  [[nodiscard]] size_t bytes() const;
};

struct PackLayout {
  PerMap<SharedTexture> maps;
  SharedTexture frames;
  glm::ivec2 table{0};

  // In GPU memory.
  [[nodiscard]] size_t bytes() const;

  // The same for one slot: its part of what it shares, and nothing of the gaps.
  [[nodiscard]] size_t bytesOf(const PackSlot& slot) const;

  [[nodiscard]] int longestSide() const;
  void checkFitsOneTexture() const;
};

PackLayout layOutPack(const std::vector<PackSlot>& slots, const RuntimeSettings& settings);

}  // namespace impostor
