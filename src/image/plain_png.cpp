#include "image/plain_png.h"

#include <libdeflate.h>

#include <memory>

namespace impostor {
namespace {

constexpr size_t kHeaderEnd = 33;

// The zlib stream, or nothing if a chunk is damaged, missing or not understood.
Bytes gatherImageData(ByteSpan file) {
  Bytes stream;
  stream.reserve(file.size());
  for (ByteSpan rest = file.subspan(kHeaderEnd); rest.size() >= 12;) {
    const size_t length = __builtin_bswap32(loadAt<uint32_t>(rest.data()));
    if (length > rest.size() - 12) break;
    const ByteSpan body = rest.subspan(4, length + 4);
    if (libdeflate_crc32(0, body.data(), body.size()) !=
        __builtin_bswap32(loadAt<uint32_t>(&rest[length + 8])))
      break;
    const std::string_view type = asText(body.first(4));
    if (type == "IEND") return stream;
    if (type == "tRNS" || (type != "IDAT" && type[0] < 'a')) break;
    if (type == "IDAT") append(stream, body.subspan(4));
    rest = rest.subspan(length + 12);
  }
  return {};
}

using Bytes16 = uint8_t __attribute__((vector_size(16)));
using Shorts8 = int16_t __attribute__((vector_size(16)));
using Words4 = uint32_t __attribute__((vector_size(16)));

// A pixel's channels, in the first four lanes.
Shorts8 widened(const void* pixel) {
  const auto bytes = reinterpret_cast<Bytes16>(Words4{loadAt<uint32_t>(static_cast<const uint8_t*>(pixel))});
  return reinterpret_cast<Shorts8>(
      __builtin_shufflevector(bytes, Bytes16{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

Shorts8 magnitude(Shorts8 value) {
  return value > -value ? value : -value;
}

Shorts8 paethPrediction(Shorts8 left, Shorts8 above, Shorts8 corner) {
  const Shorts8 fromLeft = magnitude(above - corner);
  const Shorts8 fromAbove = magnitude(left - corner);
  const Shorts8 fromCorner = magnitude(above - corner + left - corner);
  const Shorts8 nearerOther = fromCorner < fromAbove ? fromCorner : fromAbove;
  return fromLeft > nearerOther ? (fromAbove > fromCorner ? corner : above) : left;
}

// With three channels, the fourth lane holds rubbish, which the caller overwrites.
template <class Predict>
void unfilterRow(const uint8_t* filtered, int channels, const Rgba8* above, std::span<Rgba8> row,
                 Predict predict) {
  using Bytes8 = uint8_t __attribute__((vector_size(8)));
  const uint32_t opaque = channels == 3 ? 0xFF000000 : 0;
  Shorts8 left{};
  Shorts8 corner{};
  for (Rgba8& pixel : row) {
    const Shorts8 upper = widened(above++);
    left = (widened(filtered) + predict(left, upper, corner)) & 255;
    const Bytes8 narrow = __builtin_convertvector(left, Bytes8);
    const uint32_t value = loadAt<uint32_t>(reinterpret_cast<const uint8_t*>(&narrow)) | opaque;
    std::memcpy(&pixel.r, &value, sizeof value);
    corner = upper;
    filtered += channels;
  }
}

bool unfilterRows(const uint8_t* filtered, int channels, Image<Rgba8>& image) {
  const std::vector<Rgba8> zeros(image.size.x);
  for (int y = 0; y < image.size.y; ++y, filtered += 1 + channels * image.size.x) {
    const auto apply = [&](auto predict) {
      unfilterRow(filtered + 1, channels, y > 0 ? image.row(y - 1) : zeros.data(),
                  std::span(image.row(y), image.size.x), predict);
    };
    switch (*filtered) {
      case 0:
        apply([](Shorts8, Shorts8, Shorts8) { return Shorts8{}; });
        break;
      case 1:
        apply([](Shorts8 left, Shorts8, Shorts8) { return left; });
        break;
      case 2:
        apply([](Shorts8, Shorts8 above, Shorts8) { return above; });
        break;
      case 3:
        apply([](Shorts8 left, Shorts8 above, Shorts8) { return (left + above) >> 1; });
        break;
      case 4:
        apply(
            [](Shorts8 left, Shorts8 above, Shorts8 corner) { return paethPrediction(left, above, corner); });
        break;
      default:
        return false;
    }
  }
  return true;
}

}  // namespace

bool decodePlainPng(ByteSpan file, Image<Rgba8>& image) {
  constexpr size_t kBitDepth = 24;
  constexpr size_t kColorType = 25;
  constexpr size_t kInterlace = 28;
  if (file.size() < kHeaderEnd || file[kBitDepth] != 8 || (file[kColorType] | 4) != 6 ||
      file[kInterlace] != 0)
    return false;
  const int channels = file[kColorType] == 6 ? 4 : 3;
  const Bytes stream = gatherImageData(file);
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (stream.empty() || !decompressor) return false;
  const size_t rawBytes = areaOf({1 + channels * image.size.x, image.size.y});
  AlignedVector<uint8_t> filtered(rawBytes + 1);  // Each pixel is read as four bytes.
  return libdeflate_zlib_decompress(decompressor.get(), stream.data(), stream.size(), filtered.data(),
                                    rawBytes, nullptr) == LIBDEFLATE_SUCCESS &&
         unfilterRows(filtered.data(), channels, image);
}

}  // namespace impostor
