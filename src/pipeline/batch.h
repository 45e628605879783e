// Many bakes in one process.
#pragma once

#include "options/job_list.h"
#include "pipeline/bake_job.h"
#include "pipeline/export_job.h"

namespace impostor {

// Takes the jobs whose place in the list leaves `index` when divided by `count`.
struct Shard {
  size_t index = 0;
  size_t count = 1;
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

// Throws, before any bake, if jobs clash. Goes on past failures. `finished` is called once for each job of
// the shard, by one thread at a time. `force` bakes even what is up to date.
void runBatch(const JobList& list, Shard shard, bool force, ThreadPool& pool,
              const std::function<void(const JobOutcome&)>& finished);

}  // namespace impostor
