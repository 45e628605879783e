#include "image/png_writer.h"

#include <libdeflate.h>

#include "image/run_deflate.h"

namespace impostor {
namespace {

constexpr size_t kStripBytes = 256 << 10;

void appendBigEndian(Bytes& bytes, size_t value) {
  append<uint32_t>(bytes, {__builtin_bswap32(value)});
}

// `body` is the chunk's type and then its data.
void appendChunk(Bytes& file, ByteSpan body) {
  appendBigEndian(file, body.size() - 4);
  append(file, body);
  appendBigEndian(file, libdeflate_crc32(0, body.data(), body.size()));
}

// The Up filter. Dilation leaves long vertical runs, so trying the others costs more than it saves.
template <class Word>
void filterRow(const uint8_t* __restrict row, const uint8_t* __restrict above, size_t length,
               uint8_t* __restrict target) {
  constexpr uint8_t kUpFilter = 2;
  constexpr size_t kSwap = sizeof(Word) == 2 ? 1 : 0;  // 16-bit samples are big-endian.
  *target++ = kUpFilter;
  for (size_t index = 0; index < length; index += 2) {
    target[index + kSwap] = row[index] - above[index];
    target[index + 1 - kSwap] = row[index + 1] - above[index + 1];
  }
}

struct Strip {
  Bytes chunk;
  uint32_t adler = 1;
  size_t rawBytes = 0;
};

template <class Word>
Strip encodeStrip(ByteSpan pixels, int width, size_t firstRow, size_t rows) {
  const size_t rowBytes = width * sizeof(Word);
  const Bytes zeros(firstRow == 0 ? rowBytes : 0);
  thread_local Bytes filtered;
  filtered.resize(rows * (rowBytes + 1));
  for (size_t row = 0; row < rows; ++row) {
    const uint8_t* source = &pixels[(firstRow + row) * rowBytes];
    filterRow<Word>(source, firstRow + row == 0 ? zeros.data() : source - rowBytes, rowBytes,
                    &filtered[row * (rowBytes + 1)]);
  }
  Bytes body = toBytes(firstRow == 0 ? "IDAT\x78\x01" : "IDAT");
  appendDeflated<Word>(filtered, width, body);
  Strip strip{{}, libdeflate_adler32(1, filtered.data(), filtered.size()), filtered.size()};
  strip.chunk.reserve(body.size() + 8);
  appendChunk(strip.chunk, body);
  return strip;
}

// An empty last block, and the Adler-32 of all the strips.
Bytes endOfStream(const std::vector<Strip>& strips) {
  constexpr uint64_t kModulus = 65521;
  uint64_t low = 1;
  uint64_t high = 0;
  for (const Strip& strip : strips) {
    high = (high + (strip.adler >> 16) + strip.rawBytes * (low + kModulus - 1)) % kModulus;
    low = (low + (strip.adler & 0xFFFF) + kModulus - 1) % kModulus;
  }
  Bytes body = toBytes("IDAT");
  append<uint8_t>(body, {3, 0});
  appendBigEndian(body, high << 16 | low);
  return body;
}

template <class Word>
Bytes encodePixels(ByteSpan pixels, glm::ivec2 size, uint8_t bitDepth, uint8_t colorType, ThreadPool& pool) {
  const size_t rowsPerStrip = kStripBytes / (size.x * sizeof(Word)) + 1;
  std::vector<Strip> strips((size.y + rowsPerStrip - 1) / rowsPerStrip);
  pool.forEach(strips.size(), [&](size_t index) {
    strips[index] = encodeStrip<Word>(pixels, size.x, index * rowsPerStrip,
                                      std::min(rowsPerStrip, size.y - index * rowsPerStrip));
  });

  Bytes header = toBytes("IHDR");
  appendBigEndian(header, size.x);
  appendBigEndian(header, size.y);
  append<uint8_t>(header, {bitDepth, colorType, 0, 0, 0});
  size_t total = 64;
  for (const Strip& strip : strips) total += strip.chunk.size();
  Bytes file = toBytes("\x89PNG\r\n\x1A\n");
  file.reserve(total);
  appendChunk(file, header);
  for (const Strip& strip : strips) append(file, strip.chunk);
  appendChunk(file, endOfStream(strips));
  appendChunk(file, toBytes("IEND"));
  return file;
}

}  // namespace

Bytes encodePng(const Image<Rgba8>& image, ThreadPool& pool) {
  return encodePixels<uint32_t>(asBytes(image.pixels), image.size, 8, 6, pool);
}

Bytes encodePng(const Image<uint16_t>& image, ThreadPool& pool) {
  return encodePixels<uint16_t>(asBytes(image.pixels), image.size, 16, 0, pool);
}

}  // namespace impostor
