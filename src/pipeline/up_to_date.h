// Whether a bake's outputs are what it would write now. All the evidence is in the manifest, so there is no
// state to lose or to share between machines.
#pragma once

#include "pipeline/bake_job.h"

namespace impostor {

// True if the tool's version and output revision, the settings, and the hashes of all inputs and outputs
// match. `modelFiles` are those that the model refers to now.
bool isUpToDate(const BakeJob& job, const std::vector<Path>& modelFiles);

}  // namespace impostor
