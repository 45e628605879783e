#include "pipeline/batch.h"

#include <atomic>
#include <variant>

#include "base/text.h"
#include "pipeline/bake_job.h"
#include "pipeline/batch_inputs.h"
#include "pipeline/output_set.h"
#include "pipeline/shared_frame.h"

namespace impostor {
namespace {

using GroupFramings = std::map<std::string, std::variant<SharedFrame, Diagnostic>>;

// Runs the tasks with few in flight, since each holds a model and an atlas. The other threads help inside
// them.
void runFewAtATime(size_t count, ThreadPool& pool, const std::function<void(size_t)>& task) {
  std::atomic<size_t> next = 0;
  pool.forEach(pool.threads() / 2 + 1, [&](size_t /*lane*/) {
    for (size_t index = 0; (index = next++) < count;) task(index);
  });
}

// A shard fits a group's frame to all its members, those of other shards too, so every shard gets the same.
GroupFramings frameGroups(const JobList& list, const std::vector<size_t>& chosen, bool force,
                          ThreadPool& pool) {
  GroupFramings framings;
  std::vector<std::string> names;
  for (const size_t index : chosen) {
    const std::string& group = list.jobs[index].group;
    if (!group.empty() && framings.try_emplace(group).second) names.push_back(group);
  }
  std::map<std::string, std::vector<const ListedJob*>> members;
  for (const ListedJob& job : list.jobs) members[job.group].push_back(&job);
  runFewAtATime(names.size(), pool, [&](size_t index) {
    try {
      framings.at(names[index]) = frameTogether(members.at(names[index]), force, pool);
    } catch (...) {
      framings.at(names[index]) = currentDiagnostic();
    }
  });
  return framings;
}

// Neighbouring jobs of one model share what was read of it, which lasts until the last of them ends.
std::vector<std::shared_ptr<ImportCache>> cachesFor(const JobList& list, const std::vector<size_t>& chosen) {
  std::vector<std::shared_ptr<ImportCache>> caches(chosen.size());
  for (size_t turn = 1; turn < chosen.size(); ++turn) {
    if (list.jobs[chosen[turn]].model != list.jobs[chosen[turn - 1]].model) continue;
    if (!caches[turn - 1]) caches[turn - 1] = std::make_shared<ImportCache>();
    caches[turn] = caches[turn - 1];
  }
  return caches;
}

BakeJob prepareJob(const ListedJob& listed, const JobList& list, const GroupFramings& framings) {
  BakeJob job{listed.model, listed.manifest, parseSettings(listed.values)};
  job.settings.files.push_back(list.files.front());
  if (listed.group.empty()) return job;
  const auto& framing = framings.at(listed.group);
  if (const auto* failure = std::get_if<Diagnostic>(&framing)) {
    if (failure->file == listed.model) throw Error(*failure);
    throw Error(failure->code,
                fmt::format("group {} has no frame, because of {}: {}", inQuotes(listed.group), failure->file,
                            failure->cause),
                failure->remedy);
  }
  job.settings.framing = std::get<SharedFrame>(framing).framing;
  job.settings.tiling = job.settings.framing->tiling;
  job.groupHash = std::get<SharedFrame>(framing).hash;
  return job;
}

}  // namespace

void runBatch(const JobList& list, Shard shard, bool force, ThreadPool& pool,
              const std::function<void(const JobOutcome&)>& finished) {
  const BatchInputs inputs = aboutFile(list.files.front().path, [&] { return surveyBatch(list, pool); });
  std::vector<size_t> chosen;
  for (size_t index = shard.index; index < list.jobs.size(); index += shard.count) chosen.push_back(index);
  const GroupFramings framings = frameGroups(list, chosen, force, pool);

  std::vector<std::shared_ptr<ImportCache>> caches = cachesFor(list, chosen);
  std::mutex oneAtATime;
  runFewAtATime(chosen.size(), pool, [&](size_t turn) {
    JobOutcome outcome;
    outcome.index = chosen[turn];
    const ListedJob& listed = list.jobs[outcome.index];
    const std::shared_ptr<ImportCache> cache = std::move(caches[turn]);
    try {
      BakeJob job = aboutFile(listed.model, [&] { return prepareJob(listed, list, framings); });
      job.batchRule = &inputs.rule;
      job.settings.import.cache = cache;
      if (const std::optional<Manifest> kept =
              force ? std::nullopt : upToDateManifest(job, inputs.modelFiles[outcome.index])) {
        clearLeftovers(job.outputs());
        outcome.score = kept->measured;
      } else {
        outcome.score = outcome.result.emplace(runBake(job, pool, outcome.warnings)).manifest.measured;
      }
      for (const ExportTask& task : listed.exports) {
        const ExportJob each{task, {}, false, &inputs.rule};
        if (force || !isUpToDate(each)) outcome.exports.push_back(runExport(each, pool, outcome.warnings));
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
