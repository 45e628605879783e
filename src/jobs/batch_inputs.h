// What a batch works out from all its jobs, before it runs any.
#pragma once

#include "jobs/model_store.h"
#include "options/job_list.h"
#include "output/overwrite_rule.h"

namespace impostor {

struct BatchInputs {
  OverwriteRule rule;
  std::vector<Path> outputs;
};

// Throws `usage` or `output-is-input` for jobs that clash.
BatchInputs surveyBatch(const JobList& list, ModelStore& models, ThreadPool& pool);

}  // namespace impostor
