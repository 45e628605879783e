// A level: a pack of the assets of a scene or a job list, with their placements.
#pragma once

#include "pack/pack_job.h"

namespace impostor {

struct LevelSource {
  JobList list;
  Placements placements;
  std::vector<Contents::LeftOut> leftOut;
};

// Its objects are baked into `bakeFolder`.
LevelSource levelOfScene(const Path& scene, const JobRules& rules, const Path& bakeFolder, ThreadPool& pool,
                         Warnings& warnings);

// Every job needs its `instances`.
LevelSource levelOfJobs(JobList list, Warnings& warnings);

// In bytes of GPU memory.
uint64_t usualBudgetOf(const JobList& list);

}  // namespace impostor
