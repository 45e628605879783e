#include "atlas/atlas.h"
#include "atlas/view_blend.h"
#include "base/limits.h"
#include "cli/command.h"
#include "cli/report.h"
#include "pipeline/output_set.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

PictureKind parsePictureKind(const OptionValues& options, const RuntimeAtlas& atlas) {
  const PictureKind kind = options.choice("map", kPictureKindNames).value_or(PictureKind::Diffuse);
  if (kind == PictureKind::Depth && !atlas.has(Map::Depth))
    throw options.invalid("map", "another, since the bake has no depth map");
  if ((kind == PictureKind::Normal || kind == PictureKind::Lit) && !atlas.has(Map::Normal)) {
    throw options.invalid("map", "another, since the bake has no normal map");
  }
  return kind;
}

void runRenderCommand(const Invocation& call) {
  call.options.requireExtension("output", {".png"});
  const Path output = call.output();
  const glm::dvec3 direction = directionAt(call.options.number("azimuth").value_or(0),
                                           call.options.number("elevation", -90, 90).value_or(0));
  const int size = call.options.integer("size", 1, limit::kTileSide).value_or(128);
  ThreadPool pool(call.threads());
  const OpenedAtlas opened = openAtlas(call.arguments[0], call.asset(), pool);
  opened.throwIfMismatched();
  const RuntimeAtlas& atlas = opened.atlas;
  const DrawMode mode = parseMode(call.options, atlas.mode(), atlas.has(Map::Depth));
  const PictureKind kind = parsePictureKind(call.options, atlas);
  const OverwriteRule rule = ruleForReaderOf(opened, atlas.manifest);
  checkOutputs({output}, rule);

  const Framing& framing = atlas.manifest.framing;
  const Staging staging{kind == PictureKind::Lit ? std::optional<glm::vec3>(directionAt(45, 45))
                                                 : std::nullopt};
  const OutputFile file{
      output, encodePicture(pictureOfImpostor(atlas, direction, size, mode, staging), kind, direction)};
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

Command renderCommand() {
  return {"render",
          "Draw the impostor from any direction, as a shader would",
          {{"MANIFEST", "The bake, export or pack to draw"}},
          {{"Run", {outputOption("IMAGE", "A PNG file"), jobsOption(), jsonOption()}},
           {"Picture",
            {{"azimuth", Option::Type::Number, "DEG", "From +Z towards +X", "0"},
             {"elevation", Option::Type::Number, "DEG", "Above the horizon", "0"},
             {"size", Option::Type::Integer, "PX", "The picture's side", "128"},
             {"map", Option::Type::Text, choiceOf(kPictureKindNames), "What to show; lit adds a simple sun",
              "diffuse"},
             modeOption()}},
           assetOptions()},
          {"impostor render out/tree.json -o tree.png --azimuth 30 --elevation 15",
           "impostor render out/tree.json -o lit.png --map lit --mode march --size 256"},
          runRenderCommand};
}

}  // namespace impostor
