#include <fmt/format.h>
#include <zstd.h>

#include "base/error.h"
#include "image/containers.h"

namespace impostor {
namespace {

ByteSpan partOf(ByteSpan file, uint64_t start, uint64_t length) {
  if (start <= file.size() && length <= file.size() - start) return file.subspan(start, length);
  throw Error(code::kBadImage, "is cut off, or is not the texture that its manifest describes",
              "export it again");
}

void readKtxLevels(ByteSpan file, int count, GpuTexture& texture) {
  constexpr size_t kKeysLength = 60;
  uint64_t start = kKeysLength + 4 + loadAt<uint32_t>(partOf(file, kKeysLength, 4).data());
  for (int level = 0; level < count; ++level) {
    texture.levels.push_back(
        toBytes(partOf(file, start + 4, bytesOf(texture.format, texture.sizeAt(level)))));
    start += 4 + texture.levels.back().size();
  }
}

// The manifest gives the size, so the file cannot ask for more memory than its texture takes.
Bytes fromZstdFrame(ByteSpan frame, size_t size, size_t level) {
  Bytes bytes(size);
  const size_t length = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
  if (length == size) return bytes;
  throw Error(code::kBadImage,
              fmt::format("has zstd data in level {} that does not give its {} bytes: {}", level, size,
                          ZSTD_isError(length) != 0 ? ZSTD_getErrorName(length) : "it is shorter"),
              "export it again");
}

void readKtx2Levels(ByteSpan file, int count, GpuTexture& texture) {
  constexpr size_t kScheme = 44;
  constexpr size_t kLevelIndex = 80;
  const auto scheme = loadAt<uint32_t>(partOf(file, kScheme, 4).data());
  if (scheme != 0 && scheme != kKtx2SchemeOfZstd)
    throw Error(code::kBadImage, fmt::format("has the supercompression scheme {}, which is not zstd", scheme),
                "export it again");
  for (size_t level = 0; level < static_cast<size_t>(count); ++level) {
    const auto [start, length] =
        loadAt<std::array<uint64_t, 2>>(partOf(file, kLevelIndex + 24 * level, 16).data());
    const size_t size = bytesOf(texture.format, texture.sizeAt(level));
    texture.levels.push_back(scheme == 0 ? toBytes(partOf(file, start, size))
                                         : fromZstdFrame(partOf(file, start, length), size, level));
  }
}

}  // namespace

void readLevels(ByteSpan file, int count, GpuTexture& texture) {
  constexpr size_t kDdsFormatCode = 84;
  if (asText(file).starts_with("RSRC")) file = file.subspan(std::min(asText(file).find("GST2"), file.size()));
  const std::string_view magic = asText(partOf(file, 0, 4));
  if (asText(file).starts_with("\xABKTX 11")) return readKtxLevels(file, count, texture);
  if (magic == "\xABKTX") return readKtx2Levels(file, count, texture);
  const bool isDds = magic == "DDS ";
  if (!isDds && magic != "GDST" && magic != "GST2")
    throw Error(code::kBadImage, "is not a KTX, DDS, STEX or CTEX texture", "export it again");
  const bool hasDirect3d10Header = isDds && asText(partOf(file, kDdsFormatCode, 4)) == "DX10";
  uint64_t start = magic == "GST2" ? 52 : !isDds ? 20 : hasDirect3d10Header ? 148 : 128;
  for (size_t level = 0; level < static_cast<size_t>(count); ++level) {
    Bytes& bytes = texture.levels.emplace_back(
        toBytes(partOf(file, start, bytesOf(texture.format, texture.sizeAt(level)))));
    start += bytes.size();
    if (!isDds || hasDirect3d10Header || texture.format != GpuFormat::R8G8B8A8) continue;
    for (size_t texel = 0; texel < bytes.size(); texel += 4) std::swap(bytes[texel], bytes[texel + 2]);
  }
}

}  // namespace impostor
