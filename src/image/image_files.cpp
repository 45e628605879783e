#include "image/image_files.h"

#include <libdeflate.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>

namespace impostor {
namespace {

enum class PngFilter : uint8_t { None, Left, Up, Average, Paeth };

int predictionOf(PngFilter filter, int left, int up, int corner) {
  if (filter == PngFilter::None) return 0;
  if (filter == PngFilter::Left) return left;
  if (filter == PngFilter::Up) return up;
  if (filter == PngFilter::Average) return (left + up) / 2;
  const glm::ivec3 errors = glm::abs(left + up - corner - glm::ivec3(left, up, corner));
  if (errors.x <= errors.y && errors.x <= errors.z) return left;
  return errors.y <= errors.z ? up : corner;
}

// With the filter whose differences are smallest, as the PNG specification advises.
void appendFilteredRow(const Image<Rgba8>& image, int y, int channels, Bytes& rows) {
  const auto texelAt = [&](int column, int row) {
    return column < 0 || row < 0 ? Rgba8(0) : image[{column, row}];
  };
  Bytes best;
  Bytes row(1 + static_cast<size_t>(channels) * image.size.x);
  int least = INT32_MAX;
  for (const PngFilter filter :
       {PngFilter::None, PngFilter::Left, PngFilter::Up, PngFilter::Average, PngFilter::Paeth}) {
    row[0] = static_cast<uint8_t>(filter);
    int sum = 0;
    for (int x = 0; x < image.size.x; ++x) {
      const std::array near{texelAt(x, y), texelAt(x - 1, y), texelAt(x, y - 1), texelAt(x - 1, y - 1)};
      for (int channel = 0; channel < channels; ++channel) {
        const auto difference = static_cast<uint8_t>(
            near[0][channel] - predictionOf(filter, near[1][channel], near[2][channel], near[3][channel]));
        row[1 + channels * x + channel] = difference;
        sum += std::min<int>(difference, 256 - difference);
      }
    }
    if (sum >= least) continue;
    least = sum;
    best = row;
  }
  append(rows, best);
}

Bytes asZlibStream(ByteSpan bytes) {
  constexpr int kEffort = 7;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(kEffort), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes stream(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
  stream.resize(
      libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), stream.data(), stream.size()));
  return stream;
}

void appendPngChunk(Bytes& file, std::string_view name, ByteSpan content) {
  append<uint32_t>(file, {__builtin_bswap32(content.size())});
  const size_t start = file.size();
  append(file, asBytes(name));
  append(file, content);
  append<uint32_t>(file, {__builtin_bswap32(libdeflate_crc32(0, &file[start], file.size() - start))});
}

}  // namespace

std::optional<ImageType> portableTypeOf(ByteSpan file) {
  constexpr size_t kPngBitDepth = 24;
  const std::string_view text = asText(file);
  if (text.starts_with("\x89PNG") && file.size() > kPngBitDepth && file[kPngBitDepth] <= 8)
    return ImageType::Png;
  if (text.starts_with("\xFF\xD8")) return ImageType::Jpeg;
  if (text.starts_with("RIFF")) return ImageType::Webp;
  return std::nullopt;
}

bool isLossyFile(ByteSpan file) {
  constexpr int kLossyWebp = 1;
  WebPBitstreamFeatures features{};
  const std::optional<ImageType> type = portableTypeOf(file);
  return type == ImageType::Jpeg ||
         (type == ImageType::Webp && WebPGetFeatures(file.data(), file.size(), &features) == VP8_STATUS_OK &&
          features.format == kLossyWebp);
}

Bytes encodeSmallPng(const Image<Rgba8>& image) {
  constexpr uint8_t kRgb = 2;
  constexpr uint8_t kRgba = 6;
  const bool hasAlpha = !isOpaque(image);
  Bytes rows;
  for (int y = 0; y < image.size.y; ++y) appendFilteredRow(image, y, hasAlpha ? 4 : 3, rows);
  Bytes header;
  append<uint32_t>(header, {__builtin_bswap32(image.size.x), __builtin_bswap32(image.size.y)});
  append<uint8_t>(header, {8, hasAlpha ? kRgba : kRgb, 0, 0, 0});
  Bytes file = toBytes("\x89PNG\r\n\x1A\n");
  appendPngChunk(file, "IHDR", header);
  appendPngChunk(file, "IDAT", asZlibStream(rows));
  appendPngChunk(file, "IEND", {});
  return file;
}

// The accurate transform is the one that gives the same bytes with and without SIMD.
Bytes encodeJpeg(const Image<Rgba8>& image, bool isColor) {
  constexpr int kQuality = 90;
  const int subsampling = isColor ? TJSAMP_420 : TJSAMP_444;
  const std::unique_ptr<void, int (*)(void*)> handle(tjInitCompress(), tjDestroy);
  Bytes file(tjBufSize(image.size.x, image.size.y, subsampling));
  uint8_t* start = file.data();
  unsigned long length = file.size();
  if (!handle ||
      tjCompress2(handle.get(), &image.pixels[0].r, image.size.x, 0, image.size.y, TJPF_RGBA, &start, &length,
                  subsampling, kQuality, TJFLAG_ACCURATEDCT | TJFLAG_NOREALLOC) != 0)
    throw std::bad_alloc();  // With that much room, nothing else can fail.
  return toBytes(ByteSpan(file).first(length));
}

}  // namespace impostor
