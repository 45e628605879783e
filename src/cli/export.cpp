#include "cli/command.h"
#include "cli/report.h"

namespace impostor {
namespace {

void runExportCommand(ExportTask& task, const Invocation& call) {
  settleExport(task, call.given, call.arguments[0], call.output());
  const ExportJob job{task, call.run};
  ThreadPool pool = call.startThreads();
  ModelStore models(pool);
  const ExportResult result = runExport(job, models, pool, call.warnings);
  call.report.update(toJson(result));
  const std::string card = result.cardSaving ? fmt::format(", on a card of {:.0f}% of the square's area",
                                                           100 * (1 - *result.cardSaving))
                                             : "";
  call.console.summary(fmt::format("{}: {} files, {} levels of {}x{} tiles{}", textOf(job.manifest()),
                                   result.outputs.size(), result.levels, result.tile.x, result.tile.y, card));
}

}  // namespace

Command exportCommand(RunOptions& run) {
  const auto task = std::make_shared<ExportTask>();
  return {"export",
          "Repack a bake for an engine or another runtime",
          {{"MANIFEST", "The bake to export"}},
          {run.rows({run.outputRow("DIR", "The folder to write to")},
                    {"depfile", "keep-unchanged", "jobs", "json"}),
           exportOptions(*task)},
          {"impostor export out/tree.json -o game/trees --for godot4",
           "impostor export out/tree.json -o mobile --codec astc --pack-depth",
           "impostor export out/tree.json -o web --for compat-threejs"},
          [task](const Invocation& call) { runExportCommand(*task, call); },
          "[Exporting](export.md) describes the files."};
}

}  // namespace impostor
