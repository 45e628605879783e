#include "runtime/runtime_atlas.h"

#include <fmt/format.h>

#include <numeric>

#include "runtime/brightness.h"
#include "runtime/compress_map.h"

namespace impostor {
namespace {

void checkBakeSuits(const MapSet& has, const RuntimeSettings& settings) {
  if (settings.packsDepth && (!has[Map::Normal] || !has[Map::Depth])) {
    throw Error(code::kUnsuitableBake, "has no depth to pack, or no normal map to pack it into",
                "bake it with --maps diffuse,normal,depth");
  }
  if (settings.mode && needsDepth(*settings.mode) && !has[Map::Depth]) {
    throw Error(code::kUnsuitableBake,
                fmt::format("has no depth map, which the mode {} needs", kDrawModeNames(*settings.mode)),
                "bake it with --maps diffuse,normal,depth");
  }
}

void decodeLevels(const GpuTexture& texture, Map map, DrawableAtlas& atlas, ThreadPool& pool) {
  atlas.levels.resize(atlas.levelCount);
  for (int level = 0; level < atlas.levelCount; ++level)
    withMap(atlas.levels[level], map, [&](auto& image) { decodeLevel(texture, level, image, pool); });
}

AtlasDescription describeAtlas(Manifest manifest, const RuntimeSettings& settings, const MapSet& textures,
                               int levelCount) {
  AtlasDescription atlas{std::move(manifest), settings, textures, levelCount};
  const std::optional<TexelFit>& fitted = atlas.manifest.fitted;
  const DrawMode usual = usualMode(atlas.has(Map::Depth));
  atlas.mode = settings.mode.value_or(fitted ? fitted->mode : usual);
  if (needsDepth(atlas.mode) && !atlas.has(Map::Depth)) atlas.mode = usual;
  atlas.card = squareCard(atlas.manifest.framing);
  atlas.inputs = shaderInputsFor(atlas);
  return atlas;
}

// The normals' small say in where it covers the screen is left out, to save their memory.
void fitCardAndCutoffs(EncodedAtlas& atlas, ThreadPool& pool) {
  const RuntimeSettings& settings = atlas.settings;
  DrawableAtlas coverage{atlas};
  for (const Map map : {Map::Diffuse, settings.packsDepth ? Map::Normal : Map::Depth}) {
    if (atlas.textures[map]) decodeLevels(atlas.blocks[map], map, coverage, pool);
  }
  coverage.inputs.vectors[ShaderVector::Maps].x = settings.packsDepth ? 1 : 0;
  if (settings.cardVertices) atlas.card = coverage.card = outlineCard(coverage, *settings.cardVertices, pool);
  if (settings.alpha != AlphaDrawing::AsBaked) calibrateCutoffs(coverage, pool);
  atlas.inputs.vectors[ShaderVector::Cutoffs] = coverage.inputs.vectors[ShaderVector::Cutoffs];
}

}  // namespace

size_t AtlasDescription::bytes() const {
  return std::accumulate(mapBytes.items.begin(), mapBytes.items.end(), asBytes(inputs.frames.pixels).size());
}

void checkSinglePrecision(const Manifest& manifest) {
  constexpr double kLargest = 1e31;  // Leaves room for a view that is 10^5 radii wide.
  const Framing& framing = manifest.framing;
  const Bounds& bounds = manifest.bounds;
  const std::initializer_list<std::pair<const char*, double>> sizes{
      {"frame.center", glm::length(framing.frame.center)},
      {"frame.radius", std::max(framing.frame.radius, 1 / framing.frame.radius)},
      {"pivot", glm::length(framing.pivot)},
      {"bounds", std::max({glm::length(bounds.min), glm::length(bounds.max),
                           glm::length(bounds.sphere.center), bounds.sphere.radius})},
      {"maps.emissive.strength", manifest.emissiveStrength}};
  for (const auto& [place, size] : sizes) {
    if (size < kLargest) continue;
    throw Error(code::kBadManifest, fmt::format("{} is beyond what an engine's numbers can hold", place),
                "scale or move the model, and bake it again");
  }
}

EncodedAtlas encodeAtlas(const Manifest& manifest, const MapSupply& supply, const RuntimeSettings& settings,
                         ThreadPool& pool) {
  checkSinglePrecision(manifest);
  checkBakeSuits(supply.has, settings);
  BrightnessMatch match;
  PerMap<GpuTexture> blocks;
  MapSet textures;
  const int levelCount = planLevels(manifest.framing.tiling.tile, settings).usable;
  Manifest grown = manifest;
  grown.framing = prepareLevels(manifest, supply, settings, pool, [&](Map map, std::vector<Maps>& levels) {
                    if (map == Map::Normal && manifest.brightness)
                      match = matchBrightness(manifest.framing.tiling.layout, *manifest.brightness,
                                              levels[std::min(levelCount - 1, 1)]);
                    blocks[map] = compressMap(map, levels, settings, pool);
                    textures[map] = true;
                    for (Maps& level : levels) dropMap(level, map);
                  }).framing;
  EncodedAtlas atlas{describeAtlas(std::move(grown), settings, textures, levelCount), std::move(blocks)};
  for (const Map map : kAllMaps) atlas.mapBytes[map] = atlas.blocks[map].bytes();
  fitCardAndCutoffs(atlas, pool);
  atlas.inputs.vectors[ShaderVector::Lighting] = {match.lighting, 0};
  atlas.inputs.vectors[ShaderVector::Underside] = {match.underside, 0};
  return atlas;
}

DrawableAtlas decodeAtlas(const EncodedAtlas& atlas, ThreadPool& pool) {
  DrawableAtlas drawable{atlas};
  for (const Map map : kAllMaps) {
    if (atlas.textures[map]) decodeLevels(atlas.blocks[map], map, drawable, pool);
  }
  return drawable;
}

DrawableAtlas draftAtlas(const Manifest& manifest, const MapSupply& supply, const RuntimeSettings& settings,
                         ThreadPool& pool) {
  PreparedLevels prepared = prepareLevels(manifest, supply, settings, pool, [](Map, std::vector<Maps>&) {});
  Manifest grown = manifest;
  grown.framing = std::move(prepared.framing);
  return {describeAtlas(std::move(grown), settings, mapsIn(prepared.levels[0]), prepared.usable),
          std::move(prepared.levels)};
}

DrawableAtlas masterAtlas(Manifest manifest, Maps maps) {
  const RuntimeSettings asBaked{.codec = Codec::None, .alpha = AlphaDrawing::AsBaked, .cardVertices = {}};
  DrawableAtlas atlas{describeAtlas(std::move(manifest), asBaked, mapsIn(maps), 1), {}, true};
  atlas.levels.push_back(std::move(maps));
  return atlas;
}

}  // namespace impostor
