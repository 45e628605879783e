#include "cli/command.h"
#include "cli/report.h"
#include "image/containers.h"
#include "jobs/baked_model.h"
#include "measure/comparison.h"
#include "output/output_set.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

std::string describeDirection(glm::dvec3 direction) {
  return fmt::format("azimuth {:.0f}, elevation {:.0f}", azimuthOf(direction), elevationOf(direction));
}

void showFigures(const Measurement& found, const Popping& popping, const Sphere& frame,
                 const Invocation& call) {
  call.report.update(toJson(found));
  call.report["popping"] = popping.amount;
  call.report["poppingAt"] = anglesOf(popping.direction);
  const auto show = [&](std::string_view name, const std::string& value) {
    call.console.result(fmt::format("{:14}{}", name, value));
  };
  if (const std::optional<ScreenScore>& screen = found.screen) {
    constexpr double kPixelsPerUnit = 1080 / 0.57735026918962576;  // Over tan(30 degrees).
    show("on screen", fmt::format("{:.2f} dB, lit, at {} to {} pixels", screen->psnr, found.size,
                                  sizeAfter(kScreenSizes - 1, found.size)));
    show("GPU memory", fmt::format("{:.2f} MB", static_cast<double>(found.bytes) / 1e6));
    show("switch", fmt::format("at {} pixels: {:.4g} units away, on 1080 lines with a 60 degree view",
                               found.switchPixels, frame.radius * kPixelsPerUnit / found.switchPixels));
    show("worst", fmt::format("{:.2f} dB on screen, from {}", screen->worstPsnr,
                              describeDirection(found.directions[screen->worst])));
    show("off by", fmt::format("up to {:.1f}% in area and {:.1f}% in brightness", 100 * screen->area,
                               100 * screen->light));
  }
  show("PSNR", fmt::format("{:.2f} dB, unlit, at {} pixels", found.total.psnr(), found.size));
  show("IoU", fmt::format("{:.3f}", found.total.iou()));
  if (found.normalDegrees) show("normal error", fmt::format("{:.1f} degrees", *found.normalDegrees));
  if (found.depthPixels) show("depth error", fmt::format("{:.2f} pixels", *found.depthPixels));
  show("worst view", fmt::format("{:.2f} dB, from {}", found.byDirection[found.worst()].psnr(),
                                 describeDirection(found.directions[found.worst()])));
  show("popping", fmt::format("{:.3f}{}", popping.amount,
                              popping.amount > 0 ? ", at " + describeDirection(popping.direction) : ""));
  show("texels used", fmt::format("{:.0f}%", 100 * found.texelsUsed));
  show("measured", fmt::format("from {} directions at {} pixels, in mode {}", found.directions.size(),
                               found.size, kDrawModeNames(found.mode)));
}

std::string remedyForGates(const Manifest& manifest, int size) {
  if (manifest.fitted && manifest.fitted->screenSize != size) {
    return fmt::format("check with --screen-size {}, which it was optimised for, or bake it for {}",
                       manifest.fitted->screenSize, size);
  }
  return fmt::format("bake with more views or texels, or with --optimize --screen-size {}", size);
}

struct CheckOptions {
  QualitySettings quality;
  int directions = kCheckDirections;
  std::optional<Path> sheet;
  ImportOptions model;  // Only its root.
  bool strict = false;
};

void runCheckCommand(CheckOptions& own, const Invocation& call) {
  ThreadPool pool = call.startThreads();
  const OpenedAtlas opened = openAtlas(call.arguments[0], call.run.asset, pool);
  const DrawableAtlas& atlas = opened.atlas;
  settleMode(own.quality, call.given, atlas.mode, atlas.has(Map::Depth));
  const QualitySettings& quality = own.quality;
  ModelStore models(pool);
  const Model model =
      importToMeasure(call.arguments[1], settingsAsBaked(atlas.manifest, call.arguments[0], own.model.root),
                      models, call.warnings);
  const std::optional<Path>& sheet = own.sheet;
  OverwriteRule rule = ruleForReaderOf(opened, atlas.manifest);
  rule.protectModel(model.ownFiles);
  if (sheet) checkOutputs({*sheet}, rule);
  call.report["sameModel"] = checkSameModel(atlas.manifest, model, call.warnings);
  if (!atlas.isMaster && atlas.manifest.sources.empty()) {
    call.report["wholeModel"] = true;
    call.console.result("The export does not say what was baked, so it is measured against the whole model.");
  }

  const ShadedScene shaded(model.scene, model.bounds, RendererKind::Cpu, pool);
  const Comparison comparison =
      aboutFile(call.arguments[0], [&] { return Comparison(shaded, atlas, quality, pool); });
  const Subjects& subjects = comparison.subjects();
  const Measurement found = measure(subjects, own.directions, pool);
  showFigures(found, measurePopping(subjects, pool), atlas.manifest.framing.frame, call);
  if (sheet) writeOutputs({{*sheet, encodePng(comparisonSheet(subjects, found))}}, rule);
  // An altered atlas is still measured, since the figures say how much harm was done.
  aboutFile(call.arguments[0],
            [&] { enforceGates(quality.gates, found, remedyForGates(atlas.manifest, found.size)); });
  opened.throwIfMismatched();
  enforceStrict(own.strict, call.warnings);
}

}  // namespace

Command checkCommand(RunOptions& run) {
  const auto own = std::make_shared<CheckOptions>();
  const OptionGroups model{modelOptions(own->model, own->strict)};
  OptionGroup measuring = measuringOptions(own->quality);
  measuring.options.push_back(
      {"directions", integer(own->directions, "N", 1, 10000), "How many directions to measure from"});
  return {
      "check",
      "Measure the impostor against its mesh",
      {{"MANIFEST", "The bake, export or pack to measure"}, {"MODEL", "The model that it was baked from"}},
      {run.rows({{"sheet", path(own->sheet, "IMAGE", ".png"),
                  "Write a PNG of mesh, impostor and error side by side"},
                 *findOption(model, "root"),
                 *findOption(model, "strict")},
                {"jobs", "json"}),
       measuring, run.assetRows()},
      {"impostor check out/tree.json tree.glb --sheet sheet.png",
       "impostor check out/tree.json tree.glb --min-psnr 22 --json"},
      [own](const Invocation& call) { runCheckCommand(*own, call); }};
}

}  // namespace impostor
