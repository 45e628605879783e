#include "export/compat.h"

#include <fmt/format.h>

#include "export/compat_tiles.h"
#include "export/tested_area.h"
#include "image/png_writer.h"

namespace impostor {
namespace {

void checkSuits(const Atlas& atlas, Target target) {
  const Tiling& tiling = atlas.manifest.framing.tiling;
  const LayoutType type = tiling.layout.type;
  const bool takesSphere = target != Target::CompatThreeJs;
  std::vector<std::string> faults;
  std::vector<std::string> flags;
  const auto need = [&](bool holds, std::string_view fault, std::string_view flag) {
    if (holds) return;
    faults.emplace_back(fault);
    flags.emplace_back(flag);
  };
  need(type == LayoutType::HemiOct || (type == LayoutType::Oct && takesSphere),
       fmt::format("the {} layout", kLayoutNames(type)), "--layout hemi-oct");
  need(tiling.fit == Fit::Sphere, "tight frames", "--fit sphere");
  need(tiling.tile.x == tiling.tile.y, "tiles that are not square",
       fmt::format("--tile {}", std::max(tiling.tile.x, tiling.tile.y)));
  need(target != Target::CompatImp || tiling.layout.columns % 2 == 0, "an odd grid",
       fmt::format("--grid {}", tiling.layout.columns + 1));
  need(!atlas.maps.normal.empty() && !atlas.maps.depth.empty(), "a bake without normal and depth",
       "--maps diffuse,normal,depth");
  if (faults.empty()) return;
  throw Error(code::kUnsuitableBake,
              fmt::format("{} cannot use {}", kTargetNames(target), fmt::join(faults, ", or ")),
              fmt::format("bake it with {}", fmt::join(flags, " ")));
}

// Under the names that each runtime gives them. Their frame is our whole tile, padding included.
OrderedJson parametersFor(const Framing& framing, const ExportSettings& settings) {
  const double radius = framing.views[0].size.x / 2;
  const glm::dvec3 center = framing.frame.center;
  const int frames = framing.tiling.layout.columns;
  const bool isSphere = framing.tiling.layout.type == LayoutType::Oct;
  const double cutoff = settings.alphaCutoff.value_or(0.5);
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
  checkSuits(atlas, settings.target);
  const Framing& framing = atlas.manifest.framing;
  Maps maps = atlas.maps;
  const std::vector<double> coverage = trueCoverage(atlas.manifest, maps.diffuse);
  pool.forEach(settings.alphaCutoff ? coverage.size() : 0, [&](size_t view) {
    holdTestedArea(maps.diffuse, framing.tiling.rectOf(static_cast<int>(view)), coverage[view],
                   {settings.alphaCutoff.value_or(0), 0});
  });

  const PerMap<Image<Rgba8>> images = repackTiles(framing, maps, settings, pool);
  PerMap<Bytes> encoded;
  pool.forEach(kAllMaps.size(), [&](size_t index) {
    if (!images.items[index].empty()) encoded.items[index] = encodePng(images.items[index], pool);
  });

  Package package{describeSpace(kExportFormat, atlas.manifest), {}, {}};
  package.manifest["atlas"]["levels"] = 1;
  for (const Map map : kAllMaps) {
    if (encoded[map].empty()) continue;
    package.files.push_back(
        {fmt::format("{}.{}.png", settings.name, kMapNames(map)), std::move(encoded[map])});
    const bool srgb = map == Map::Diffuse && settings.target != Target::CompatThreeJs;
    package.manifest["maps"][std::string(kMapNames(map))] = {{"file", package.files.back().name},
                                                             {"format", "rgba8"},
                                                             {"channels", "rgba"},
                                                             {"colorSpace", srgb ? "srgb" : "linear"},
                                                             {"levels", 1}};
  }
  package.manifest["parameters"] = parametersFor(framing, settings);
  return package;
}

}  // namespace impostor
