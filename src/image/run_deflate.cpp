#include "image/run_deflate.h"

#include <algorithm>
#include <array>
#include <bit>

namespace impostor {
namespace {

constexpr int kEndOfBlock = 256;
constexpr int kSymbols = 286;
constexpr int kLongestCode = 14;  // So that a pixel's four codes fit one write.

struct Bits {
  uint32_t value = 0;
  uint32_t count = 0;
};

using Histogram = std::array<uint32_t, kSymbols>;
using HuffmanCode = std::array<Bits, kSymbols>;

class BitWriter {
 public:
  explicit BitWriter(uint8_t* target) : next_(target) {}

  // At most 56 bits may be added between flushes.
  void add(Bits bits) {
    pending_ |= uint64_t{bits.value} << count_;
    count_ += bits.count;
  }

  void flush() {
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += count_ / 8;
    pending_ >>= count_ & 56;
    count_ %= 8;
  }

  void write(Bits bits) {
    add(bits);
    flush();
  }

  void padToByte() { write({0, (8 - count_) % 8}); }
  [[nodiscard]] uint8_t* end() const { return next_; }

 private:
  uint8_t* next_;
  uint64_t pending_ = 0;
  uint32_t count_ = 0;
};

// Huffman's lengths, by merging two sorted queues. Counts below `floor` are raised to it, which shortens the
// tree.
std::array<int, kSymbols> codeLengths(const Histogram& counts, uint32_t floor) {
  std::vector<std::pair<uint32_t, int>> nodes;  // A weight, and a leaf's symbol.
  for (int symbol = 0; symbol < kSymbols; ++symbol) {
    if (counts[symbol] > 0) nodes.emplace_back(std::max(counts[symbol], floor), symbol);
  }
  std::ranges::sort(nodes);
  const size_t leaves = nodes.size();
  std::vector<size_t> parents(2 * leaves - 1);
  for (size_t leaf = 0, inner = leaves; nodes.size() < parents.size();) {
    uint32_t weight = 0;
    for (int child = 0; child < 2; ++child) {
      const bool takesLeaf =
          leaf < leaves && (inner == nodes.size() || nodes[leaf].first <= nodes[inner].first);
      const size_t lightest = takesLeaf ? leaf++ : inner++;
      parents[lightest] = nodes.size();
      weight += nodes[lightest].first;
    }
    nodes.emplace_back(weight, 0);
  }
  std::vector<int> depths(nodes.size());
  for (size_t node = nodes.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  std::array<int, kSymbols> lengths{};
  for (size_t leaf = 0; leaf < leaves; ++leaf) lengths[nodes[leaf].second] = depths[leaf];
  return lengths;
}

// Codes go into the stream from their highest bit.
Bits reversed(uint32_t code, uint32_t length) {
  Bits bits{0, length};
  for (uint32_t bit = 0; bit < length; ++bit) bits.value = bits.value << 1 | (code >> bit & 1);
  return bits;
}

HuffmanCode canonicalCode(const Histogram& counts) {
  uint32_t floor = std::max(std::ranges::max(counts) >> kLongestCode, 1U);
  std::array<int, kSymbols> lengths = codeLengths(counts, floor);
  while (std::ranges::max(lengths) > kLongestCode) lengths = codeLengths(counts, floor *= 4);
  HuffmanCode code{};
  for (uint32_t length = 1, next = 0; length <= kLongestCode; ++length, next *= 2) {
    for (int symbol = 0; symbol < kSymbols; ++symbol) {
      if (lengths[symbol] == static_cast<int>(length)) code[symbol] = reversed(next++, length);
    }
  }
  return code;
}

// Every length is spelled in four bits. The one distance in use gets a one-bit code.
void writeBlockHeader(const HuffmanCode& code, uint32_t distance, BitWriter& writer) {
  writer.write({0b100, 3});  // Not the last block; dynamic codes.
  writer.write({kSymbols - 257, 5});
  writer.write({distance - 1, 5});
  writer.write({15, 4});
  for (int index = 0; index < 19; ++index) writer.write({index < 3 ? 0U : 4U, 3});
  for (const Bits& bits : code) writer.write(reversed(bits.count, 4));
  for (uint32_t each = 1; each <= distance; ++each) writer.write(reversed(each == distance ? 1 : 0, 4));
}

// A match of 3 to 257 bytes.
struct MatchSymbol {
  int symbol;
  Bits extra;

  explicit MatchSymbol(uint32_t length) {
    const uint32_t beyond = length - 3;
    const uint32_t extraBits = std::max<uint32_t>(std::bit_width(beyond), 3) - 3;
    symbol = static_cast<int>(257 + 4 * extraBits + (beyond >> extraBits));
    extra = {beyond & ((1U << extraBits) - 1), extraBits};
  }
};

// So many literal bytes, and then so many that repeat the pixel before.
struct Sequence {
  uint32_t literals;
  uint32_t repeats;
};

template <class Pixel>
void findSequences(const uint8_t* row, int width, std::vector<Sequence>& sequences) {
  constexpr int kSize = sizeof(Pixel);
  constexpr int kLongestMatch = 256;
  const uint8_t* const end = row + 1 + width * kSize;
  const uint8_t* start = row;
  for (const uint8_t* at = row + 1 + kSize; at + 4 <= end;) {
    if (loadAt<uint32_t>(at) != loadAt<uint32_t>(at - kSize)) {
      at += kSize;
      continue;
    }
    const uint8_t* const limit = at + std::min<ptrdiff_t>(kLongestMatch, end - at);
    const uint8_t* past = at + 4;
    while (past + 8 <= limit && loadAt<uint64_t>(past) == loadAt<uint64_t>(past - kSize)) past += 8;
    while (past < limit && loadAt<Pixel>(past) == loadAt<Pixel>(past - kSize)) past += kSize;
    sequences.push_back({static_cast<uint32_t>(at - start), static_cast<uint32_t>(past - at)});
    start = at = past;
  }
  if (start < end) sequences.push_back({static_cast<uint32_t>(end - start), 0});
}

Histogram countSymbols(const uint8_t* bytes, const std::vector<Sequence>& sequences) {
  std::array<Histogram, 2> counts{};  // Two, so that equal neighbours do not wait for each other.
  for (const Sequence& sequence : sequences) {
    for (uint32_t index = 0; index < sequence.literals; ++index) ++counts[index % 2][bytes[index]];
    if (sequence.repeats > 0) ++counts[0][MatchSymbol(sequence.repeats).symbol];
    bytes += sequence.literals + sequence.repeats;
  }
  for (int symbol = 0; symbol < kSymbols; ++symbol) counts[0][symbol] += counts[1][symbol];
  counts[0][kEndOfBlock] = 1;
  return counts[0];
}

}  // namespace

template <class Pixel>
void appendDeflated(ByteSpan rows, int width, Bytes& stream) {
  thread_local std::vector<Sequence> sequences;
  thread_local Bytes scratch;
  sequences.clear();
  for (size_t start = 0; start < rows.size(); start += 1 + width * sizeof(Pixel))
    findSequences<Pixel>(&rows[start], width, sequences);
  const HuffmanCode code = canonicalCode(countSymbols(rows.data(), sequences));

  scratch.resize(std::max(scratch.size(), 2 * rows.size() + 256));
  BitWriter writer(scratch.data());
  writeBlockHeader(code, sizeof(Pixel), writer);
  const uint8_t* next = rows.data();
  for (const Sequence& sequence : sequences) {
    const uint8_t* const end = next + sequence.literals;
    for (; end - next >= 4; next += 4) {
      for (int index = 0; index < 4; ++index) writer.add(code[next[index]]);
      writer.flush();
    }
    for (; next < end; ++next) writer.write(code[*next]);
    if (sequence.repeats == 0) continue;
    const MatchSymbol match(sequence.repeats);
    writer.add(code[match.symbol]);
    writer.write({match.extra.value, match.extra.count + 1});  // With the distance's code, a 0.
    next += sequence.repeats;
  }
  writer.write(code[kEndOfBlock]);
  writer.write({0, 3});  // An empty stored block brings the stream to a byte.
  writer.padToByte();
  writer.write({0xFFFF0000, 32});
  append(stream, {scratch.data(), writer.end()});
}

template void appendDeflated<uint16_t>(ByteSpan rows, int width, Bytes& stream);
template void appendDeflated<uint32_t>(ByteSpan rows, int width, Bytes& stream);

}  // namespace impostor
