// An order of instances in which every 2nd, every 4th and so on is a fair sample of them all. Far away, only
// such a sample is drawn, after Cook and others, "Stochastic Simplification of Aggregate Detail" (2007).
#pragma once

#include <glm/glm.hpp>
#include <span>

#include "base/thread_pool.h"

namespace impostor {

// An instance as it looks from afar.
struct Speckle {
  glm::vec3 center;
  float area;
  uint32_t index;  // Of its placement.
};

// The first of each group of so many takes on their mean area.
inline constexpr size_t kSpecklesInGroup = 4;

// Any run of 2^n that starts at a multiple of 2^n then lies close together, and its first stands for it.
void sortForThinning(std::span<Speckle> speckles, ThreadPool& pool);

}  // namespace impostor
