// Many bakes in one process.
#pragma once

#include "jobs/bake_job.h"
#include "jobs/batch_inputs.h"
#include "jobs/export_job.h"
#include "options/job_list.h"

namespace impostor {

// Takes the jobs whose place in the list leaves `index` when divided by `count`.
struct Shard {
  size_t index = 0;
  size_t count = 1;

  [[nodiscard]] bool takes(size_t place) const { return place % count == index; }
};

struct JobOutcome {
  enum class Status { Baked, Skipped, Failed };

  size_t index = 0;  // In the list.
  Status status = Status::Skipped;
  Warnings warnings;
  std::optional<BakeResult> result;
  std::optional<Score> score;         // If the bake was measured, now or before.
  std::vector<ExportResult> exports;  // Those that were not up to date.
  std::optional<Diagnostic> error;
};

// It has the exit status of the first job in the list that failed.
Error batchFailed(const std::string& tally, const std::map<size_t, Diagnostic>& failures,
                  const JobList& list);

// With few tasks in flight, since each holds a model and an atlas. The other threads help inside them.
void runFewAtATime(size_t count, ThreadPool& pool, const std::function<void(size_t)>& task);

// Those that a batch will import more than once.
std::set<Path> reusedModels(const JobList& list);

// Goes on past failures. `finished` is called once for each job of
// the shard, by one thread at a time. `force` bakes even what is up to date.
void runBatch(const JobList& list, const BatchInputs& inputs, Shard shard, bool force, ModelStore& models,
              ThreadPool& pool, const std::function<void(const JobOutcome&)>& finished);

}  // namespace impostor
