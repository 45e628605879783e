#include "level/thinning_order.h"

#include <bit>

#include "scene/box.h"

namespace impostor {
namespace {

// A k-d tree, whose first half is always a whole power of two.
void splitInSpace(std::span<Speckle> speckles, ThreadPool& pool) {
  if (speckles.size() < 2) return;
  BoxOf<float> box;
  for (const Speckle& speckle : speckles) box.add(speckle.center);
  const int axis = box.size().x == box.longestSide() ? 0 : (box.size().z == box.longestSide() ? 2 : 1);
  const size_t half = std::bit_ceil(speckles.size()) / 2;
  // With no ties, any library's nth_element gives the same halves.
  std::nth_element(speckles.begin(), speckles.begin() + static_cast<ptrdiff_t>(half), speckles.end(),
                   [axis](const Speckle& first, const Speckle& second) {
                     return std::pair(first.center[axis], first.index) <
                            std::pair(second.center[axis], second.index);
                   });
  const auto splitPart = [&](size_t part) {
    splitInSpace(part == 0 ? speckles.first(half) : speckles.subspan(half), pool);
  };
  constexpr size_t kWorthATask = 8192;
  if (speckles.size() >= kWorthATask) return pool.forEach(2, splitPart);
  splitPart(0);
  splitPart(1);
}

// The one that is nearest the middle of a run, and nearest to an area of `debt` above the mean. The debt is
// then what it lacks of that, so that the errors of neighbouring runs cancel.
size_t chooseStandIn(std::span<const Speckle> run, bool isSettled, double& debt) {
  glm::dvec4 mean(0);
  for (const Speckle& speckle : run) mean += glm::dvec4(speckle.center, speckle.area);
  mean /= static_cast<double>(run.size());
  const auto offsetOf = [&](const Speckle& speckle) {
    const glm::dvec3 offset = glm::dvec3(speckle.center) - glm::dvec3(mean);
    return glm::dot(offset, offset);
  };
  size_t best = 0;
  if (!isSettled) {
    double spread = 1e-30;
    for (const Speckle& speckle : run) spread += offsetOf(speckle) / static_cast<double>(run.size());
    const auto costOf = [&](const Speckle& speckle) {
      constexpr double kWeightOfArea = 4;
      const double miss = (speckle.area - mean.w - debt) / (mean.w + 1e-30);
      return offsetOf(speckle) / spread + kWeightOfArea * miss * miss;
    };
    best = std::ranges::min_element(run, {}, costOf) - run.begin();
  }
  debt += mean.w - run[best].area;
  return best;
}

// Swaps halves of the tree, which keeps every run together.
void bringToFront(std::span<Speckle> run, size_t place) {
  for (size_t half = run.size() / 2; place > 0; half /= 2) {
    if (place < half) continue;
    std::ranges::swap_ranges(run.first(half), run.subspan(half, half));
    place -= half;
  }
}

}  // namespace

void sortForThinning(std::span<Speckle> speckles, ThreadPool& pool) {
  splitInSpace(speckles, pool);
  // The first of a longer run stays the first of each shorter one. A run that the end cuts short keeps its
  // order.
  const size_t longest = std::bit_floor(speckles.size());
  for (size_t length = longest; length > 1; length /= 2) {
    double debt = 0;
    for (size_t first = 0; first + length <= speckles.size(); first += length) {
      const bool isSettled = first % (2 * length) == 0 && first + 2 * length <= speckles.size();
      const std::span run = speckles.subspan(first, length);
      bringToFront(run, chooseStandIn(run, isSettled, debt));
    }
  }
}

}  // namespace impostor
