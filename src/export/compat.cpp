#include "export/compat.h"

#include <fmt/format.h>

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
  std::string remedy = "bake it with";
  const auto need = [&](bool holds, std::string_view fault, const std::string& flags) {
    if (holds) return;
    faults.emplace_back(fault);
    remedy += " " + flags;
  };
  need(type == LayoutType::HemiOct || (type == LayoutType::Oct && takesSphere),
       fmt::format("the {} layout", kLayoutNames(type)), "--layout hemi-oct");
  need(tiling.fit == FrameFit::Sphere, "tight frames", "--fit sphere");
  need(tiling.tile.x == tiling.tile.y, "tiles that are not square",
       fmt::format("--tile {}", std::max(tiling.tile.x, tiling.tile.y)));
  need(target != Target::CompatImp || tiling.layout.columns % 2 == 0, "an odd grid",
       fmt::format("--grid {}", tiling.layout.columns + 1));
  need(!atlas.maps.normal.empty() && !atlas.maps.depth.empty(), "a bake without normal and depth",
       "--maps diffuse,normal,depth");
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

ExportManifest exportCompat(const Atlas& bake, const ExportSettings& settings, ThreadPool& pool,
                            Package& package, Warnings& warnings) {
  checkSuits(bake, settings.target);
  const Framing& framing = bake.manifest.framing;
  Maps maps = bake.maps;
  const std::vector<double> coverage = trueCoverage(bake.manifest, maps.diffuse);
  pool.forEach(settings.runtime.testsAlpha() ? coverage.size() : 0, [&](size_t view) {
    holdTestedArea(maps.diffuse, framing.tiling.rectOf(static_cast<int>(view)), coverage[view],
                   {settings.runtime.alphaCutoff, 0});
  });

  const PerMap<Image<Rgba8>> images = repackTiles(bake.manifest, maps, settings, pool);
  PerMap<Bytes> encoded;
  pool.forEach(kAllMaps.size(), [&](size_t index) {
    if (!images.items[index].empty()) encoded.items[index] = encodePng(images.items[index]);
  });

  ExportManifest manifest{{bake.manifest}, settings};
  for (const Map map : kAllMaps) {
    if (encoded[map].empty()) continue;
    package.files.push_back(
        {fmt::format("{}.{}.png", settings.name, kindOf(map).name), std::move(encoded[map])});
    manifest.maps[map] = {.file = package.files.back().name,
                          .size = images[map].size,
                          .srgb = map == Map::Diffuse && settings.target != Target::CompatThreeJs};
    manifest.bytes += bytesOf(GpuFormat::R8G8B8A8, framing.tiling.atlasSize());
  }
  manifest.parameters = parametersFor(framing, settings);
  const UniformFinish& finish = bake.manifest.finish;
  if (bake.manifest.maps[Map::Emissive] || finish.isUnlit || finish.emission != glm::dvec3(0)) {
    warnings.push_back({code::kNotBaked,
                        fmt::format("{} has no emission, so what glows or is unlit will be lit",
                                    kTargetNames(settings.target)),
                        "export for the engine itself", textOf(bake.files[0].path)});
  }
  return manifest;
}

}  // namespace impostor
