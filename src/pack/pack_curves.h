// What a pack measures of a group before it shares its budget. It is kept beside the group's first bake.
#pragma once

#include "jobs/group.h"
#include "optimize/optimize.h"
#include "output/overwrite_rule.h"

namespace impostor {

struct GroupCurve {
  std::vector<Draft> points;
  // For each member, a hash of each map of a small bake. It shows which will come out alike.
  std::vector<PerMap<std::string>> mapHashes;
  // Equal for groups that differ only in colour, and so do best to take one tiling.
  std::string shape;
  double radius = 0;  // Of its frame.
};

Path curvePathOf(Path manifest);

// Nothing unless it is intact, and its stamp holds.
std::optional<GroupCurve> keptCurve(Group& group);

GroupCurve measureAndKeepCurve(Group& group, const OverwriteRule& rule, ThreadPool& pool);

}  // namespace impostor
