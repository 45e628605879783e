#include "base/aligned_vector.h"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace impostor {
namespace {

constexpr std::align_val_t kCacheLine{64};
constexpr size_t kHugePage = size_t{2} << 20;

#ifdef IMPOSTOR_SANITIZE
constexpr size_t kSmallestMapped = SIZE_MAX;  // The sanitizers watch only the heap.
#else
constexpr size_t kSmallestMapped = kHugePage / 2;
#endif

size_t wholePages(size_t bytes) {
  return (bytes + kHugePage - 1) / kHugePage * kHugePage;
}

}  // namespace

void* allocateAligned(size_t bytes) {
  if (bytes < kSmallestMapped) return ::operator new(bytes, kCacheLine);
  const size_t length = wholePages(bytes);
  void* mapped =
      mmap(nullptr, length + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const size_t before = wholePages(reinterpret_cast<uintptr_t>(mapped)) - reinterpret_cast<uintptr_t>(mapped);
  char* block = static_cast<char*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(block + length, kHugePage - before);
  madvise(block, length, MADV_HUGEPAGE);
  return block;
}

void freeAligned(void* block, size_t bytes) {
  if (bytes < kSmallestMapped) return ::operator delete(block, kCacheLine);
  munmap(block, wholePages(bytes));
}

}  // namespace impostor
