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

}  // namespace

void readLevels(ByteSpan file, int count, GpuTexture& texture) {
  constexpr size_t kKtx2LevelIndex = 80;
  constexpr size_t kDdsFormatCode = 84;
  if (asText(file).starts_with("RSRC")) file = file.subspan(std::min(asText(file).find("GST2"), file.size()));
  const std::string_view magic = asText(partOf(file, 0, 4));
  if (asText(file).starts_with("\xABKTX 11")) return readKtxLevels(file, count, texture);
  const bool isKtx2 = magic == "\xABKTX";
  const bool isDds = magic == "DDS ";
  if (!isKtx2 && !isDds && magic != "GDST" && magic != "GST2")
    throw Error(code::kBadImage, "is not a KTX, DDS, STEX or CTEX texture", "export it again");
  const bool hasDirect3d10Header = isDds && asText(partOf(file, kDdsFormatCode, 4)) == "DX10";
  uint64_t start = magic == "GST2" ? 52 : !isDds ? 20 : hasDirect3d10Header ? 148 : 128;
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
