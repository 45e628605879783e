#include "export/compat.h"

#include <fmt/format.h>

#include "export/compat.h"
#include "image/containers.h"
#include "runtime/runtime_atlas.h"
#include "runtime/tested_area.h"

namespace impostor {
namespace {

void checkSuits(const Atlas& atlas, Target target) {
  const Tiling& tiling = atlas.manifest.framing.tiling;
  const LayoutType type = tiling.layout.type;
  const bool takesSphere = target != Target::CompatThreeJs;
  std::vector<std::string> faults;
  Remedy remedy("bake it with");
  const auto need = [&](bool holds, std::string_view fault, const Remedy::Step& cure) {
    if (holds) return;
    faults.emplace_back(fault);
    remedy.steps.push_back(cure);
  };
  need(type == LayoutType::HemiOct || (type == LayoutType::Oct && takesSphere),
       fmt::format("the {} layout", kLayoutNames(type)), {Cure::WithHemiOct});
  need(tiling.fit == FrameFit::Sphere, "tight frames", {Cure::WithSphereFit});
  need(tiling.tile.x == tiling.tile.y, "tiles that are not square",
       {Cure::WithTile, std::max(tiling.tile.x, tiling.tile.y)});
  need(target != Target::CompatImp || tiling.layout.columns % 2 == 0, "an odd grid",
       {Cure::WithGrid, tiling.layout.columns + 1});
  need(!atlas.maps.normal.empty() && !atlas.maps.depth.empty(), "a bake without normal and depth",
       {Cure::WithUsualMaps});
  if (faults.empty()) return;
  throw Error(code::kUnsuitableBake,
              fmt::format("{} cannot use {}", kTargetNames(target), fmt::join(faults, ", or ")), remedy);
}

// Under the names that each runtime gives them. Their frame is our whole tile, padding included.
OrderedJson parametersFor(const Framing& framing, const ExportSettings& settings) {
  const double radius = framing.views[0].size.x / 2;
  const glm::dvec3 center = framing.frame.center;
  const int frames = framing.tiling.layout.columns;
  const bool isSphere = framing.tiling.layout.type == LayoutType::Oct;
  const double cutoff = settings.runtime.alphaCutoff;
  if (settings.target == Target::CompatGodot) {
    return {{"imposterFrames", {frames, frames}},
            {"isFullSphere", isSphere},
            {"scale", radius},
            {"positionOffset", toJson(center)},
            {"aabb_max", radius / 2},
            {"depth_scale", 1},
            {"alpha_clamp", cutoff}};
  }
  if (settings.target == Target::CompatThreeJs) {
    const double side = 2 * radius;
    return {{"spritesPerSide", frames},
            {"useHemiOctahedron", true},
            {"alphaClamp", cutoff},
            {"transform", {side, 0, 0, 0, 0, side, 0, 0, 0, 0, side, 0, center.x, center.y, center.z, 1}}};
  }
  return {{"_ImposterFrames", frames},
          {"_ImposterFullSphere", isSphere ? 1 : 0},
          {"_ImposterSize", radius},
          {"_ImposterOffset", toJson(center * glm::dvec3(-1, 1, 1))},
          {"_Cutoff", 0.5}};
}

}  // namespace

Package exportCompat(const Atlas& atlas, const ExportSettings& settings, ThreadPool& pool) {
  checkSinglePrecision(atlas.manifest);
  checkSuits(atlas, settings.target);
  const Framing& framing = atlas.manifest.framing;
  Maps maps = atlas.maps;
  const std::vector<double> coverage = trueCoverage(atlas.manifest, maps.diffuse);
  pool.forEach(settings.runtime.testsAlpha() ? coverage.size() : 0, [&](size_t view) {
    holdTestedArea(maps.diffuse, framing.tiling.rectOf(static_cast<int>(view)), coverage[view],
                   {settings.runtime.alphaCutoff, 0});
  });

  const PerMap<Image<Rgba8>> images = repackTiles(atlas.manifest, maps, settings, pool);
  PerMap<Bytes> encoded;
  pool.forEach(kAllMaps.size(), [&](size_t index) {
    if (!images.items[index].empty()) encoded.items[index] = encodePng(images.items[index]);
  });

  Package package{describeSpace(kExportFormat, atlas.manifest), {}, {}};
  package.manifest["atlas"]["levels"] = 1;
  for (const Map map : kAllMaps) {
    if (encoded[map].empty()) continue;
    package.files.push_back(
        {fmt::format("{}.{}.png", settings.name, kindOf(map).name), std::move(encoded[map])});
    const bool srgb = map == Map::Diffuse && settings.target != Target::CompatThreeJs;
    package.manifest["maps"][std::string(kindOf(map).name)] = {{"file", package.files.back().name},
                                                               {"format", "rgba8"},
                                                               {"channels", "rgba"},
                                                               {"colorSpace", srgb ? "srgb" : "linear"},
                                                               {"levels", 1}};
  }
  package.manifest["bytes"] = package.files.size() * bytesOf(GpuFormat::R8G8B8A8, framing.tiling.atlasSize());
  package.manifest["parameters"] = parametersFor(framing, settings);
  const Manifest& bake = atlas.manifest;
  if (bake.maps[Map::Emissive] || bake.finish.isUnlit || bake.finish.emission != glm::dvec3(0)) {
    package.warnings.push_back({code::kNotBaked,
                                fmt::format("{} has no emission, so what glows or is unlit will be lit",
                                            kTargetNames(settings.target)),
                                "export for the engine itself"});
  }
  return package;
}

}  // namespace impostor
