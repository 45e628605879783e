#include "image/gpu_texture.h"

#include <astcenc.h>
#include <squish.h>
#include <stb_dxt.h>

#include <cassert>
#include <glm/gtc/packing.hpp>
#include <memory>
#include <stdexcept>
#include <utility>

namespace impostor {
namespace {

uint8_t highByte(uint16_t value) {
  return static_cast<uint8_t>((value + 128) / 257);
}

// Calls encode(target, texels) for each block. Blocks past the edge repeat its texels.
template <class Pixel, class Encode>
Bytes encodeBlocks(const Image<Pixel>& image, GpuFormat format, ThreadPool& pool, Encode encode) {
  const glm::ivec2 blocks = (image.size + 3) / 4;
  const size_t blockBytes = bytesPerBlock(format);
  Bytes bytes(areaOf(blocks) * blockBytes);
  pool.forEach(blocks.y, [&](size_t row) {
    std::array<Pixel, 16> texels{};
    std::array<Pixel, 16> before{};
    for (int column = 0; column < blocks.x; ++column) {
      for (int y = 0; y < 4; ++y) {
        const Pixel* from = image.row(std::min(4 * static_cast<int>(row) + y, image.size.y - 1));
        for (int x = 0; x < 4; ++x) texels[4 * y + x] = from[std::min(4 * column + x, image.size.x - 1)];
      }
      uint8_t* target = &bytes[(row * blocks.x + column) * blockBytes];
      // Dilation leaves long runs of one block.
      if (column > 0 && texels == before) {
        std::copy_n(target - blockBytes, blockBytes, target);
      } else {
        before = texels;
        encode(target, texels);
      }
    }
  });
  return bytes;
}

void checkAstc(astcenc_error status) {
  if (status == ASTCENC_ERR_OUT_OF_MEM) throw std::bad_alloc();
  if (status != ASTCENC_SUCCESS) throw std::runtime_error(astcenc_get_error_string(status));
}

using AstcContext = std::unique_ptr<astcenc_context, void (*)(astcenc_context*)>;
constexpr astcenc_swizzle kAsStored{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

// Runs work(context, image, thread) on every thread.
template <class Work>
void withAstc(const Image<Rgba8>& image, bool srgb, unsigned flags, ThreadPool& pool, Work work) {
  astcenc_config config{};
  checkAstc(astcenc_config_init(srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, 4, 4, 1, ASTCENC_PRE_FASTEST,
                                flags, &config));
  astcenc_context* opened = nullptr;
  checkAstc(astcenc_context_alloc(&config, pool.threads(), &opened));
  const AstcContext context(opened, astcenc_context_free);
  void* slice = const_cast<Rgba8*>(image.pixels.data());
  astcenc_image texels{static_cast<unsigned>(image.size.x), static_cast<unsigned>(image.size.y), 1,
                       ASTCENC_TYPE_U8, &slice};
  pool.forEach(pool.threads(), [&](size_t thread) { checkAstc(work(context.get(), &texels, thread)); });
}

Bytes encodeAstc(const Image<Rgba8>& image, bool srgb, ThreadPool& pool) {
  Bytes bytes(bytesOf(GpuFormat::Astc, image.size));
  withAstc(image, srgb, 0, pool, [&](astcenc_context* context, astcenc_image* texels, size_t thread) {
    return astcenc_compress_image(context, texels, &kAsStored, bytes.data(), bytes.size(), thread);
  });
  return bytes;
}

// A BC4 block is the alpha half of a BC3 one, so its value lands in alpha.
template <class Pixel>
void decodeBcBlocks(ByteSpan bytes, GpuFormat format, Image<Pixel>& image, ThreadPool& pool) {
  const size_t blockBytes = bytesPerBlock(format);
  const glm::ivec2 blocks = (image.size + 3) / 4;
  pool.forEach(blocks.y, [&](size_t row) {
    std::array<uint8_t, 16> block{};
    std::array<Rgba8, 16> texels{};
    for (int column = 0; column < blocks.x; ++column) {
      const ByteSpan stored = bytes.subspan((row * blocks.x + column) * blockBytes, blockBytes);
      if (column == 0 || !std::ranges::equal(stored, std::span(block).first(blockBytes))) {
        std::ranges::copy(stored, block.begin());
        squish::Decompress(&texels[0].r, block.data(),
                           format == GpuFormat::Bc1 ? squish::kDxt1 : squish::kDxt5);
      }
      const glm::ivec2 corner = 4 * glm::ivec2(column, row);
      const glm::ivec2 inside = glm::min(image.size - corner, 4);
      for (int y = 0; y < inside.y; ++y) {
        Pixel* to = &image[corner + glm::ivec2(0, y)];
        for (int x = 0; x < inside.x; ++x) {
          if constexpr (std::is_same_v<Pixel, Rgba8>) {
            to[x] = texels[4 * y + x];
          } else {
            to[x] = 257 * texels[4 * y + x].a;
          }
        }
      }
    }
  });
}

}  // namespace

void copyArea(const GpuTexture& from, Rect area, size_t levels, GpuTexture& to, glm::ivec2 corner) {
  const size_t blockBytes = bytesPerBlock(from.format);
  for (size_t level = 0; level < levels; ++level) {
    const int shift = static_cast<int>(level) + (isCompressed(from.format) ? 2 : 0);
    const auto rowIn = [&](const GpuTexture& texture, glm::ivec2 origin, int row) {
      return bytesOf(texture.format, {texture.sizeAt(level).x, 1}) * ((origin.y >> shift) + row) +
             blockBytes * (origin.x >> shift);
    };
    const glm::ivec2 blocks = (area.size + ((1 << shift) - 1)) >> shift;
    for (int row = 0; row < blocks.y; ++row) {
      std::copy_n(&from.levels[level][rowIn(from, area.origin, row)], blockBytes * blocks.x,
                  &to.levels[level][rowIn(to, corner, row)]);
    }
  }
}

GpuTexture blankTexture(GpuFormat format, bool srgb, glm::ivec2 size, size_t levels) {
  GpuTexture texture{format, srgb, size, {}};
  for (size_t level = 0; level < levels; ++level) {
    Bytes& bytes = texture.levels.emplace_back(bytesOf(format, texture.sizeAt(level)));
    // ASTC's zeros are an error. This is its block of one colour.
    for (size_t at = 0; format == GpuFormat::Astc && at < bytes.size(); at += 16)
      std::ranges::copy(asBytes(std::array{uint64_t{0xFFFFFFFFFFFFFDFC}}), &bytes[at]);
  }
  return texture;
}

GpuTexture areaOfTexture(const GpuTexture& texture, Rect area, size_t levels) {
  GpuTexture part = blankTexture(texture.format, texture.srgb, area.size, levels);
  copyArea(texture, area, levels, part, glm::ivec2(0));
  return part;
}

Bytes encodeLevel(const Image<Rgba8>& image, GpuFormat format, bool srgb, ThreadPool& pool) {
  if (format == GpuFormat::R8G8B8A8) return toBytes(asBytes(image.pixels));
  if (format == GpuFormat::Astc) return encodeAstc(image, srgb, pool);
  return encodeBlocks(image, format, pool, [format](uint8_t* target, std::array<Rgba8, 16>& texels) {
    // stb_dxt has an exact path for one colour, but takes it only if alpha is even too.
    std::array<uint8_t, 16> alphas{};
    for (size_t index = 0; index < texels.size(); ++index)
      alphas[index] = std::exchange(texels[index].a, 255);
    if (format == GpuFormat::Bc3) stb_compress_bc4_block(std::exchange(target, target + 8), alphas.data());
    stb_compress_dxt_block(target, &texels[0].r, 0, STB_DXT_HIGHQUAL);
  });
}

Bytes encodeLevel(const Image<uint16_t>& image, GpuFormat format, ThreadPool& pool) {
  if (format == GpuFormat::R16) return toBytes(asBytes(image.pixels));
  if (format == GpuFormat::R16Float) {
    std::vector<uint16_t> halves(image.pixels.size());
    std::ranges::transform(image.pixels, halves.begin(), [](uint16_t value) {
      return glm::packHalf1x16(static_cast<float>(value) / 65535);
    });
    return toBytes(asBytes(halves));
  }
  if (format == GpuFormat::Bc4) {
    return encodeBlocks(image, format, pool, [](uint8_t* target, const std::array<uint16_t, 16>& texels) {
      std::array<uint8_t, 16> bytes{};
      std::ranges::transform(texels, bytes.begin(), highByte);
      stb_compress_bc4_block(target, bytes.data());
    });
  }
  Image<uint8_t> narrow(image.size);
  std::ranges::transform(image.pixels, narrow.pixels.begin(), highByte);
  if (format == GpuFormat::R8) return toBytes(narrow.pixels);
  if (format == GpuFormat::R8G8B8A8)
    return toBytes(asBytes(std::vector<Rgba8>(narrow.pixels.begin(), narrow.pixels.end())));
  Image<Rgba8> grey(image.size);
  std::ranges::transform(narrow.pixels, grey.pixels.begin(),
                         [](uint8_t value) { return Rgba8(value, value, value, 255); });
  return encodeAstc(grey, false, pool);
}

void decodeLevel(const GpuTexture& texture, size_t level, Image<Rgba8>& image, ThreadPool& pool) {
  const Bytes& bytes = texture.levels[level];
  image = Image<Rgba8>(texture.sizeAt(level));
  assert(bytes.size() == bytesOf(texture.format, image.size));
  if (texture.format == GpuFormat::Astc) {
    withAstc(image, texture.srgb, ASTCENC_FLG_DECOMPRESS_ONLY, pool,
             [&](astcenc_context* context, astcenc_image* texels, size_t thread) {
               return astcenc_decompress_image(context, bytes.data(), bytes.size(), texels, &kAsStored,
                                               thread);
             });
  } else if (isCompressed(texture.format)) {
    decodeBcBlocks(bytes, texture.format, image, pool);
  } else {
    std::ranges::copy(bytes, &image.pixels[0].r);
  }
}

void decodeLevel(const GpuTexture& texture, size_t level, Image<uint16_t>& image, ThreadPool& pool) {
  const GpuFormat format = texture.format;
  const Bytes& bytes = texture.levels[level];
  image = Image<uint16_t>(texture.sizeAt(level));
  if (format == GpuFormat::Bc4) return decodeBcBlocks(bytes, format, image, pool);
  Image<Rgba8> blocks;
  if (isCompressed(format)) decodeLevel(texture, level, blocks, pool);
  const size_t stride = bytesPerBlock(format);
  pool.forEachItem(image.pixels.size(), [&](size_t index) {
    uint16_t& texel = image.pixels[index];
    texel = format == GpuFormat::Astc ? 257 * blocks.pixels[index].r
            : stride == 2             ? loadAt<uint16_t>(&bytes[2 * index])
                                      : 257 * bytes[stride * index];
    if (format == GpuFormat::R16Float)
      texel = static_cast<uint16_t>(
          glm::unpackHalf1x16(std::min<uint16_t>(texel, glm::packHalf1x16(1))) * 65535 + 0.5F);
  });
}

}  // namespace impostor
