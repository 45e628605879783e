// Many assets in one export, within a budget.
#pragma once

#include <set>

#include "jobs/batch.h"
#include "level/placement.h"
#include "pack/pack_manifest.h"

namespace impostor {

struct PackJob : PackTask {
  std::optional<Shard> shard = {};  // It then measures or bakes its part, and assembles nothing.
  ExportRun run = {};
  bool force = false;
  const Placements* placements = nullptr;  // Of a level.
};

struct PackResult {             // NOLINT(bugprone-exception-escape): JSON allocates as it is destroyed.
  size_t measured = 0;          // Groups whose curves were not up to date.
  std::set<size_t> baked;       // Jobs, likewise.
  std::vector<double> weights;  // By job, as the budget was shared.
  PackManifest manifest;        // Empty for a shard.
  std::vector<HashedFile> inputs;
  std::vector<HashedFile> outputs;
};

struct PackListener {
  Progress progress;
  std::function<void(const Diagnostic&)> warned;
  std::function<void(size_t job, const Diagnostic&)> failed;
};

// It goes on past a job that fails, and then throws `batch-failed`, leaving the earlier pack.
PackResult runPack(const JobList& list, const PackJob& job, ThreadPool& pool, const PackListener& listener);

}  // namespace impostor
