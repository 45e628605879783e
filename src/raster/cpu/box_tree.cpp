#include "raster/cpu/box_tree.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace impostor {
namespace {

// Puts two zeros after each of the low ten bits.
uint64_t spreadBits(uint64_t bits) {
  bits = (bits | bits << 16) & 0x030000FF;
  bits = (bits | bits << 8) & 0x0300F00F;
  bits = (bits | bits << 4) & 0x030C30C3;
  return (bits | bits << 2) & 0x09249249;
}

// Each key is an item's Morton code above its index, so that all differ.
AlignedVector<uint64_t> sortedKeys(std::span<const BoxOf<float>> items, ThreadPool& pool) {
  BoxOf<float> all;
  for (const BoxOf<float>& item : items) all.add(item);
  const float scale = 1023 / std::max(all.longestSide(), 1e-30F);
  AlignedVector<uint64_t> keys(items.size());
  pool.forEachItem(items.size(), [&](size_t index) {
    const glm::ivec3 cell((items[index].center() - all.min) * scale);
    keys[index] = (spreadBits(cell.x) | spreadBits(cell.y) << 1 | spreadBits(cell.z) << 2) << 34 | index;
  });
  sortKeys(keys, pool);
  return keys;
}

}  // namespace

void sortKeys(AlignedVector<uint64_t>& keys, ThreadPool& pool) {
  constexpr int kBucketShift = 55;
  if (keys.size() < 10000) return static_cast<void>(std::ranges::sort(keys));
  std::vector<size_t> ends((UINT64_MAX >> kBucketShift) + 1);
  for (const uint64_t key : keys) ++ends[key >> kBucketShift];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), size_t{0});
  AlignedVector<uint64_t> sorted(keys.size());
  for (const uint64_t key : keys) sorted[ends[key >> kBucketShift]++] = key;
  pool.forEach(ends.size(), [&](size_t bucket) {
    std::sort(sorted.data() + (bucket > 0 ? ends[bucket - 1] : 0), sorted.data() + ends[bucket]);
  });
  keys = std::move(sorted);
}

struct BoxTree::Builder {
  std::span<const BoxOf<float>> leaves;
  std::span<const uint64_t> keys;
  int leafSize;
  std::vector<Node>& nodes;

  [[nodiscard]] int countIn(int leaf) const {
    return std::min(leafSize, static_cast<int>(keys.size()) - leaf * leafSize);
  }

  // Where the highest bit that differs between the leaves' middle keys turns to 1.
  [[nodiscard]] int splitOf(int first, int end) const {
    const auto keyOf = [&](int leaf) { return keys[leaf * leafSize + countIn(leaf) / 2]; };
    const uint64_t bit = std::bit_floor(keyOf(first) ^ keyOf(end - 1));
    const auto isLow = [&](const BoxOf<float>& leaf) {
      return (keyOf(static_cast<int>(&leaf - leaves.data())) & bit) == 0;
    };
    return static_cast<int>(std::partition_point(leaves.begin() + first, leaves.begin() + end, isLow) -
                            leaves.begin());
  }

  BoxOf<float> build(size_t node, int first, int end) {
    BoxOf<float> box = leaves[first];
    if (end - first == 1) {
      nodes[node] = {box.center(), box.size() / 2.0F, first * leafSize, countIn(first)};
      return box;
    }
    const size_t children = nodes.size();
    nodes.resize(children + 2);
    const int split = splitOf(first, end);
    box.add(build(children, first, split));
    box.add(build(children + 1, split, end));
    nodes[node] = {box.center(), box.size() / 2.0F, static_cast<int>(children), 0};
    return box;
  }
};

BoxTree::BoxTree(std::span<const BoxOf<float>> items, int leafSize, std::vector<int>& order,
                 ThreadPool& pool) {
  const AlignedVector<uint64_t> keys = sortedKeys(items, pool);
  order.resize(keys.size());
  std::vector<BoxOf<float>> leaves((keys.size() + leafSize - 1) / leafSize);
  pool.forEachItem(leaves.size(), [&](size_t leaf) {
    for (size_t place = leaf * leafSize; place < std::min((leaf + 1) * leafSize, keys.size()); ++place) {
      order[place] = static_cast<int>(keys[place] & UINT32_MAX);
      leaves[leaf].add(items[order[place]]);
    }
  });
  if (items.empty()) return;
  nodes_.resize(1);
  Builder{leaves, keys, leafSize, nodes_}.build(0, 0, static_cast<int>(leaves.size()));
}

}  // namespace impostor
