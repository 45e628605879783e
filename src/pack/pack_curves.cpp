#include "pack/pack_curves.h"

#include "atlas/manifest_field.h"
#include "atlas/manifest_json.h"
#include "bake/bake_maps.h"
#include "output/output_set.h"

namespace impostor {
namespace {

constexpr std::string_view kCurveFormat = "impostor-curve";

PerMap<std::string> hashesOfTrialBake(Model model, const BakeSettings& settings, const Framing& shared,
                                      ThreadPool& pool) {
  const MapSet wanted = settleMaps(settings.maps, model.scene).maps;
  PerMap<std::string> hashes;
  for (const Map map : kAllMaps) hashes[map] = wanted[map] ? "empty" : "";
  if (model.scene.instances.empty()) return hashes;
  const Tiling tiling{{LayoutType::Oct, 4, 4}, glm::ivec2(64), 2, FrameFit::Tight};
  const Framing framing{tiling,
                        shared.frame,
                        {},
                        frameViews(tiling, shared.frame,
                                   extentsInViews(model.scene, tiling.layout, shared.frame.center, pool))};
  const ShadedScene mesh(model.scene, model.bounds, RendererKind::Cpu, pool);
  const Maps maps = bakeViews(mesh, framing, std::vector(framing.views.size(), true), 16, wanted, pool, {});
  const std::string place = describeViews(framing).dump();
  for (const Map map : kAllMaps) {
    std::string text = pixelHash(maps, map) + place;
    if (map == Map::Normal) text += pixelHash(maps, Map::Spread);
    if (map == Map::Orm && settings.computesOcclusion) text += "occluded";
    if (wanted[map]) hashes[map] = contentHash(asBytes(text));
  }
  return hashes;
}

std::string shapeOf(const GroupCurve& curve, BakeSettings first) {
  first.import = {};
  std::string text = recordSettings(first, {}, {});
  if (first.framing) text += describeFraming(*first.framing);
  if (first.quality.gates.any() || first.framing) text += describeTiling(curve.points[0].tiling);
  for (const PerMap<std::string>& hashes : curve.mapHashes)
    text += hashes[Map::Normal] + hashes[hashes[Map::Depth].empty() ? Map::Diffuse : Map::Depth];
  return contentHash(asBytes(text));
}

OrderedJson describeCurve(const GroupCurve& curve, const Stamp& stamp) {
  OrderedJson json{
      {"format", kCurveFormat}, {"stamp", toJson(stamp)}, {"shape", curve.shape}, {"radius", curve.radius}};
  for (const Draft& point : curve.points) {
    const Tiling& tiling = point.tiling;
    json["points"].push_back({{"grid", {tiling.layout.columns, tiling.layout.rows}},
                              {"tile", toJson(tiling.tile)},
                              {"fit", kFrameFitNames(tiling.fit)},
                              {"psnr", point.psnr}});
  }
  for (const PerMap<std::string>& hashes : curve.mapHashes) json["mapHashes"].push_back(hashes.items);
  return json;
}

}  // namespace

Path curvePathOf(Path manifest) {
  return manifest.replace_extension(".curve.json");
}

std::optional<GroupCurve> keptCurve(Group& group) {
  const std::optional<Json> json = readIfIntact(curvePathOf(group.members().front().manifest));
  if (!json || !group.isCurrent(readStamp({*json, ""}))) return std::nullopt;
  const Field root(*json, "");
  GroupCurve curve{{}, {}, root["shape"].text(), root["radius"].number()};
  Tiling tiling = group.settings().tiling;
  for (const Field& point : root["points"].items()) {
    const glm::ivec2 grid = point["grid"].vector<2, int>(&Field::integer);
    tiling = {{tiling.layout.type, grid.x, grid.y, tiling.layout.ring},
              point["tile"].vector<2, int>(&Field::integer),
              tiling.padding,
              point["fit"].oneOf(kFrameFitNames)};
    curve.points.push_back({tiling, point["psnr"].number()});
  }
  for (const Field& hashes : root["mapHashes"].items())
    hashes.json().get_to(curve.mapHashes.emplace_back().items);
  return curve;
}

GroupCurve measureAndKeepCurve(Group& group, const OverwriteRule& rule, ThreadPool& pool) {
  const std::vector<ListedJob>& members = group.members();
  const Path path = curvePathOf(members.front().manifest);
  checkOutputs({path}, rule);
  if (!mayReplaceDocument(path, kCurveFormat))
    throw Error(code::kOutputIsInput, "would be overwritten, but is not a curve that `pack` kept",
                "rename it, or give the job another output", path);
  const Framing framing = group.frameGeometry(group.settings().tiling);
  GroupCurve curve;
  curve.radius = framing.frame.radius;
  for (size_t member = 0; member < members.size(); ++member)
    curve.mapHashes.push_back(
        hashesOfTrialBake(group.import(member), members[member].settings, framing, pool));
  // The frames of a long clip are much alike, and each costs a model in memory. A gate needs them all.
  constexpr size_t kEnough = 4;
  group.withMeshes(framing, group.settings().quality.gates.any() ? members.size() : kEnough,
                   [&](const SearchProblem& problem) { curve.points = measureCurve(problem, pool); });
  curve.shape = shapeOf(curve, group.settings());
  writeOutputs({{path, toBytes(formatSealed(describeCurve(curve, group.stamp())))}}, rule);
  return curve;
}

}  // namespace impostor
