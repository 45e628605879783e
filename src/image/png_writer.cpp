#include "image/png_writer.h"

#include <libdeflate.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

// stb frees the result.
unsigned char* compressWithLibdeflate(unsigned char* data, int size, int* compressedSize, int /*quality*/) {
  constexpr int kLevel = 1;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const size_t capacity = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* compressed = static_cast<unsigned char*>(std::malloc(capacity));
  if (compressed == nullptr) return nullptr;
  *compressedSize =
      static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, compressed, capacity));
  return compressed;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS compressWithLibdeflate
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, size)
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

namespace impostor {
namespace {

Bytes encode(const void* pixels, glm::ivec2 size, int channels) {
  // Dilation leaves long vertical runs, so trying the other filters on each row costs more than it saves.
  constexpr int kUpFilter = 2;
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = kUpFilter;
  int length = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> file(
      stbi_write_png_to_mem(static_cast<const uint8_t*>(pixels), 0, size.x, size.y, channels, &length),
      std::free);
  if (!file) throw std::bad_alloc();
  return {file.get(), file.get() + length};
}

// stb has no 16-bit mode, but 8-bit grey with alpha has the very same rows under another header.
void relabelAsGrey16(Bytes& file) {
  constexpr size_t kChunkType = 12;
  constexpr size_t kBitDepth = 24;
  constexpr size_t kColorType = 25;
  constexpr size_t kChecksum = 29;
  file[kBitDepth] = 16;
  file[kColorType] = 0;
  const uint32_t checksum = __builtin_bswap32(libdeflate_crc32(0, &file[kChunkType], kChecksum - kChunkType));
  std::memcpy(&file[kChecksum], &checksum, sizeof checksum);
}

}  // namespace

Bytes encodePng(const Image<Rgba8>& image) {
  return encode(image.pixels.data(), image.size, 4);
}

Bytes encodePng(const Image<uint16_t>& image) {
  std::vector<uint16_t> bigEndian(image.pixels.size());
  std::ranges::transform(image.pixels, bigEndian.begin(),
                         [](uint16_t grey) { return __builtin_bswap16(grey); });
  Bytes file = encode(bigEndian.data(), image.size, 2);
  relabelAsGrey16(file);
  return file;
}

}  // namespace impostor
