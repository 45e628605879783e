#include "base/aligned_vector.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace impostor {
namespace {

constexpr std::align_val_t kCacheLine{64};
constexpr uintptr_t kHugePage = uintptr_t{2} << 20;

}  // namespace

void keepFreedMemory() {
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  mallopt(M_TOP_PAD, 4 * kHugePage);
}

void* allocateAligned(size_t bytes) {
  void* block = ::operator new(bytes, kCacheLine);
  // Only a hint, so it does no harm where the range runs into neighbours or past the heap.
  const uintptr_t offset = reinterpret_cast<uintptr_t>(block) % kHugePage;
  if (bytes >= kHugePage / 2)
    madvise(reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(block) - offset), offset + bytes + kHugePage,
            MADV_HUGEPAGE);
  return block;
}

void freeAligned(void* block) {
  ::operator delete(block, kCacheLine);
}

}  // namespace impostor
