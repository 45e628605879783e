// Textures in the formats that GPUs sample. Blocks are 4x4 texels, row by row from the top.
#pragma once

#include "base/bytes.h"
#include "base/names.h"
#include "base/thread_pool.h"
#include "image/image.h"

namespace impostor {

enum class GpuFormat { R8, R16Float, R8G8B8A8, Bc1, Bc3, Bc4, Astc };
inline constexpr Names<GpuFormat, 7> kGpuFormatNames{{"r8", "r16f", "rgba8", "bc1", "bc3", "bc4", "astc4x4"}};

inline bool isCompressed(GpuFormat format) {
  return format >= GpuFormat::Bc1;
}

// Of a block, or of a texel if the format is not compressed.
inline int bytesPerBlock(GpuFormat format) {
  constexpr EnumArray<GpuFormat, int, 7> kBytes{{1, 2, 4, 8, 16, 8, 16}};
  return kBytes[format];
}

struct GpuTexture {
  GpuFormat format;
  bool srgb;
  glm::ivec2 size;
  std::vector<Bytes> levels;  // The largest first.
};

// To R8G8B8A8, Bc1 (which drops alpha), Bc3 or Astc.
Bytes encodeLevel(const Image<Rgba8>& image, GpuFormat format, bool srgb, ThreadPool& pool);

// To R8, R16Float, Bc4, or R8G8B8A8 with the value in every channel.
Bytes encodeLevel(const Image<uint16_t>& image, GpuFormat format, ThreadPool& pool);

}  // namespace impostor
