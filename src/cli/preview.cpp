#include "cli/command.h"
#include "cli/report.h"
#include "review/preview_job.h"

namespace impostor {
namespace {

struct PreviewOptions {
  std::optional<Path> model;
  std::optional<Path> root;
  QualitySettings quality;
};

void runPreviewCommand(const PreviewOptions& own, const Invocation& call) {
  const PreviewJob job{
      examineSource(call.arguments[0]),
      call.output(),
      call.run.asset,
      own.model,
      own.root,
      call.given.contains("screen-size") ? std::optional(own.quality.screenSize) : std::nullopt,
      own.quality.elevations};
  if (job.isOverview() && job.model)
    throw usageError(fmt::format("--model applies only with {}",
                                 job.source.isList ? "one bake, and not a job list" : "--asset"),
                     "leave it out");
  if (job.source.isList && (job.asset.name || job.asset.frame))
    throw usageError("--asset and --frame apply only with a pack", "leave them out");
  ThreadPool pool = call.startThreads();
  call.report["outputs"] = toJson(std::vector{runPreview(job, pool, call.warnings)});
}

}  // namespace

Command previewCommand(RunOptions& run) {
  const auto own = std::make_shared<PreviewOptions>();
  const Condition withModel{[own] { return own->model.has_value(); }, "--model"};
  const OptionGroups known{measuringOptions(own->quality, withModel)};
  Option size = *findOption(known, "screen-size");
  size.byDefault = "what it was measured at, else 128";
  return {
      "preview",
      "Write one self-contained page to judge a bake, an export or a pack",
      {{"MANIFEST", "What to show; a job list gives an overview of its bakes"}},
      {run.rows({run.outputRow("PAGE", "An HTML file", ".html")}, {"jobs", "json"}),
       {"Beside the mesh",
        {{"model", path(own->model, "MODEL"), "Measure against this model, and put it in the page"},
         size,
         *findOption(known, "elevations"),
         {"root", path(own->root, "DIR"), "Read no part of the model from outside this folder", withModel}}},
       run.assetRows()},
      {"impostor preview out/tree.json -o out/tree.html --model tree.glb",
       "impostor preview game/level.json -o level.html"},
      [own](const Invocation& call) { runPreviewCommand(*own, call); },
      "[The preview page](preview.md) describes it."};
}

}  // namespace impostor
