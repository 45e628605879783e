#include "image/bc7.h"

#include <bit>

namespace impostor {
namespace {

// How many bits each field of a block has.
struct Bc7Mode {
  int subsets, partitionBits, rotationBits, selectorBits, colorBits, alphaBits;
  int lowBitsPerSubset;  // One more bit for all of an endpoint's channels: 2 if each has its own, 1 if
                         // shared.
  int indexBits, secondIndexBits;
};

constexpr std::array<Bc7Mode, 8> kBc7Modes{{{3, 4, 0, 0, 4, 0, 2, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 1, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 2, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 2, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 2, 2, 0}}};

// By partition, with the first texel lowest: each texel's subset, and the anchors, whose indices lack their
// highest bit.
constexpr std::array<uint16_t, 64> kHalves{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::array<uint16_t, 64> kAnchorsOfHalves{
    0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
    0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101, 0x0101, 0x8001, 0x0005, 0x0101,
    0x0005, 0x0005, 0x0101, 0x0101, 0x0005, 0x0005, 0x8001, 0x8001, 0x0041, 0x0101, 0x0005, 0x0101, 0x8001,
    0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0005, 0x8001, 0x8001, 0x0041, 0x0041, 0x0005, 0x0041, 0x0101,
    0x8001, 0x8001, 0x0005, 0x0005, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0005, 0x8001};
constexpr std::array<uint32_t, 64> kThirds{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
constexpr std::array<uint16_t, 64> kAnchorsOfThirds{
    0x8009, 0x0109, 0x8101, 0x8009, 0x8101, 0x8009, 0x8009, 0x8101, 0x8101, 0x8101, 0x8041, 0x8041, 0x8041,
    0x8021, 0x8009, 0x0109, 0x8009, 0x0109, 0x8101, 0x8009, 0x8009, 0x0109, 0x8041, 0x0501, 0x0029, 0x8101,
    0x0141, 0x0441, 0x8101, 0x8021, 0x8401, 0x8101, 0x8101, 0x8009, 0x8009, 0x0421, 0x0441, 0x0501, 0x0301,
    0x8401, 0x8041, 0x8009, 0x8101, 0x8021, 0x8009, 0x8041, 0x8041, 0x8101, 0x8009, 0x8009, 0x8021, 0x8021,
    0x8021, 0x8101, 0x8021, 0x8401, 0x8021, 0x8401, 0x8101, 0xA001, 0x8009, 0x9001, 0x8009, 0x0109};

class BitReader {
 public:
  explicit BitReader(const uint8_t* bytes) : bytes_(bytes) {}

  int take(int count) {
    int value = 0;
    for (int bit = 0; bit < count; ++bit, ++at_) value |= (bytes_[at_ / 8] >> at_ % 8 & 1) << bit;
    return value;
  }

 private:
  const uint8_t* bytes_;
  int at_ = 0;
};

// Two for each subset, widened to bytes.
std::array<glm::ivec4, 6> readEndpoints(const Bc7Mode& mode, BitReader& bits) {
  std::array<glm::ivec4, 6> ends{};
  glm::ivec4 widths(glm::ivec3(mode.colorBits), mode.alphaBits);
  for (int channel = 0; channel < 4; ++channel) {
    for (int end = 0; end < 2 * mode.subsets; ++end) ends[end][channel] = bits.take(widths[channel]);
  }
  for (int end = 0, low = 0; end < 2 * mode.subsets && mode.lowBitsPerSubset > 0; ++end) {
    if (mode.lowBitsPerSubset == 2 || end % 2 == 0) low = bits.take(1);
    ends[end] = ends[end] << 1 | low;
  }
  widths += mode.lowBitsPerSubset > 0 ? 1 : 0;
  for (glm::ivec4& end : ends) {
    end <<= 8 - widths;
    end |= end >> widths;
    if (mode.alphaBits == 0) end.a = 255;
  }
  return ends;
}

// Each texel's place between its endpoints, in 64ths.
std::array<int, 16> readWeights(int indexBits, int anchors, BitReader& bits) {
  const int last = (1 << indexBits) - 1;
  std::array<int, 16> weights{};
  for (int texel = 0; texel < 16; ++texel)
    weights[texel] = (64 * bits.take(indexBits - (anchors >> texel & 1)) + last / 2) / last;
  return weights;
}

}  // namespace

std::array<Rgba8, 16> decodeBc7Block(const uint8_t* bytes) {
  std::array<Rgba8, 16> texels{};
  if (bytes[0] == 0) return texels;  // Reserved, and transparent.
  const int number = std::countr_zero(bytes[0]);
  const Bc7Mode& mode = kBc7Modes[number];
  BitReader bits(bytes);
  bits.take(number + 1);
  const int partition = bits.take(mode.partitionBits);
  const int rotation = bits.take(mode.rotationBits);
  const bool swapsIndices = bits.take(mode.selectorBits) != 0;
  const std::array<glm::ivec4, 6> ends = readEndpoints(mode, bits);
  const std::array<int, 3> anchors{1, kAnchorsOfHalves[partition], kAnchorsOfThirds[partition]};
  std::array<int, 16> ofColor = readWeights(mode.indexBits, anchors[mode.subsets - 1], bits);
  std::array<int, 16> ofAlpha =
      mode.secondIndexBits > 0 ? readWeights(mode.secondIndexBits, 1, bits) : ofColor;
  if (swapsIndices) std::swap(ofColor, ofAlpha);
  for (int texel = 0; texel < 16; ++texel) {
    const std::array<size_t, 3> subsets{0, kHalves[partition] >> texel & 1U,
                                        kThirds[partition] >> 2 * texel & 3U};
    const size_t first = 2 * subsets[mode.subsets - 1];
    const glm::ivec4 weights(glm::ivec3(ofColor[texel]), ofAlpha[texel]);
    texels[texel] = ((64 - weights) * ends[first] + weights * ends[first + 1] + 32) >> 6;
    if (rotation > 0) std::swap(texels[texel].a, texels[texel][rotation - 1]);
  }
  return texels;
}

}  // namespace impostor
