// The last step of a pack: from its bakes to its files.
#pragma once

#include "pack/pack_job.h"
#include "pack/pack_layout.h"

namespace impostor {

// Holds one bake at a time, and takes what has not changed from the pack that is there. Throws `gate-failed`.
void assemblePack(const JobList& list, const std::vector<PackSlot>& slots, const PackJob& job,
                  const OverwriteRule& rule, ModelStore& models, ThreadPool& pool, const Progress& progress,
                  PackResult& result);

}  // namespace impostor
