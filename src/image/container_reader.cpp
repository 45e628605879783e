#include "base/error.h"
#include "image/containers.h"

namespace impostor {
namespace {

ByteSpan partOf(ByteSpan file, uint64_t start, uint64_t length) {
  if (start <= file.size() && length <= file.size() - start) return file.subspan(start, length);
  throw Error(code::kBadImage, "is cut off, or is not the texture that its manifest describes",
              "export it again");
}

}  // namespace

void readLevels(ByteSpan file, int count, GpuTexture& texture) {
  constexpr size_t kKtx2LevelIndex = 80;
  constexpr size_t kDdsFormatCode = 84;
  const std::string_view magic = asText(partOf(file, 0, 4));
  const bool isKtx2 = magic == "\xABKTX";
  const bool isDds = magic == "DDS ";
  if (!isKtx2 && !isDds && magic != "GDST")
    throw Error(code::kBadImage, "is not a KTX2, DDS or STEX texture", "export it again");
  const bool hasDirect3d10Header = isDds && asText(partOf(file, kDdsFormatCode, 4)) == "DX10";
  uint64_t start = !isDds ? 20 : hasDirect3d10Header ? 148 : 128;
  for (size_t level = 0; level < static_cast<size_t>(count); ++level) {
    if (isKtx2) start = loadAt<uint64_t>(partOf(file, kKtx2LevelIndex + 24 * level, 8).data());
    Bytes& bytes = texture.levels.emplace_back(
        toBytes(partOf(file, start, bytesOf(texture.format, texture.sizeAt(level)))));
    start += bytes.size();
    if (!isDds || hasDirect3d10Header || texture.format != GpuFormat::R8G8B8A8) continue;
    for (size_t texel = 0; texel < bytes.size(); texel += 4) std::swap(bytes[texel], bytes[texel + 2]);
  }
}

}  // namespace impostor
