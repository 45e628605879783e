#include <zstd.h>

#include <memory>

#include "image/containers.h"

namespace impostor {
namespace {

using namespace std::string_view_literals;

// Numbers from the Vulkan and Khronos Data Format specifications.
struct KhronosFormat {
  uint32_t vulkan;
  uint32_t vulkanSrgb;
  uint32_t colorModel;
  std::vector<uint32_t> channels;  // They share a block's bits equally.
};

constexpr uint32_t kAlphaChannel = 15;
constexpr uint32_t kLinearQualifier = 0x10;
constexpr uint32_t kSignedFloatQualifier = 0xC0;

KhronosFormat khronosFormatOf(GpuFormat format) {
  const EnumArray<GpuFormat, KhronosFormat, 7> formats{{{
      {9, 15, 1, {0}},
      {76, 76, 1, {kSignedFloatQualifier}},
      {37, 43, 1, {0, 1, 2, kAlphaChannel}},
      {131, 132, 128, {0}},
      {137, 138, 130, {kAlphaChannel, 0}},
      {139, 139, 131, {0}},
      {157, 158, 162, {0}},
  }}};
  return formats[format];
}

// The data format descriptor: one basic block, with BT.709 primaries and straight alpha.
Bytes describeFormat(const GpuTexture& texture) {
  const KhronosFormat format = khronosFormatOf(texture.format);
  const auto count = static_cast<uint32_t>(format.channels.size());
  const uint32_t blockBytes = bytesPerBlock(texture.format);
  const uint32_t descriptorBytes = 24 + 16 * count;
  const uint32_t transfer = texture.srgb ? 2 : 1;
  Bytes bytes;
  append<uint32_t>(
      bytes, {descriptorBytes + 4, 0, 2 | descriptorBytes << 16, format.colorModel | 1 << 8 | transfer << 16,
              isCompressed(texture.format) ? 0x0303U : 0, blockBytes, 0});
  const uint32_t bits = 8 * blockBytes / count;
  for (uint32_t index = 0; index < count; ++index) {
    uint32_t channel = format.channels[index];
    if (channel == kAlphaChannel && texture.srgb) channel |= kLinearQualifier;
    append<uint32_t>(bytes, {index * bits | (bits - 1) << 16 | channel << 24, 0});
    if (texture.format == GpuFormat::R16Float) {
      append<float>(bytes, {-1, 1});
    } else {
      append<uint32_t>(bytes, {0, isCompressed(texture.format) ? UINT32_MAX : 255});
    }
  }
  return bytes;
}

Bytes keysAndValues() {
  constexpr std::string_view kWriter = "KTXwriter\0impostor " IMPOSTOR_VERSION "\0"sv;
  Bytes bytes;
  append<uint32_t>(bytes, {kWriter.size()});
  append(bytes, asBytes(kWriter));
  padToMultiple(bytes, 4);
  return bytes;
}

Bytes asZstdFrame(ByteSpan level) {
  constexpr int kEffort = 10;        // Six times the time would save only a fiftieth more.
  constexpr int kShortestMatch = 4;  // The colours of a block, or their indices.
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kEffort);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, kShortestMatch);
  Bytes frame(ZSTD_compressBound(level.size()));
  const size_t length = ZSTD_compress2(context.get(), frame.data(), frame.size(), level.data(), level.size());
  if (ZSTD_isError(length) != 0) throw std::bad_alloc();  // With that much room, nothing else can fail.
  frame.resize(length);
  return frame;
}

}  // namespace

Bytes encodeKtx2(const GpuTexture& texture, Supercompression supercompression) {
  constexpr uint32_t kHeaderBytes = 80;
  constexpr uint32_t kIndexEntryBytes = 24;
  const bool isZstd = supercompression == Supercompression::Zstd;
  const KhronosFormat format = khronosFormatOf(texture.format);
  const Bytes descriptor = describeFormat(texture);
  const Bytes keys = keysAndValues();
  const auto levels = static_cast<uint32_t>(texture.levels.size());
  const glm::uvec2 size(texture.size);
  const glm::uvec2 lengths(descriptor.size(), keys.size());
  const uint32_t descriptorOffset = kHeaderBytes + kIndexEntryBytes * levels;

  Bytes file = toBytes("\xABKTX 20\xBB\r\n\x1A\n");
  append<uint32_t>(file, {texture.srgb ? format.vulkanSrgb : format.vulkan,
                          texture.format == GpuFormat::R16Float ? 2U : 1U, size.x, size.y, 0, 0, 1, levels,
                          isZstd ? kKtx2SchemeOfZstd : 0});
  append<uint32_t>(file, {descriptorOffset, lengths[0], descriptorOffset + lengths[0], lengths[1]});
  file.resize(descriptorOffset);
  append(file, descriptor);
  append(file, keys);
  for (size_t level = levels; level-- > 0;) {  // The data runs from the smallest level to the largest.
    const Bytes& plain = texture.levels[level];
    if (!isZstd) padToMultiple(file, std::max(bytesPerBlock(texture.format), 4));
    const size_t start = file.size();
    isZstd ? append(file, asZstdFrame(plain)) : append(file, plain);
    const std::array<uint64_t, 3> entry{start, file.size() - start, plain.size()};
    std::memcpy(&file[kHeaderBytes + kIndexEntryBytes * level], entry.data(), kIndexEntryBytes);
  }
  return file;
}

}  // namespace impostor
