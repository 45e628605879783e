#include "atlas/atlas.h"
#include "atlas/view_blend.h"
#include "base/limits.h"
#include "cli/command.h"
#include "cli/report.h"
#include "output/output_set.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

struct RenderOptions {
  double azimuth = 0;
  double elevation = 0;
  int size = 128;
  PictureKind kind = PictureKind::Diffuse;
  QualitySettings quality;  // Only its mode.
};

void runRenderCommand(RenderOptions& own, const Invocation& call) {
  const Path output = call.output();
  const glm::dvec3 direction = directionAt(own.azimuth, own.elevation);
  ThreadPool pool = call.startThreads();
  const OpenedAtlas opened = openAtlas(call.arguments[0], call.run.asset, pool);
  opened.throwIfMismatched();
  const DrawableAtlas& atlas = opened.atlas;
  settleMode(own.quality, call.given, atlas.mode, atlas.has(Map::Depth));
  const DrawMode mode = own.quality.mode;
  const PictureKind kind = own.kind;
  const Map needed = kind == PictureKind::Depth ? Map::Depth : Map::Normal;
  if ((kind == PictureKind::Depth || kind == PictureKind::Normal || kind == PictureKind::Lit) &&
      !atlas.has(needed))
    throw invalidOption("map", kPictureKindNames(kind),
                        fmt::format("another, since the bake has no {} map", kMapNames(needed)));
  const OverwriteRule rule = ruleForReaderOf(opened, atlas.manifest);
  checkOutputs({output}, rule);

  const Framing& framing = atlas.manifest.framing;
  const Staging staging{kind == PictureKind::Lit ? std::optional<glm::vec3>(directionAt(45, 45))
                                                 : std::nullopt};
  const OutputFile file{
      output, encodePicture(pictureOfImpostor(atlas, direction, own.size, mode, staging), kind, direction)};
  writeOutputs({file}, rule);

  call.report.update({{"mode", kDrawModeNames(mode)},
                      {"direction", toJson(direction)},
                      {"outputs", toJson(std::vector<HashedFile>{{output, contentHash(file.bytes)}})}});
  const ViewBlend blend = blendFor(framing.tiling.layout, direction);
  for (const WeightedView& entry : mode == DrawMode::Nearest ? nearestOf(blend) : blend) {
    if (entry.weight > 0) call.report["views"].push_back({{"view", entry.view}, {"weight", entry.weight}});
  }
}

}  // namespace

Command renderCommand(RunOptions& run) {
  const auto own = std::make_shared<RenderOptions>();
  return {"render",
          "Draw the impostor from any direction, as a shader would",
          {{"MANIFEST", "The bake, export or pack to draw"}},
          {run.rows({run.outputRow("IMAGE", "A PNG file", ".png")}, {"jobs", "json"}),
           {"Picture",
            {{"azimuth", number(own->azimuth, "DEG"), "From +Z towards +X"},
             {"elevation", number(own->elevation, "DEG", -90, 90), "Above the horizon"},
             {"size", integer(own->size, "PX", 1, limit::kTileSide), "The picture's side"},
             {"map", oneOf(own->kind, kPictureKindNames), "What to show; lit adds a simple sun"},
             *findOption({measuringOptions(own->quality)}, "mode")}},
           run.assetRows()},
          {"impostor render out/tree.json -o tree.png --azimuth 30 --elevation 15",
           "impostor render out/tree.json -o lit.png --map lit --mode march --size 256"},
          [own](const Invocation& call) { runRenderCommand(*own, call); }};
}

}  // namespace impostor
