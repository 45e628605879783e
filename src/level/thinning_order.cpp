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

// The place of the one that is nearest a run's middle, and that looks nearest to an area of `debt` above the
// mean. The debt is then what it lacks of that, so that the errors of neighbouring runs cancel.
size_t chooseStandIn(std::span<const Speckle> run, bool isSettled, double& debt) {
  glm::dvec4 mean(0);
  for (const Speckle& speckle : run) mean += glm::dvec4(speckle.center, speckle.area);
  mean /= static_cast<double>(run.size());
  const auto offsetAt = [&](size_t place) {
    const glm::dvec3 offset = glm::dvec3(run[place].center) - glm::dvec3(mean);
    return glm::dot(offset, offset);
  };
  const bool hasGroups = run.size() > kSpecklesInGroup;
  const auto areaAt = [&](size_t place) -> double {
    if (!hasGroups) return run[place].area;
    double sum = 0;
    for (const Speckle& speckle : run.subspan(place - place % kSpecklesInGroup, kSpecklesInGroup))
      sum += speckle.area;
    return sum / kSpecklesInGroup;
  };
  size_t best = 0;
  if (!isSettled) {
    constexpr double kWeightOfArea = 2;
    double spread = 1e-30;
    for (size_t place = 0; place < run.size(); ++place)
      spread += offsetAt(place) / static_cast<double>(run.size());
    double least = std::numeric_limits<double>::infinity();
    for (size_t place = 0; place < run.size(); ++place) {
      const double miss = (areaAt(place) - mean.w - debt) / (mean.w + 1e-30);
      const double cost = offsetAt(place) / spread + kWeightOfArea * miss * miss;
      if (cost < least) std::tie(least, best) = std::pair(cost, place);
    }
  }
  if (run.size() != kSpecklesInGroup) debt += mean.w - areaAt(best);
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
