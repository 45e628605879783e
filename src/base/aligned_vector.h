#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace impostor {

template <class Item>
struct CacheLineAllocator {
  using value_type = Item;
  static constexpr std::align_val_t kAlignment{64};

  CacheLineAllocator() = default;
  template <class Other>
  explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

  Item* allocate(size_t count) {
    return static_cast<Item*>(::operator new(count * sizeof(Item), kAlignment));
  }
  void deallocate(Item* items, size_t /*count*/) { ::operator delete(items, kAlignment); }
  bool operator==(const CacheLineAllocator&) const = default;
};

// Starts on a cache line, so that no vector load straddles two.
template <class Item>
using AlignedVector = std::vector<Item, CacheLineAllocator<Item>>;

}  // namespace impostor
