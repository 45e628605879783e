// What `pack` and `level` do alike.
#pragma once

#include "cli/command.h"
#include "pack/pack_job.h"

namespace impostor {

void packAndReport(const JobList& list, const PackJob& job, ThreadPool& pool, const Invocation& call);

}  // namespace impostor
