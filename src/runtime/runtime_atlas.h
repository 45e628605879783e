// An impostor as it ships: what a GPU holds, and what the shader is told. Everything that draws, measures or
// exports an impostor starts from one.
#pragma once

#include "atlas/atlas.h"
#include "runtime/card.h"
#include "runtime/prepared_levels.h"
#include "runtime/shader_inputs.h"

namespace impostor {

struct RuntimeAtlas {
  Manifest manifest;  // Its framing is that of the levels, whose tiles may have grown.
  RuntimeSettings settings;
  std::vector<Maps>
      levels;  // Those that keep tiles apart, as a GPU decodes them. Packed depth is the normal's alpha.
  PerMap<GpuTexture> textures;  // The same in blocks, for writing. Only a fresh export has them.
  size_t bytes = 0;             // Of all its textures, in GPU memory.
  PerMap<size_t> mapBytes;
  Card card;
  ShaderInputs inputs;
  bool isMaster = false;  // A bake's own maps: one level, with nothing lost.

  [[nodiscard]] bool hasTexture(Map map) const {
    return hasMap(levels[0], map) || !textures[map].levels.empty();
  }
  [[nodiscard]] bool has(Map map) const {
    return hasTexture(map) || (map == Map::Depth && settings.packsDepth);
  }
  [[nodiscard]] DrawMode mode() const { return static_cast<DrawMode>(inputs.vectors[ShaderVector::Style].x); }
};

// Throws if the bake does not suit the settings.
RuntimeAtlas makeRuntimeAtlas(const Manifest& manifest, const Maps& maps, const RuntimeSettings& settings,
                              ThreadPool& pool);

RuntimeAtlas makeRuntimeAtlas(const Manifest& manifest, const MapSupply& supply,
                              const RuntimeSettings& settings, ThreadPool& pool);

// The same, but only to be written, and so in far less memory: its `levels` hold no images.
RuntimeAtlas encodedAtlas(const Manifest& manifest, const MapSupply& supply, const RuntimeSettings& settings,
                          ThreadPool& pool);

// Sets the alpha test that keeps the true area at each size, for targets and passes that cannot show partial
// coverage.
void calibrateCutoffs(RuntimeAtlas& atlas, ThreadPool& pool);

// What makeRuntimeAtlas() would give, but quickly: with no loss from blocks, on a square card, and with no
// alpha test.
RuntimeAtlas draftAtlas(const Manifest& manifest, const Maps& maps, const RuntimeSettings& settings,
                        ThreadPool& pool);

RuntimeAtlas masterAtlas(Manifest manifest, Maps maps);

// Throws `bad-manifest` for a number that an engine's floats would turn into infinity or zero.
void checkSinglePrecision(const Manifest& manifest);

}  // namespace impostor
