// A pack's slots, and with a budget the tiling of each.
#pragma once

#include "pack/pack_curves.h"
#include "pack/pack_layout.h"

namespace impostor {

struct PackPlan {
  std::vector<Tiling> tilings;  // By job.
  std::vector<PackSlot> slots;  // By job, and then by frame.
};

// There is a curve for each of groupsOf(list). Throws `gate-failed` if their first points do not fit.
PackPlan planPack(const JobList& list, const std::vector<GroupCurve>& curves, uint64_t budget,
                  const RuntimeSettings& settings);

// Before baking: the diffuse maps whose size is known. Those of one model at several scales come out alike.
std::vector<PackSlot> slotsAtLeast(const JobList& list);

// From the bakes themselves.
std::vector<PackSlot> slotsAsBaked(const JobList& list, const RuntimeSettings& settings);

}  // namespace impostor
