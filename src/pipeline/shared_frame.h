// One framing that holds every model of a group, such as a tree's seasons.
#pragma once

#include "atlas/framing.h"
#include "pipeline/job_list.h"

namespace impostor {

// The jobs must agree on their tiling and pivot; `base` is the foot of the first. Holds one model at a time.
Framing fitSharedFraming(const std::vector<const ListedJob*>& jobs, ThreadPool& pool);

}  // namespace impostor
