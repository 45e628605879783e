#include "base/cores.h"

#include <gtest/gtest.h>

#include <fstream>
#include <map>

namespace impostor {
namespace {

std::optional<int> coresWith(const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = testing::TempDir() + "impostor-cgroups-" + std::to_string(getpid());
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const std::optional<int> cores = cgroupCores(root);
  std::filesystem::remove_all(root);
  return cores;
}

}  // namespace

TEST(CgroupCores, TakesTheTightestAncestorAndRoundsUp) {
  EXPECT_EQ(coresWith({{"proc/self/cgroup", "0::/farm/job/step\n"},
                       {"sys/fs/cgroup/farm/cpu.max", "800000 100000\n"},
                       {"sys/fs/cgroup/farm/job/cpu.max", "250000 100000\n"},
                       {"sys/fs/cgroup/farm/job/step/cpu.max", "max 100000\n"}}),
            3);
}

TEST(CgroupCores, ReadsVersion1InAContainer) {
  EXPECT_EQ(coresWith({{"proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f2e\n"},
                       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}),
            1);
}

TEST(CgroupCores, FindsTheMountThatCentOs7NamesTheOtherWayRound) {
  EXPECT_EQ(coresWith({{"proc/self/cgroup", "3:cpuacct,cpu:/job\n"},
                       {"sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "200000\n"},
                       {"sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n"}}),
            2);
}

TEST(CgroupCores, FindsNoneWithoutAQuota) {
  EXPECT_EQ(coresWith({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "max 100000\n"}}),
            std::nullopt);
  EXPECT_EQ(coresWith({}), std::nullopt);
}

}  // namespace impostor
