#include "base/bytes.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <bit>

namespace impostor {

static_assert(std::endian::native == std::endian::little);

// Where GCC 12 inlines it, it warns of writes that cannot happen.
[[gnu::noinline]] void append(Bytes& bytes, ByteSpan more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

std::string contentHash(ByteSpan bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace impostor
