#include "jobs/batch.h"

#include <atomic>
#include <variant>

#include "base/text.h"
#include "jobs/group.h"
#include "output/output_set.h"

namespace impostor {
namespace {

using GroupFraming = std::variant<SharedFrame, Diagnostic>;

// By job, for those that share one. A shard fits a group's frame to all its members, those of other shards
// too, so every shard gets the same.
std::vector<std::shared_ptr<GroupFraming>> frameGroups(const JobList& list, Shard shard, bool force,
                                                       ModelStore& models, ThreadPool& pool) {
  std::vector<std::vector<size_t>> groups = groupsOf(list);
  std::erase_if(groups, [&](const std::vector<size_t>& group) {
    const ListedJob& first = list.jobs[group[0]];
    return (first.group.empty() && first.frames == 1 && !first.tiling) ||
           std::ranges::none_of(group, [&](size_t index) { return shard.takes(index); });
  });
  std::vector<std::shared_ptr<GroupFraming>> framings(list.jobs.size());
  runFewAtATime(groups.size(), pool, [&](size_t turn) {
    const auto framing = std::make_shared<GroupFraming>();
    try {
      *framing = Group(list, groups[turn], models, pool).frameTogether(force);
    } catch (...) {
      *framing = currentDiagnostic();
    }
    for (const size_t index : groups[turn]) framings[index] = framing;
  });
  return framings;
}

BakeJob prepareJob(const ListedJob& listed, const JobList& list, const GroupFraming* framing) {
  BakeJob job{listed.model, listed.manifest, listed.settings};
  job.mayHoldSeveralAssets = listed.mayHoldSeveralAssets;
  if (!list.files.empty() && list.files.front().path == list.source)
    job.settings.files.push_back(list.files.front());
  if (framing == nullptr) return job;
  if (const auto* failure = std::get_if<Diagnostic>(framing)) {
    if (failure->file == listed.model || listed.group.empty()) throw Error(*failure);
    throw Error(failure->code,
                fmt::format("group {} has no frame, because of {}: {}", inQuotes(listed.group), failure->file,
                            failure->cause),
                failure->remedy);
  }
  job.settings.framing = std::get<SharedFrame>(*framing).framing;
  job.settings.tiling = job.settings.framing->tiling;
  job.frameStamp = std::get<SharedFrame>(*framing).stamp;
  return job;
}

// The bake and its exports, unless they are up to date.
void runFrame(const BakeJob& job, const std::vector<ExportTask>& exports, bool force, ModelStore& models,
              ThreadPool& pool, JobOutcome& outcome) {
  Warnings repeated;  // Each frame would give the same.
  Warnings& warnings = outcome.result ? repeated : outcome.warnings;
  if (const std::optional<Manifest> kept = force ? std::nullopt : upToDateManifest(job, models)) {
    clearLeftovers(job.outputs(job.settings.maps.possible()));
    outcome.score = kept->measured;
  } else {
    outcome.score = outcome.result.emplace(runBake(job, models, pool, warnings)).manifest.measured;
  }
  for (const ExportTask& task : exports) {
    const ExportJob each{task, {}, job.batchRule};
    if (force || !isUpToDate(each, models))
      outcome.exports.push_back(runExport(each, models, pool, warnings));
  }
}

}  // namespace

Error batchFailed(const std::string& tally, const std::map<size_t, Diagnostic>& failures,
                  const JobList& list) {
  constexpr size_t kMostNamed = 20;
  std::vector<std::string> names;
  for (const auto& [index, failure] : failures) {
    if (names.size() < kMostNamed) names.push_back(textOf(list.jobs[index].model));
  }
  return {
      {code::kBatchFailed.name, failures.begin()->second.code.exit},
      fmt::format("{}: {}{}", tally, fmt::join(names, ", "), failures.size() > kMostNamed ? " and more" : ""),
      "fix them and run it again, which skips the rest",
      list.source};
}

void runFewAtATime(size_t count, ThreadPool& pool, const std::function<void(size_t)>& task) {
  std::atomic<size_t> next = 0;
  pool.forEach(pool.threads() / 2 + 1, [&](size_t /*lane*/) {
    for (size_t index = 0; (index = next++) < count;) task(index);
  });
}

std::set<Path> reusedModels(const JobList& list) {
  std::set<Path> seen;
  std::set<Path> reused;
  for (const ListedJob& job : list.jobs) {
    if (!seen.insert(job.model).second || job.frames > 1 || !job.group.empty()) reused.insert(job.model);
    for (const ExportTask& task : job.exports) {
      if (task.nearModel && !seen.insert(*task.nearModel).second) reused.insert(*task.nearModel);
    }
  }
  return reused;
}

void runBatch(const JobList& list, const BatchInputs& inputs, Shard shard, bool force, ModelStore& models,
              ThreadPool& pool, const std::function<void(const JobOutcome&)>& finished) {
  std::vector<size_t> chosen;
  for (size_t index = shard.index; index < list.jobs.size(); index += shard.count) chosen.push_back(index);
  const std::vector<std::shared_ptr<GroupFraming>> framings = frameGroups(list, shard, force, models, pool);

  std::mutex oneAtATime;
  runFewAtATime(chosen.size(), pool, [&](size_t turn) {
    JobOutcome outcome;
    outcome.index = chosen[turn];
    const ListedJob& listed = list.jobs[outcome.index];
    try {
      for (const ListedJob& frame : aboutFile(listed.model, [&] { return framesOf(listed, models); })) {
        BakeJob job =
            aboutFile(listed.model, [&] { return prepareJob(frame, list, framings[outcome.index].get()); });
        job.batchRule = &inputs.rule;
        runFrame(job, frame.exports, force, models, pool, outcome);
      }
      outcome.status = outcome.result || !outcome.exports.empty() ? JobOutcome::Status::Baked
                                                                  : JobOutcome::Status::Skipped;
    } catch (...) {
      nameJob(outcome.index, listed.model, outcome.error.emplace(currentDiagnostic()));
      outcome.status = JobOutcome::Status::Failed;
    }
    const std::lock_guard lock(oneAtATime);
    finished(outcome);
  });
}

}  // namespace impostor
