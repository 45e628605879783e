#include "pipeline/batch.h"

#include "atlas/manifest_json.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/report.h"

namespace impostor {
namespace {

using Status = JobOutcome::Status;
constexpr Names<Status, 3> kStatusNames{{"baked", "skipped", "failed"}};

Shard parseShard(const OptionValues& options) {
  const std::string text = options.text("shard").value_or("0/1");
  const std::vector<std::string_view> parts = split(text, '/');
  const std::optional<uint32_t> index = parseNumber<uint32_t>(parts.front());
  const std::optional<uint32_t> count = parseNumber<uint32_t>(parts.back());
  if (parts.size() != 2 || !index || !count || *index >= *count)
    throw options.invalid("shard", "I/N, with I from 0 to N - 1");
  return {*index, *count};
}

OrderedJson describeOutcome(const JobOutcome& outcome, const ListedJob& job) {
  OrderedJson json{{"index", outcome.index},
                   {"model", job.model.string()},
                   {"output", job.manifest.string()},
                   {"status", kStatusNames(outcome.status)}};
  json.update(describeWarnings(outcome.warnings));
  if (outcome.score) json.update(toJson(*outcome.score));
  if (outcome.result) json.update(toJson(*outcome.result));
  if (!outcome.exports.empty()) json["exports"] = toJson(outcome.exports);
  if (outcome.error) json["error"] = toJson(*outcome.error);
  return json;
}

// It has the exit status of the first job in the list that failed.
Error batchFailed(const std::string& tally, const std::map<size_t, Exit>& failures, const JobList& list) {
  constexpr size_t kMostNamed = 20;
  std::vector<std::string> names;
  for (const auto& [index, exit] : failures) {
    if (names.size() < kMostNamed) names.push_back(list.jobs[index].model.string());
  }
  return {
      {code::kBatchFailed.name, failures.begin()->second},
      fmt::format("{}: {}{}", tally, fmt::join(names, ", "), failures.size() > kMostNamed ? " and more" : ""),
      "fix them and run it again, which skips the rest",
      list.files.front().path};
}

void runBatchCommand(const Invocation& call) {
  const Shard shard = parseShard(call.options);
  const JobList list = readJobList(call.arguments[0]);
  const size_t total = (list.jobs.size() + shard.count - 1 - shard.index) / shard.count;
  EnumArray<Status, size_t, 3> counts;
  std::map<size_t, Exit> failures;
  std::map<size_t, OrderedJson> reports;
  std::map<size_t, Score> scores;
  size_t done = 0;
  ThreadPool pool(call.threads());
  runBatch(list, shard, call.options.flag("force"), pool, [&](const JobOutcome& outcome) {
    for (const Diagnostic& warning : outcome.warnings) call.console.warn(warning);
    if (outcome.error) {
      call.console.fail(*outcome.error);
      failures[outcome.index] = outcome.error->code.exit;
    }
    if (call.console.wantsJson()) reports[outcome.index] = describeOutcome(outcome, list.jobs[outcome.index]);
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
    call.console.summary(fmt::format("{}: {}", list.jobs[index].manifest.string(), describeScore(score)));
  const std::string tally = fmt::format("{} baked, {} up to date, {} failed", counts[Status::Baked],
                                        counts[Status::Skipped], counts[Status::Failed]);
  if (!failures.empty()) throw batchFailed(tally, failures, list);
  call.console.summary(fmt::format("{}: {}", call.arguments[0], tally));
}

}  // namespace

Command batchCommand() {
  return {"batch",
          "Bake and export a list of models, skipping those that are up to date",
          {{"JOBS", "A JSON list of jobs; its paths are relative to it"}},
          {{"Run",
            {{"shard", Option::Type::Text, "I/N", "Only every Nth job, starting with job I (from 0)", "0/1"},
             {"force", Option::Type::Flag, "", "Bake even what is up to date"},
             jobsOption(),
             jsonOption()}}},
          {"impostor batch jobs.json", "impostor batch jobs.json --shard 3/16 --json"},
          runBatchCommand};
}

}  // namespace impostor
