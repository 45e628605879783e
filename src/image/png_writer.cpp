#include <libdeflate.h>

#include <memory>

#include "image/containers.h"
#include "image/run_deflate.h"

namespace impostor {
namespace {

// stb_image_write has only one setting for the whole program.
thread_local PngUse currentUse = PngUse::Shipped;

// It frees the result.
unsigned char* deflated(const unsigned char* data, int length, int* written, int /*quality*/) {
  if (currentUse == PngUse::Baked) {
    const Bytes stream = deflateRuns({data, static_cast<size_t>(length)});
    auto* copy = static_cast<unsigned char*>(std::malloc(stream.size()));
    if (copy != nullptr) std::ranges::copy(stream, copy);
    *written = static_cast<int>(stream.size());
    return copy;
  }
  constexpr int kFastest = 1;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(kFastest), libdeflate_free_compressor);
  const size_t room = libdeflate_zlib_compress_bound(nullptr, length);
  auto* stream = static_cast<unsigned char*>(compressor ? std::malloc(room) : nullptr);
  if (stream != nullptr)
    *written = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, length, stream, room));
  return stream;
}

}  // namespace
}  // namespace impostor

#define STBIW_ZLIB_COMPRESS impostor::deflated
#define STBIW_CRC32(data, length) libdeflate_crc32(0, data, length)
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#include <algorithm>

namespace impostor {
namespace {

Bytes encodeChannels(ByteSpan pixels, glm::ivec2 size, int channels, PngUse use) {
  currentUse = use;
  // Dilation leaves long vertical runs, so trying any filter but Up costs more than it saves.
  [[maybe_unused]] static const int upFilter = stbi_write_force_png_filter = 2;
  int length = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> file(
      stbi_write_png_to_mem(pixels.data(), 0, size.x, size.y, channels, &length), std::free);
  if (!file) throw std::bad_alloc();
  return {file.get(), file.get() + length};
}

}  // namespace

Bytes encodePng(const Image<Rgba8>& image, PngUse use) {
  return encodeChannels(asBytes(image.pixels), image.size, 4, use);
}

// stb_image_write knows only 8 bits, but 16-bit grey differs from grey with alpha in its header alone.
Bytes encodePng(const Image<uint16_t>& image, PngUse use) {
  constexpr size_t kHeader = 12;
  constexpr size_t kBitDepth = 24;
  constexpr size_t kChecksum = 29;
  std::vector<uint16_t> bigEndian(image.pixels.size());
  std::ranges::transform(image.pixels, bigEndian.begin(),
                         [](uint16_t value) { return __builtin_bswap16(value); });
  Bytes file = encodeChannels(asBytes(bigEndian), image.size, 2, use);
  file[kBitDepth] = 16;
  file[kBitDepth + 1] = 0;
  const uint32_t checksum = __builtin_bswap32(libdeflate_crc32(0, &file[kHeader], kChecksum - kHeader));
  std::memcpy(&file[kChecksum], &checksum, sizeof checksum);
  return file;
}

}  // namespace impostor
