#include "raster/cpu/box_tree.h"

#include <algorithm>
#include <bit>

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
std::vector<uint64_t> sortedKeys(std::span<const BoxOf<float>> items) {
  BoxOf<float> all;
  for (const BoxOf<float>& item : items) all.add(item);
  const float scale = 1023 / std::max(all.longestSide(), 1e-30F);
  std::vector<uint64_t> keys(items.size());
  for (size_t index = 0; index < items.size(); ++index) {
    const glm::ivec3 cell((items[index].center() - all.min) * scale);
    keys[index] = (spreadBits(cell.x) | spreadBits(cell.y) << 1 | spreadBits(cell.z) << 2) << 32 | index;
  }
  std::ranges::sort(keys);
  return keys;
}

}  // namespace

struct BoxTree::Builder {
  std::span<const BoxOf<float>> items;
  std::span<const uint64_t> keys;
  int leafSize;
  std::vector<Node>& nodes;

  // Where the highest bit that differs within the run turns to 1.
  [[nodiscard]] int splitOf(int first, int end) const {
    const uint64_t bit = std::bit_floor(keys[first] ^ keys[end - 1]);
    const auto isLow = [bit](uint64_t key) { return (key & bit) == 0; };
    return static_cast<int>(std::partition_point(keys.begin() + first, keys.begin() + end, isLow) -
                            keys.begin());
  }

  BoxOf<float> build(size_t node, int first, int end) {
    BoxOf<float> box;
    if (end - first <= leafSize) {
      for (int index = first; index < end; ++index) box.add(items[static_cast<uint32_t>(keys[index])]);
      nodes[node] = {box.center(), box.size() / 2.0F, first, end - first};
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

BoxTree::BoxTree(std::span<const BoxOf<float>> items, int leafSize, std::vector<int>& order) {
  const std::vector<uint64_t> keys = sortedKeys(items);
  order.resize(keys.size());
  std::ranges::transform(keys, order.begin(),
                         [](uint64_t key) { return static_cast<int>(key & UINT32_MAX); });
  if (items.empty()) return;
  nodes_.resize(1);
  Builder{items, keys, leafSize, nodes_}.build(0, 0, static_cast<int>(items.size()));
}

}  // namespace impostor
