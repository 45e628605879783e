#include "pipeline/pack_curves.h"

#include "atlas/manifest_field.h"
#include "atlas/manifest_json.h"
#include "bake/bake_maps.h"
#include "options/settings_json.h"
#include "pipeline/output_set.h"

namespace impostor {
namespace {

// The frames of a long clip are much alike, and each costs a model in memory. A gate needs them all.
Members sampleOf(const Members& members, const BakeSettings& first) {
  constexpr size_t kEnough = 4;
  if (members.size() <= kEnough || first.quality.gates.any()) return members;
  Members sample;
  for (size_t index = 0; index < kEnough; ++index)
    sample.push_back(members[index * members.size() / kEnough]);
  return sample;
}

PerMap<std::string> printOf(const ListedJob& member, const Framing& shared, ThreadPool& pool) {
  const BakeSettings settings = settingsOfMember(member);
  Model model = importMember(member, settings.maps, pool);
  const MapSet wanted = settleMaps(settings.maps, model.scene).maps;
  const Tiling tiling{{LayoutType::Oct, 4, 4}, glm::ivec2(64), 2, FrameFit::Tight};
  const Framing framing{tiling,
                        shared.frame,
                        {},
                        frameViews(tiling, shared.frame,
                                   extentsInViews(model.scene, tiling.layout, shared.frame.center, pool))};
  const ShadedScene mesh(model.scene, model.bounds, RendererKind::Cpu, pool);
  const Maps maps = bakeViews(mesh, framing, std::vector(framing.views.size(), true), 16, wanted, pool, {});
  const std::string place = describeViews(framing).dump();
  PerMap<std::string> prints;
  for (const Map map : kAllMaps) {
    const std::string besides = map == Map::Normal                              ? pixelHash(maps, Map::Spread)
                                : map == Map::Orm && settings.computesOcclusion ? "occluded"
                                                                                : "";
    if (wanted[map])
      prints[map] = contentHash(asBytes(fmt::format("{}{}{}", pixelHash(maps, map), besides, place)));
  }
  return prints;
}

std::string shapeOf(const GroupCurve& curve, BakeSettings first) {
  first.import = {};
  std::string text = formatSettings(recordSettings(first, {}, {}));
  if (first.framing) text += describeViews(*first.framing).dump();
  if (first.quality.gates.any() || first.framing) text += describeTiling(curve.points[0].tiling);
  for (const PerMap<std::string>& prints : curve.prints)
    text += prints[Map::Normal] + (prints[Map::Depth].empty() ? prints[Map::Diffuse] : prints[Map::Depth]);
  return contentHash(asBytes(text));
}

// The record of settings names a --frame-from only as the bake's own manifest.
std::string hashOfInputs(const Members& members) {
  const std::vector<HashedFile> files = settingsOfMember(members.front()).files;
  return hashOfGroup(members) + (files.empty() ? "" : files.front().hash);
}

OrderedJson describeCurve(const GroupCurve& curve, const std::string& hash) {
  OrderedJson json{{"format", "impostor-curve"}, {"inputs", hash}, {"shape", curve.shape}};
  for (const CurvePoint& point : curve.points) {
    const Tiling& tiling = point.tiling;
    json["points"].push_back({{"grid", {tiling.layout.columns, tiling.layout.rows}},
                              {"tile", toJson(tiling.tile)},
                              {"fit", kFrameFitNames(tiling.fit)},
                              {"psnr", point.psnr}});
  }
  for (const PerMap<std::string>& prints : curve.prints) json["prints"].push_back(prints.items);
  return json;
}

}  // namespace

Path curvePathOf(Path manifest) {
  return manifest.replace_extension(".curve.json");
}

std::optional<GroupCurve> keptCurve(const Members& members) {
  try {
    const Bytes file = readFile(curvePathOf(members.front().manifest));
    if (!isUneditedFromThisVersion(asText(file))) return std::nullopt;
    const Json json = parseJson(asText(file));
    const Field root(json, "");
    if (root["inputs"].text() != hashOfInputs(members)) return std::nullopt;
    GroupCurve curve{{}, {}, root["shape"].text()};
    Tiling tiling = settingsOfMember(members.front()).tiling;
    for (const Field& point : root["points"].items()) {
      const glm::ivec2 grid = point["grid"].vector<2, int>(&Field::integer);
      tiling = {{tiling.layout.type, grid.x, grid.y, tiling.layout.ring},
                point["tile"].vector<2, int>(&Field::integer),
                tiling.padding,
                point["fit"].oneOf(kFrameFitNames)};
      curve.points.push_back({tiling, point["psnr"].number()});
    }
    for (const Json& prints : json["prints"]) prints.get_to(curve.prints.emplace_back().items);
    return curve;
  } catch (const Error&) {
    return std::nullopt;
  }
}

GroupCurve measureAndKeepCurve(const Members& members, const OverwriteRule& rule, ThreadPool& pool) {
  const BakeSettings first = settingsOfMember(members.front());
  checkMembersAgree(members, first);
  const Path path = curvePathOf(members.front().manifest);
  checkOutputs({path}, rule);
  const std::string hash = hashOfInputs(members);
  const Framing framing = frameGeometry(members, first, pool);
  GroupCurve curve;
  for (const ListedJob& member : members) curve.prints.push_back(printOf(member, framing, pool));
  LoadedMembers loaded(sampleOf(members, first), first, first.optimize.value_or(OptimizeSettings()), framing,
                       pool);
  loaded.problem.keepsFraming = first.framing.has_value();
  curve.points = aboutFile(members.front().model, [&] { return measureCurve(loaded.problem, pool); });
  curve.shape = shapeOf(curve, first);
  writeOutputs({{path, toBytes(formatSealed(describeCurve(curve, hash)))}}, rule);
  return curve;
}

}  // namespace impostor
