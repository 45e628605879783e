// An impostor as it ships: what a GPU holds, and what the shader is told.
#pragma once

#include "atlas/atlas.h"
#include "runtime/card.h"
#include "runtime/prepared_levels.h"
#include "runtime/shader_inputs.h"

namespace impostor {

// All but its texels.
struct AtlasDescription {
  Manifest manifest;  // Its framing is that of the levels, whose tiles may have grown.
  RuntimeSettings settings = {};
  MapSet textures = {};  // Packed depth has none of its own: it is the normal's alpha.
  int levelCount = 1;    // Those that keep tiles apart.
  DrawMode mode = DrawMode::Parallax;
  Card card = {};
  ShaderInputs inputs = {};
  PerMap<size_t> mapBytes = {};

  [[nodiscard]] bool has(Map map) const {
    return textures[map] || (map == Map::Depth && settings.packsDepth);
  }

  // In GPU memory.
  [[nodiscard]] size_t bytes() const;
};

// To be written.
struct EncodedAtlas : AtlasDescription {
  PerMap<GpuTexture> blocks = {};
};

// To be drawn or measured.
struct DrawableAtlas : AtlasDescription {
  std::vector<Maps> levels = {};  // As a GPU decodes them.
  bool isMaster = false;          // A bake's own maps: one level, with nothing lost.
};

// Throws if the bake does not suit the settings.
EncodedAtlas encodeAtlas(const Manifest& manifest, const MapSupply& supply, const RuntimeSettings& settings,
                         ThreadPool& pool);

DrawableAtlas decodeAtlas(const EncodedAtlas& atlas, ThreadPool& pool);

// What encoding and decoding would give, but quickly: with no loss from blocks, on a square card, and with no
// alpha test.
DrawableAtlas draftAtlas(const Manifest& manifest, const MapSupply& supply, const RuntimeSettings& settings,
                         ThreadPool& pool);

DrawableAtlas masterAtlas(Manifest manifest, Maps maps);

// Sets the alpha test that keeps the true area at each size, for targets and passes that cannot show partial
// coverage.
void calibrateCutoffs(DrawableAtlas& atlas, ThreadPool& pool);

// Throws `bad-manifest` for a number that an engine's floats would turn into infinity or zero.
void checkSinglePrecision(const Manifest& manifest);

}  // namespace impostor
