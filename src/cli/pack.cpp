#include "cli/pack.h"

#include "base/text.h"
#include "cli/job_sources.h"
#include "cli/report.h"
#include "pack/pack_job.h"

namespace impostor {
namespace {

// The worst first.
void showAssets(const PackResult& result, const Invocation& call) {
  const std::vector<PackAsset>& assets = result.manifest.assets;
  std::multimap<double, size_t> byScore;
  size_t width = 5;
  for (const PackAsset& asset : assets) {
    byScore.emplace(asset.score.psnr, byScore.size());
    width = std::max(width, asset.name.size());
  }
  call.console.result(fmt::format("{:{}}  {:28} {:>10}  {}", "asset", width, "tiling", "bytes",
                                  result.manifest.placements ? "on screen  instances" : "on screen"));
  for (const auto& [psnr, index] : byScore) {
    const PackAsset& asset = assets[index];
    const Tiling& tiling = asset.frames[0].atlas.manifest.framing.tiling;
    call.report["assets"].push_back({{"name", asset.name},
                                     {"bytes", asset.score.bytes},
                                     {"screen", describeScreen(asset.score)},
                                     {"layout", toJson(tiling.layout)},
                                     {"tile", toJson(tiling.tile)},
                                     {"frames", asset.frames.size()},
                                     {"status", result.baked.contains(index) ? "baked" : "skipped"}});
    if (result.manifest.placements)
      call.report["assets"].back().update(
          {{"instances", asset.instances}, {"weight", result.weights[index]}});
    const std::string shape = fmt::format(
        "{}x{} of {}x{}{}", tiling.layout.columns, tiling.layout.rows, tiling.tile.x, tiling.tile.y,
        asset.frames.size() > 1 ? fmt::format(", {} frames", asset.frames.size()) : "");
    call.console.result(fmt::format("{:{}}  {:28} {:>10}  {:.2f} dB{}", asset.name, width, shape,
                                    asset.score.bytes, psnr,
                                    result.manifest.placements ? fmt::format("{:12}", asset.instances) : ""));
  }
}

// With an extension, as settleExport() takes it. A folder's name is kept whole, dots and all.
Path nameOfSource(const Path& source, const char* usualName) {
  if (source.empty() || source == kStandardInput) return usualName;
  if (os::kindOf(source) != os::Kind::Folder) return source;
  const Path folder = os::absolute(source);
  return textOf(folder.has_filename() ? folder.filename() : folder.parent_path().filename()) + ".json";
}

void runPackCommand(PackOptions& task, const OptionGroups& own, const Invocation& call) {
  settlePack(task, "pack", call);
  task.settings.runtime.addsFarMips |= task.budget && !call.given.contains("far-mips");
  const JobRules rules = jobRulesOf(call, own, task.budget ? SettingsUse::JobWithinBudget : SettingsUse::Job);
  const JobList list = namesJobList(call)
                           ? task.jobsOfList(call.arguments[0], rules)
                           : jobsForModels(sourceOf(call), modelsOf(call), task.bakes(), rules);
  ThreadPool pool = call.startThreads();
  packAndReport(list, {task, call.run.shard, call.run, call.run.force}, pool, call);
}

}  // namespace

// Engines and bundlers leave a hidden folder alone.
Path PackOptions::bakes() const {
  return bakeFolder.value_or(folder / fmt::format(".{}.bakes", settings.name));
}

OptionGroups PackOptions::rows(RunOptions& run) {
  return {run.rows({run.outputRow("DIR", "The folder to write to"),
                    {"bakes",
                     path(bakeFolder, "FOLDER"),
                     "Where the bakes are kept between runs, unless a job list says",
                     {},
                     ".NAME.bakes in the output folder"}},
                   {"shard", "force", "depfile", "keep-unchanged", "jobs", "json"}),
          packOptions(*this)};
}

void settlePack(PackOptions& task, const char* usualName, const Invocation& call) {
  settleExport(task, call.given, nameOfSource(sourceOf(call), usualName), call.output());
}

JobList PackOptions::jobsOfList(const Path& list, const JobRules& rules) const {
  if (bakeFolder)
    throw usageError("--bakes applies only with a scene, models or a folder",
                     "leave it out, since each job has its output");
  return readJobList(list, rules);
}

void packAndReport(const JobList& list, const PackJob& job, ThreadPool& pool, const Invocation& call) {
  const PackListener listener{
      {[&](std::string_view stage, size_t done, size_t total) {
        call.console.progress(fmt::format("{} {}/{}", stage, done, total), done, total);
      }},
      [&](const Diagnostic& warning) { call.warnings.push_back(warning); },
      [&](size_t index, const Diagnostic& failure) {
        call.console.fail(failure);
        call.report["failures"].push_back(
            {{"index", index}, {"name", assetNameOf(list.jobs[index])}, {"error", toJson(failure)}});
      }};
  const PackResult result = runPack(list, job, pool, listener);

  call.report.update({{"measured", result.measured}, {"baked", result.baked.size()}});
  const std::string tally = fmt::format("{} measured, {} baked", result.measured, result.baked.size());
  if (job.shard) return call.console.summary(tally);
  call.report.update({{"bytes", result.manifest.bytes},
                      {"inputs", toJson(result.inputs)},
                      {"outputs", toJson(result.outputs)}});
  showAssets(result, call);
  call.console.result(fmt::format(
      "{}, for {}: {} bytes{}; {}", textOf(job.manifest()),
      job.settings.target == Target::Generic ? "no engine (see --for)" : kTargetNames(job.settings.target),
      result.manifest.bytes, job.budget ? fmt::format(" of {}", *job.budget) : "", tally));
}

Command packCommand(RunOptions& run) {
  const auto task = std::make_shared<PackOptions>();
  const OptionGroups own = task->rows(run);
  return {"pack",
          "Put many assets in one export, within a memory budget",
          {{"SOURCE",
            "Models and folders of models; or one JSON list of jobs, or - to read one from standard input",
            true}},
          withJobKeys(own),
          {"impostor pack models -o game/impostors --for godot4 --budget 16MB",
           "impostor pack jobs.json -o game/impostors --for godot4 --budget 16MB --shard 3/16"},
          [task, own](const Invocation& call) { runPackCommand(*task, own, call); },
          "A bake's options apply to every job, and override its own. A run with `--shard` only measures or "
          "bakes, and a last one without it assembles. "
          "[Packs](packs.md) describes how the budget is shared.",
          {"output", "for", "budget", "near-meshes", "screen-size", "texture-path"}};
}

}  // namespace impostor
