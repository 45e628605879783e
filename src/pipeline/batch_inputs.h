// What a batch works out from all its jobs, before it runs any.
#pragma once

#include "atlas/framing.h"
#include "options/job_list.h"
#include "pipeline/overwrite_rule.h"

namespace impostor {

struct BatchInputs {
  OverwriteRule rule;
  std::vector<std::vector<Path>> modelFiles;  // By job.
};

// Throws `usage` or `output-is-input` for jobs that clash.
BatchInputs surveyBatch(const JobList& list, ThreadPool& pool);

// The jobs must agree on their tiling and pivot; `base` is the foot of the first. Holds one model at a time.
Framing frameTogether(const std::vector<const ListedJob*>& jobs, ThreadPool& pool);

}  // namespace impostor
