// A level: a pack of the assets of a scene or a job list, with their placements.
#pragma once

#include "pack/pack_job.h"

namespace impostor {

struct LevelSource {
  JobList list;
  Placements placements;
  std::vector<Contents::LeftOut> leftOut;
};

// `flags` are settings for every asset. A scene's bakes are kept in `bakeFolder`, and a list's where it says.
LevelSource readLevelSource(const Path& source, const OptionValues& flags, const Path& bakeFolder,
                            ThreadPool& pool, Warnings& warnings);

// In bytes of GPU memory.
uint64_t usualBudgetOf(const JobList& list);

}  // namespace impostor
