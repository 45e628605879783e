// Raw bytes, owned and borrowed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace impostor {

using Bytes = std::vector<uint8_t>;
using ByteSpan = std::span<const uint8_t>;

inline std::string_view asText(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Contiguous>
ByteSpan asBytes(const Contiguous& items) {
  return {reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(*items.data())};
}

inline Bytes toBytes(ByteSpan bytes) {
  return {bytes.begin(), bytes.end()};
}

inline Bytes toBytes(std::string_view text) {
  return {text.begin(), text.end()};
}

// Reads a little-endian value at any alignment.
template <class Value>
Value loadAt(const uint8_t* address) {
  Value value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

template <class Number>
Number loadAt(const uint8_t* address, bool isBigEndian) {
  if (!isBigEndian) return loadAt<Number>(address);
  std::array<uint8_t, sizeof(Number)> swapped{};
  std::reverse_copy(address, address + swapped.size(), swapped.begin());
  return loadAt<Number>(swapped.data());
}

void append(Bytes& bytes, ByteSpan more);

// Appends little-endian values.
template <class Value>
void append(Bytes& bytes, std::initializer_list<std::type_identity_t<Value>> values) {
  append(bytes, {reinterpret_cast<const uint8_t*>(values.begin()), values.size() * sizeof(Value)});
}

inline void padToMultiple(Bytes& bytes, size_t multiple, uint8_t filler = 0) {
  bytes.resize((bytes.size() + multiple - 1) / multiple * multiple, filler);
}

// XXH3-128 as 32 hexadecimal digits, the way `xxh128sum` prints it.
std::string contentHash(ByteSpan bytes);

}  // namespace impostor
