// The stream is as RFC 1950 and RFC 1951 describe it.
#include "image/run_deflate.h"

#include <libdeflate.h>

#include <bit>
#include <numeric>
#include <queue>

namespace impostor {
namespace {

constexpr size_t kPeriod = 4;  // A texel of the widest map, and two of the narrowest.
constexpr size_t kWord = 8;
constexpr size_t kLongestMatch = 258;
constexpr int kEndOfBlock = 256;
constexpr size_t kSymbolCount = 286;

template <class Item>
using PerSymbol = std::array<Item, kSymbolCount>;

struct Match {
  uint32_t literalsBefore;
  uint32_t length;
};

// The first bit to be written is the lowest.
struct Bits {
  uint32_t value = 0;
  uint32_t count = 0;
};

// A match's symbol, and the bits that place it among that symbol's lengths.
std::pair<int, Bits> symbolOfLength(uint32_t length) {
  if (length == kLongestMatch) return {kSymbolCount - 1, {}};
  const uint32_t beyondShortest = length - 3;
  const uint32_t extra = std::max<int>(std::bit_width(beyondShortest), 3) - 3;
  return {kEndOfBlock + 1 + static_cast<int>(4 * extra + (beyondShortest >> extra)),
          {beyondShortest & ((1U << extra) - 1), extra}};
}

// A match is a word or longer. The last one has no length, and only counts the literals that are left.
std::vector<Match> findMatches(ByteSpan data) {
  const auto differenceAt = [&](size_t at) {
    return loadAt<uint64_t>(&data[at]) ^ loadAt<uint64_t>(&data[at - kPeriod]);
  };
  std::vector<Match> matches;
  size_t done = 0;
  for (size_t at = kPeriod; at + kWord <= data.size();) {
    if (const uint64_t difference = differenceAt(at); difference != 0) {
      at += kWord - std::countl_zero(difference) / 8;  // Past the last byte that differs.
      continue;
    }
    const size_t last = std::min(at + kLongestMatch, data.size() - kWord);
    size_t end = at;
    while (end < last && differenceAt(end) == 0) end += kWord;
    if (end <= last) end += std::countr_zero(differenceAt(end)) / 8;
    end = std::min(end, at + kLongestMatch);
    matches.push_back({static_cast<uint32_t>(at - done), static_cast<uint32_t>(end - at)});
    done = at = end;
  }
  matches.push_back({static_cast<uint32_t>(data.size() - done), 0});
  return matches;
}

// Each starts at 1, so that all symbols have codes.
PerSymbol<uint64_t> countSymbols(ByteSpan data, const std::vector<Match>& matches) {
  PerSymbol<uint64_t> counts;
  counts.fill(1);
  for (const uint8_t* next = data.data(); const Match& match : matches) {
    for (const uint8_t literal : std::span(next, match.literalsBefore)) ++counts[literal];
    if (match.length > 0) ++counts[symbolOfLength(match.length).first];
    next += match.literalsBefore + match.length;
  }
  return counts;
}

// Huffman's. While a code is longer than the format allows, the counts are brought closer together.
PerSymbol<uint32_t> codeLengthsFor(PerSymbol<uint64_t> counts) {
  constexpr uint32_t kLongestCode = 15;
  using Tree = std::pair<uint64_t, size_t>;  // Its count and its number.
  while (true) {
    std::priority_queue<Tree, std::vector<Tree>, std::greater<>> trees;
    for (size_t symbol = 0; symbol < kSymbolCount; ++symbol) trees.emplace(counts[symbol], symbol);
    std::vector<size_t> parents(2 * kSymbolCount - 1);
    for (size_t joined = kSymbolCount; joined < parents.size(); ++joined) {
      uint64_t sum = 0;
      for (int branch = 0; branch < 2; ++branch, trees.pop()) {
        sum += trees.top().first;
        parents[trees.top().second] = joined;
      }
      trees.emplace(sum, joined);
    }
    std::vector<uint32_t> depths(parents.size());
    for (size_t tree = parents.size() - 1; tree-- > 0;) depths[tree] = depths[parents[tree]] + 1;
    PerSymbol<uint32_t> lengths;
    std::copy_n(depths.begin(), kSymbolCount, lengths.begin());
    if (std::ranges::max(lengths) <= kLongestCode) return lengths;
    const uint64_t least = 2 * std::ranges::min(counts);
    for (uint64_t& count : counts) count = std::max(count, least);
  }
}

// Codes are written from their highest bit.
Bits codeOf(uint32_t number, uint32_t length) {
  Bits bits{0, length};
  for (uint32_t bit = 0; bit < length; ++bit) bits.value |= (number >> bit & 1) << (length - 1 - bit);
  return bits;
}

PerSymbol<Bits> codesOfLengths(const PerSymbol<uint32_t>& lengths) {
  PerSymbol<Bits> codes;
  for (uint32_t length = 1, next = 0; length <= std::ranges::max(lengths); ++length, next *= 2) {
    for (size_t symbol = 0; symbol < kSymbolCount; ++symbol) {
      if (lengths[symbol] == length) codes[symbol] = codeOf(next++, length);
    }
  }
  return codes;
}

// It stores whole words, so its buffer needs one to spare.
class BitWriter {
 public:
  explicit BitWriter(uint8_t* start) : next_(start) {}

  // Up to 56 bits may be added between two flushes.
  void add(Bits bits) {
    pending_ |= uint64_t{bits.value} << count_;
    count_ += bits.count;
  }

  void flush() {
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += count_ / 8;
    pending_ >>= count_ & ~7U;
    count_ %= 8;
  }

  void write(Bits bits) {
    add(bits);
    flush();
  }

  [[nodiscard]] uint8_t* end() const { return next_ + (count_ > 0 ? 1 : 0); }

 private:
  uint8_t* next_;
  uint64_t pending_ = 0;
  uint32_t count_ = 0;
};

// The distances 3 and 4 get a bit each, and the lengths of codes are written in four bits each.
void writeHeaders(const PerSymbol<uint32_t>& lengths, BitWriter& writer) {
  constexpr std::array<uint32_t, 4> kDistanceLengths{0, 0, 1, 1};
  constexpr uint32_t kLengthSymbols = 19;  // The first three in the header are for repeats.
  writer.write({0x0178, 16});              // zlib, with its fastest level.
  writer.write({0b101, 3});                // The last block, with codes of its own.
  writer.write({kSymbolCount - 257, 5});
  writer.write({kDistanceLengths.size() - 1, 5});
  writer.write({kLengthSymbols - 4, 4});
  for (uint32_t symbol = 0; symbol < kLengthSymbols; ++symbol) writer.write({symbol < 3 ? 0U : 4U, 3});
  for (const uint32_t length : lengths) writer.write(codeOf(length, 4));
  for (const uint32_t length : kDistanceLengths) writer.write(codeOf(length, 4));
}

void writeLiterals(ByteSpan literals, const PerSymbol<Bits>& codes, BitWriter& writer) {
  size_t at = 0;
  for (; at + 3 <= literals.size(); at += 3) {
    for (size_t step = 0; step < 3; ++step) writer.add(codes[literals[at + step]]);
    writer.flush();
  }
  for (; at < literals.size(); ++at) writer.write(codes[literals[at]]);
}

}  // namespace

Bytes deflateRuns(ByteSpan data) {
  const std::vector<Match> matches = findMatches(data);
  const PerSymbol<uint64_t> counts = countSymbols(data, matches);
  const PerSymbol<uint32_t> lengths = codeLengthsFor(counts);
  const PerSymbol<Bits> codes = codesOfLengths(lengths);
  constexpr size_t kRoomForHeaders = 256;
  const uint64_t codeBits = std::inner_product(counts.begin(), counts.end(), lengths.begin(), uint64_t{0});
  Bytes stream(kRoomForHeaders + codeBits / 8 + matches.size());  // A match has at most six more bits.

  BitWriter writer(stream.data());
  writeHeaders(lengths, writer);
  for (const uint8_t* next = data.data(); const Match& match : matches) {
    writeLiterals({next, match.literalsBefore}, codes, writer);
    next += match.literalsBefore + match.length;
    if (match.length == 0) break;
    const auto [symbol, extra] = symbolOfLength(match.length);
    writer.add(codes[symbol]);
    writer.add(extra);
    writer.write({1, 1});  // The distance.
  }
  writer.write(codes[kEndOfBlock]);
  stream.resize(writer.end() - stream.data());
  append<uint32_t>(stream, {__builtin_bswap32(libdeflate_adler32(1, data.data(), data.size()))});
  return stream;
}

}  // namespace impostor
