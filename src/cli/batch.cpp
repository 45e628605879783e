#include "jobs/batch.h"

#include "atlas/manifest_json.h"
#include "base/text.h"
#include "cli/command.h"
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

void runBatchCommand(const Invocation& call) {
  const Shard shard = call.run.shard.value_or(Shard());
  const JobList list = readJobList(call.arguments[0]);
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
  call.console.summary(fmt::format("{}: {}", call.arguments[0], tally));
}

}  // namespace

Command batchCommand(RunOptions& run) {
  return {"batch",
          "Bake and export a list of models, skipping those that are up to date",
          {{"JOBS", "A JSON list of jobs; its paths are relative to it"}},
          {run.rows({}, {"shard", "force", "jobs", "json"})},
          {"impostor batch jobs.json", "impostor batch jobs.json --shard 3/16 --json"},
          runBatchCommand};
}

}  // namespace impostor
