#include "runtime/runtime_atlas.h"

#include <fmt/format.h>

#include "runtime/brightness.h"
#include "runtime/compress_map.h"

namespace impostor {
namespace {

void checkBakeSuits(const MapSet& has, const RuntimeSettings& settings) {
  if (settings.packsDepth && (!has[Map::Normal] || !has[Map::Depth])) {
    throw Error(code::kUnsuitableBake, "has no depth to pack, or no normal map to pack it into",
                {"bake it with", Cure::WithUsualMaps});
  }
  if (settings.mode && needsDepth(*settings.mode) && !has[Map::Depth]) {
    throw Error(code::kUnsuitableBake,
                fmt::format("has no depth map, which the mode {} needs", kDrawModeNames(*settings.mode)),
                {"bake it with", Cure::WithUsualMaps});
  }
}

void decodeLevels(const GpuTexture& texture, Map map, std::span<Maps> levels, ThreadPool& pool) {
  for (size_t level = 0; level < levels.size(); ++level)
    withMap(levels[level], map, [&](auto& image) { decodeLevel(texture, level, image, pool); });
}

// All that decides where it covers the screen. The normals' small say in that is left out, to save their
// memory.
bool shapesCoverage(Map map, const RuntimeSettings& settings) {
  return map == Map::Diffuse || map == (settings.packsDepth ? Map::Normal : Map::Depth);
}

// Of its levels, only the maps that shape coverage are decoded.
RuntimeAtlas encodeAndFit(const Manifest& manifest, const MapSupply& supply, const RuntimeSettings& settings,
                          ThreadPool& pool) {
  checkSinglePrecision(manifest);
  checkBakeSuits(supply.has, settings);
  RuntimeAtlas atlas{manifest, settings, {}, {}, 0, {}, squareCard(manifest.framing), {}};
  BrightnessMatch match;
  PreparedLevels prepared =
      prepareLevels(manifest, supply, settings, pool, [&](Map map, std::vector<Maps>& levels) {
        if (map == Map::Normal && manifest.brightness) {
          const int usable = planLevels(manifest.framing.tiling.tile, settings).usable;
          match = matchBrightness(manifest.framing.tiling.layout, *manifest.brightness,
                                  levels[std::min(usable - 1, 1)]);
        }
        atlas.textures[map] = compressMap(map, levels, settings, pool);
        for (const Bytes& level : atlas.textures[map].levels) atlas.mapBytes[map] += level.size();
        atlas.bytes += atlas.mapBytes[map];
        for (Maps& level : levels) dropMap(level, map);
      });
  atlas.manifest.framing = std::move(prepared.framing);
  atlas.levels.resize(prepared.usable);
  for (const Map map : kAllMaps) {
    if (atlas.hasTexture(map) && shapesCoverage(map, settings))
      decodeLevels(atlas.textures[map], map, atlas.levels, pool);
  }
  atlas.inputs = shaderInputsFor(atlas);
  atlas.bytes += asBytes(atlas.inputs.frames.pixels).size();
  double& hasNormals = atlas.inputs.vectors[ShaderVector::Maps].x;
  const double given = std::exchange(hasNormals, settings.packsDepth ? 1 : 0);
  if (settings.cardVertices) atlas.card = outlineCard(atlas, *settings.cardVertices, pool);
  if (settings.alpha != AlphaDrawing::AsBaked) calibrateCutoffs(atlas, pool);
  hasNormals = given;
  atlas.inputs.vectors[ShaderVector::Lighting] = {match.lighting, 0};
  atlas.inputs.vectors[ShaderVector::Underside] = {match.underside, 0};
  return atlas;
}

}  // namespace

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

RuntimeAtlas makeRuntimeAtlas(const Manifest& manifest, const MapSupply& supply,
                              const RuntimeSettings& settings, ThreadPool& pool) {
  RuntimeAtlas atlas = encodeAndFit(manifest, supply, settings, pool);
  for (const Map map : kAllMaps) {
    if (atlas.hasTexture(map) && !shapesCoverage(map, settings))
      decodeLevels(atlas.textures[map], map, atlas.levels, pool);
  }
  return atlas;
}

RuntimeAtlas makeRuntimeAtlas(const Manifest& manifest, const Maps& maps, const RuntimeSettings& settings,
                              ThreadPool& pool) {
  return makeRuntimeAtlas(manifest, supplyOf(maps, pool), settings, pool);
}

RuntimeAtlas encodedAtlas(const Manifest& manifest, const MapSupply& supply, const RuntimeSettings& settings,
                          ThreadPool& pool) {
  RuntimeAtlas atlas = encodeAndFit(manifest, supply, settings, pool);
  for (Maps& level : atlas.levels) level = {};
  return atlas;
}

RuntimeAtlas draftAtlas(const Manifest& manifest, const Maps& maps, const RuntimeSettings& settings,
                        ThreadPool& pool) {
  RuntimeAtlas atlas;
  atlas.manifest = manifest;
  PreparedLevels prepared =
      prepareLevels(manifest, supplyOf(maps, pool), settings, pool, [](Map, std::vector<Maps>&) {});
  atlas.manifest.framing = std::move(prepared.framing);
  atlas.settings = settings;
  atlas.levels = std::move(prepared.levels);
  atlas.card = squareCard(manifest.framing);
  atlas.inputs = shaderInputsFor(atlas);
  return atlas;
}

RuntimeAtlas masterAtlas(Manifest manifest, Maps maps) {
  RuntimeAtlas atlas;
  atlas.manifest = std::move(manifest);
  atlas.settings = {.codec = Codec::None, .alpha = AlphaDrawing::AsBaked, .cardVertices = {}};
  atlas.levels.push_back(std::move(maps));
  atlas.card = squareCard(atlas.manifest.framing);
  atlas.inputs = shaderInputsFor(atlas);
  atlas.isMaster = true;
  return atlas;
}

}  // namespace impostor
