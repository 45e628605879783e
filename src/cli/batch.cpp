#include "jobs/batch.h"

#include "atlas/manifest_json.h"
#include "base/text.h"
#include "cli/job_sources.h"
#include "cli/report.h"

namespace impostor {
namespace {

using Status = JobOutcome::Status;
constexpr Names<Status, 3> kStatusNames{{"baked", "skipped", "failed"}};

OrderedJson describeOutcome(const JobOutcome& outcome, const ListedJob& job) {
  OrderedJson json{{"index", outcome.index},
                   {"model", textOf(job.model)},
                   {"output", textOf(job.manifest)},
                   {"status", kStatusNames(outcome.status)}};
  json.update(describeWarnings(outcome.warnings));
  if (outcome.score) json.update(toJson(*outcome.score));
  if (outcome.result) json.update(toJson(*outcome.result));
  if (!outcome.exports.empty()) json["exports"] = toJson(outcome.exports);
  if (outcome.error) json["error"] = toJson(*outcome.error);
  return json;
}

constexpr const char* kUsualFolder = "out";

JobList jobsOfBatch(const OptionGroups& own, const Invocation& call) {
  const JobRules rules = jobRulesOf(call, own, SettingsUse::Job);
  if (!namesJobList(call)) {
    const Path folder = call.given.contains("output") ? call.output() : kUsualFolder;
    if (extensionOf(folder) == ".json")
      throw usageError("--output of a batch is a folder",
                       "name a folder, or run `impostor bake` to name one manifest");
    return jobsForModels(sourceOf(call), modelsOf(call), folder, rules);
  }
  if (call.given.contains("output"))
    throw usageError("--output applies only with models or a folder",
                     "leave it out, since each job has its output");
  return readJobList(call.arguments[0], rules);
}

void runBatchCommand(const OptionGroups& own, const Invocation& call) {
  const Shard shard = call.run.shard.value_or(Shard());
  const JobList list = jobsOfBatch(own, call);
  const size_t total = (list.jobs.size() + shard.count - 1 - shard.index) / shard.count;
  EnumArray<Status, size_t, 3> counts;
  std::map<size_t, Diagnostic> failures;
  std::map<size_t, OrderedJson> reports;
  std::map<size_t, Score> scores;
  size_t done = 0;
  ThreadPool pool = call.startThreads();
  ModelStore models(pool, reusedModels(list));
  runBatch(list, surveyBatch(list, models, pool), shard, call.run.force, models, pool,
           [&](const JobOutcome& outcome) {
             for (const Diagnostic& warning : outcome.warnings) call.console.warn(warning);
             if (outcome.error) {
               call.console.fail(*outcome.error);
               failures.emplace(outcome.index, *outcome.error);
             }
             if (call.console.wantsJson())
               reports[outcome.index] = describeOutcome(outcome, list.jobs[outcome.index]);
             if (outcome.score) scores[outcome.index] = *outcome.score;
             ++counts[outcome.status];
             ++done;
             call.console.progress(fmt::format("{}/{} jobs", done, total), done, total);
           });

  call.report.update({{"baked", counts[Status::Baked]},
                      {"skipped", counts[Status::Skipped]},
                      {"failed", counts[Status::Failed]},
                      {"jobs", OrderedJson::array()}});
  for (auto& [index, report] : reports) call.report["jobs"].push_back(std::move(report));
  for (const auto& [index, score] : scores)
    call.console.summary(fmt::format("{}: {}", textOf(list.jobs[index].manifest), describeScore(score)));
  const std::string tally = fmt::format("{} baked, {} up to date, {} failed", counts[Status::Baked],
                                        counts[Status::Skipped], counts[Status::Failed]);
  if (!failures.empty()) throw batchFailed(tally, failures, list);
  call.console.summary(tally);
}

}  // namespace

Command batchCommand(RunOptions& run) {
  Option output = run.outputRow("DIR", "The folder for the bakes of models; a list names its own outputs");
  output.byDefault = kUsualFolder;
  const OptionGroups own{run.rows({output}, {"shard", "force", "jobs", "json"})};
  OptionGroups options = withJobKeys(own);
  std::erase_if(options[own.size()].options,
                [](const Option& option) { return option.key == "weight"; });  // It has no budget.
  return {"batch",
          "Bake many models, skipping those that are up to date",
          {{"SOURCE",
            "Models and folders of models; or one JSON list of jobs, or - to read one from standard input",
            true}},
          options,
          {"impostor batch models -o out", "impostor batch oak.glb pine.fbx -o out --grid 8",
           "impostor batch jobs.json --shard 3/16 --json"},
          [own](const Invocation& call) { runBatchCommand(own, call); },
          "A bake's options apply to every job, and override its own. `--mode`, `--elevations` and "
          "`--screen-size` need no gate here, since a pack or a preview of the same jobs measures by them. "
          "[A folder of models](folder.md) is the "
          "guide.",
          {"output", "optimize", "texture-path", "shard"}};
}

}  // namespace impostor
