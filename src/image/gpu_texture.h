// Textures in the formats that GPUs sample. Blocks are 4x4 texels, row by row from the top.
#pragma once

#include "base/bytes.h"
#include "base/names.h"
#include "base/thread_pool.h"
#include "image/image.h"

namespace impostor {

enum class GpuFormat { R8, R16Float, R8G8B8A8, Bc1, Bc3, Bc4, Astc, R16, Rgba32Float };
inline constexpr Names<GpuFormat, 9> kGpuFormatNames{
    {"r8", "r16f", "rgba8", "bc1", "bc3", "bc4", "astc4x4", "r16", "rgba32f"}};

inline bool isCompressed(GpuFormat format) {
  return format >= GpuFormat::Bc1 && format <= GpuFormat::Astc;
}

// Of a block, or of a texel if the format is not compressed.
inline int bytesPerBlock(GpuFormat format) {
  constexpr EnumArray<GpuFormat, int, 9> kBytes{{1, 2, 4, 8, 16, 8, 16, 2, 16}};
  return kBytes[format];
}

inline size_t bytesOf(GpuFormat format, glm::ivec2 size) {
  return areaOf(isCompressed(format) ? (size + 3) / 4 : size) * bytesPerBlock(format);
}

struct GpuTexture {
  GpuFormat format = GpuFormat::R8G8B8A8;
  bool srgb = false;
  glm::ivec2 size{0};
  std::vector<Bytes> levels;  // The largest first.

  [[nodiscard]] size_t bytes() const {
    size_t sum = 0;
    for (const Bytes& level : levels) sum += level.size();
    return sum;
  }
  [[nodiscard]] glm::ivec2 sizeAt(size_t level) const { return glm::max(size >> static_cast<int>(level), 1); }
};

// Copies `levels` levels of an area, which must be whole blocks in each, to another corner of another
// texture.
void copyArea(const GpuTexture& from, Rect area, size_t levels, GpuTexture& to, glm::ivec2 corner);

// All zeros.
GpuTexture blankTexture(GpuFormat format, bool srgb, glm::ivec2 size, size_t levels);

GpuTexture areaOfTexture(const GpuTexture& texture, Rect area, size_t levels);

// To R8G8B8A8, Bc1 (which drops alpha), Bc3 or Astc.
Bytes encodeLevel(const Image<Rgba8>& image, GpuFormat format, bool srgb, ThreadPool& pool);

// To R8, R16, R16Float, Bc4, or Astc or R8G8B8A8 with the value in every colour.
Bytes encodeLevel(const Image<uint16_t>& image, GpuFormat format, ThreadPool& pool);

// One level, as a GPU reads it.
void decodeLevel(const GpuTexture& texture, size_t level, Image<Rgba8>& image, ThreadPool& pool);
void decodeLevel(const GpuTexture& texture, size_t level, Image<uint16_t>& image, ThreadPool& pool);

}  // namespace impostor
