// What `pack` and `level` do alike.
#pragma once

#include "cli/command.h"
#include "pack/pack_job.h"

namespace impostor {

struct PackOptions : PackTask {
  std::optional<Path> bakeFolder;

  OptionGroups rows(RunOptions& run);

  // For the bakes of a scene or of models. A job list names its own.
  [[nodiscard]] Path bakes() const;
  [[nodiscard]] JobList jobsOfList(const Path& list, const JobRules& rules) const;
};

// Without --name, it is named after its one source, or else `usualName`.
void settlePack(PackOptions& task, const char* usualName, const Invocation& call);

void packAndReport(const JobList& list, const PackJob& job, ThreadPool& pool, const Invocation& call);

}  // namespace impostor
