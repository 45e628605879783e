#pragma once

#include <filesystem>
#include <optional>

namespace impostor {

// How many threads this process can keep busy, given its CPU affinity and its control groups' quotas.
int usableCores();

// The tightest CPU quota of this process's control group and its ancestors, in cores, rounded up.
// `root` is where /proc and /sys are found.
std::optional<int> cgroupCores(const std::filesystem::path& root = "/");

}  // namespace impostor
