#include "atlas/atlas.h"
#include "atlas/view_blend.h"
#include "base/limits.h"
#include "cli/command.h"
#include "cli/report.h"
#include "pipeline/output_set.h"
#include "quality/develop.h"
#include "quality/draw.h"

namespace impostor {
namespace {

Look parseLook(const OptionValues& options, const Maps& maps) {
  const Look look = options.choice("map", kLookNames).value_or(Look::Diffuse);
  if (look == Look::Depth && maps.depth.empty())
    throw options.invalid("map", "another, since the bake has no depth map");
  if ((look == Look::Normal || look == Look::Lit) && maps.normal.empty()) {
    throw options.invalid("map", "another, since the bake has no normal map");
  }
  return look;
}

void runRenderCommand(const Invocation& call) {
  call.options.requireExtension("output", {".png"});
  const Path output = call.output();
  const glm::dvec3 direction = directionAt(call.options.number("azimuth").value_or(0),
                                           call.options.number("elevation", -90, 90).value_or(0));
  const int size = call.options.integer("size", 1, limit::kTileSide).value_or(128);
  ThreadPool pool(call.threads());
  const Atlas atlas = readAtlas(call.arguments[0], pool);
  atlas.throwIfMismatched();
  const DrawMode mode = parseMode(call.options, atlas.defaultMode(), !atlas.maps.depth.empty());
  const Look look = parseLook(call.options, atlas.maps);
  const OverwriteRule rule = ruleForReaderOf(atlas);
  checkOutputs({output}, rule);

  const Framing& framing = atlas.manifest.framing;
  const OutputFile file{output, developPng(pictureOfImpostor(framing, atlas.maps, direction, size, mode),
                                           look, direction, pool)};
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
  return {
      "render",
      "Draw the impostor from any direction, as a shader would",
      {{"MANIFEST", "The bake to draw"}},
      {{"Run", {outputOption("IMAGE", "A PNG file"), jobsOption(), jsonOption()}},
       {"Picture",
        {{"azimuth", Option::Type::Number, "DEG", "From +Z towards +X", "0"},
         {"elevation", Option::Type::Number, "DEG", "Above the horizon", "0"},
         {"size", Option::Type::Integer, "PX", "The picture's side", "128"},
         {"map", Option::Type::Text, choiceOf(kLookNames), "What to show; lit adds a simple sun", "diffuse"},
         modeOption()}}},
      {"impostor render out/tree.json -o tree.png --azimuth 30 --elevation 15",
       "impostor render out/tree.json -o lit.png --map lit --mode parallax --size 256"},
      runRenderCommand};
}

}  // namespace impostor
