// All that a batch reads. Jobs run in any order, and on any machine, so none may write what another reads or
// writes.
#pragma once

#include "pipeline/job_list.h"
#include "pipeline/overwrite_rule.h"

namespace impostor {

struct BatchInputs {
  OverwriteRule rule;
  std::vector<std::vector<Path>> modelFiles;  // By job.
};

// Throws `usage` or `output-is-input` for jobs that clash.
BatchInputs surveyBatch(const JobList& list, ThreadPool& pool);

}  // namespace impostor
