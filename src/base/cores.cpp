#include "base/cores.h"

#include <algorithm>
#include <fstream>

#include "base/system/process.h"
#include "base/text.h"

namespace impostor {
namespace {

using std::filesystem::path;

// No quota is spelled "max" in version 2, and -1 in version 1.
std::optional<int> quotaOf(const path& group) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>((quota + period - 1) / period);
}

}  // namespace

std::optional<int> cgroupCores(const path& root) {
  std::optional<int> tightest;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string_view> fields = split(line, ':');  // "0::/group", or "4:cpu,cpuacct:/group"
    if (fields.size() < 3 || (!fields[1].empty() && std::ranges::count(split(fields[1], ','), "cpu") == 0))
      continue;
    // CentOS 7 says "cpuacct,cpu" for a mount that is named the other way round.
    const path mount = root / "sys/fs/cgroup" / (fields[1] == "cpuacct,cpu" ? "cpu,cpuacct" : fields[1]);
    // In a container, the mount may show only the last of these levels, at its top.
    for (path group = path(fields[2]).relative_path();; group = group.parent_path()) {
      if (const std::optional<int> cores = quotaOf(mount / group))
        tightest = std::min(*cores, tightest.value_or(*cores));
      if (group.empty()) break;
    }
  }
  return tightest;
}

int usableCores() {
  const int allowed = os::allowedCores();
  return std::min(allowed, cgroupCores().value_or(allowed));
}

}  // namespace impostor
