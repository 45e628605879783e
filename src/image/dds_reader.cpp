#include <squish.h>

#include <map>
#include <optional>
#include <utility>

#include "image/bc7.h"
#include "image/color.h"
#include "image/studio_formats.h"

namespace impostor {
namespace {

constexpr size_t kDdsHeaderBytes = 128;
constexpr size_t kDx10HeaderBytes = 20;

// BC1 to BC5 and BC7 by their numbers, or with 0 plain texels of so many bytes.
struct DdsLayout {
  int blockKind = 0;
  size_t texelBytes = 4;
  glm::uvec4 masks{0};
  bool isSigned = false;
};

std::optional<DdsLayout> layoutOfDxgi(uint32_t format) {
  if (format >= 70 && format <= 84)
    return DdsLayout{.blockKind = static_cast<int>(format - 67) / 3,
                     .isSigned = format == 81 || format == 84};
  if (format >= 97 && format <= 99) return DdsLayout{7};
  if (format >= 27 && format <= 29) return DdsLayout{0, 4, {0xFFU, 0xFF00U, 0xFF0000U, 0xFF000000U}};
  if (format == 87 || format == 90 || format == 91)
    return DdsLayout{0, 4, {0xFF0000U, 0xFF00U, 0xFFU, 0xFF000000U}};
  if (format == 88 || format == 92 || format == 93) return DdsLayout{0, 4, {0xFF0000U, 0xFF00U, 0xFFU, 0U}};
  if (format == 61) return DdsLayout{0, 1, {0xFFU, 0xFFU, 0xFFU, 0U}};
  return std::nullopt;
}

std::optional<DdsLayout> layoutOfFourCc(std::string_view code) {
  static const std::map<std::string_view, int> kinds{{"DXT1", 1}, {"DXT3", 2}, {"DXT5", 3},
                                                     {"ATI1", 4}, {"BC4U", 4}, {"ATI2", 5},
                                                     {"BC5U", 5}, {"BC4S", 4}, {"BC5S", 5}};
  if (!kinds.contains(code)) return std::nullopt;
  return DdsLayout{.blockKind = kinds.at(code), .isSigned = code.ends_with('S')};
}

// A BC4 block is the alpha half of a BC3 one. BC5 holds two of them, the x and y of a normal.
std::array<Rgba8, 16> decodeDdsBlock(const uint8_t* bytes, const DdsLayout& layout) {
  const int kind = layout.blockKind;
  if (kind == 7) return decodeBc7Block(bytes);
  std::array<Rgba8, 16> texels{};
  if (kind <= 3) {
    squish::Decompress(&texels[0].r, bytes,
                       kind == 1   ? squish::kDxt1
                       : kind == 2 ? squish::kDxt3
                                   : squish::kDxt5);
    return texels;
  }
  std::array<std::array<Rgba8, 16>, 2> halves{};
  for (int half = 0; half < kind - 3; ++half, bytes += 8) {
    std::array<uint8_t, 16> block{};
    std::copy_n(bytes, 8, block.begin());
    // From -127 to 127, with -128 as -127, to the whole range of a byte. The two keep their order.
    for (int end = 0; end < 2 && layout.isSigned; ++end)
      block[end] = ((std::max<int>(static_cast<int8_t>(block[end]), -127) + 127) * 255 + 127) / 254;
    squish::Decompress(&halves[half][0].r, block.data(), squish::kDxt5);
  }
  for (size_t index = 0; index < texels.size(); ++index) {
    const glm::u8vec2 stored(halves[0][index].a, halves[1][index].a);
    texels[index] =
        kind == 4 ? Rgba8(glm::u8vec3(stored.x), 255) : Rgba8(stored, normalZOf(stored.x, stored.y), 255);
  }
  return texels;
}

void decodeDdsBlocks(const uint8_t* bytes, const DdsLayout& layout, size_t blockBytes, Image<Rgba8>& image) {
  for (glm::ivec2 corner(0); corner.y < image.size.y; corner.y += 4) {
    for (corner.x = 0; corner.x < image.size.x; corner.x += 4, bytes += blockBytes) {
      for (int index = 0; const Rgba8 texel : decodeDdsBlock(bytes, layout)) {
        const glm::ivec2 at = corner + glm::ivec2(index % 4, index / 4);
        if (at.x < image.size.x && at.y < image.size.y) image[at] = texel;
        ++index;
      }
    }
  }
}

void decodeDdsTexels(const uint8_t* bytes, const DdsLayout& layout, Image<Rgba8>& image) {
  for (Rgba8& texel : image.pixels) {
    uint32_t bits = 0;
    std::memcpy(&bits, std::exchange(bytes, bytes + layout.texelBytes), layout.texelBytes);
    for (int channel = 0; channel < 4; ++channel) {
      const uint64_t mask = layout.masks[channel];
      texel[channel] = mask == 0 ? 255 : ((bits & mask) * 255 + mask / 2) / mask;
    }
  }
}

}  // namespace

DdsReader::DdsReader(ByteSpan file) : file_(file) {
  if (file.size() <= kDdsHeaderBytes) throw undecodable("DDS", "it is cut off");
}

void DdsReader::decode(Image<Rgba8>& image) const {
  enum Flags : uint32_t { kHasAlpha = 3, kHasFourCc = 4, kIsGrey = 0x20000 };
  const uint32_t flags = wordAt(80);
  const std::string_view fourCc = (flags & kHasFourCc) != 0 ? asText(file_.subspan(84, 4)) : "";
  const size_t start = kDdsHeaderBytes + (fourCc == "DX10" ? kDx10HeaderBytes : 0);
  if (file_.size() < start) throw undecodable("DDS", "it is cut off");
  const glm::uvec3 colorMasks =
      (flags & kIsGrey) != 0 ? glm::uvec3(wordAt(92)) : glm::uvec3(wordAt(92), wordAt(96), wordAt(100));
  const std::optional<DdsLayout> layout =
      fourCc == "DX10" ? layoutOfDxgi(wordAt(kDdsHeaderBytes))
      : fourCc.empty()
          ? DdsLayout{0, wordAt(88) / 8, {colorMasks, (flags & kHasAlpha) != 0 ? wordAt(104) : 0}}
          : layoutOfFourCc(fourCc);
  if (!layout || layout->texelBytes < 1 || layout->texelBytes > 4) {
    throw Error(code::kUnsupportedFormat, "is a DDS image in BC6 or another format that is not read",
                "convert it to PNG, for example with `texconv -ft png`");
  }
  const size_t blockBytes = layout->blockKind == 1 || layout->blockKind == 4 ? 8 : 16;
  const size_t needed = layout->blockKind > 0 ? areaOf((image.size + 3) / 4) * blockBytes
                                              : areaOf(image.size) * layout->texelBytes;
  if (file_.size() - start < needed) throw undecodable("DDS", "it is cut off");
  if (layout->blockKind > 0) {
    decodeDdsBlocks(&file_[start], *layout, blockBytes, image);
  } else {
    decodeDdsTexels(&file_[start], *layout, image);
  }
}

}  // namespace impostor
