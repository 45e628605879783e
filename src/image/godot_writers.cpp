#include "image/containers.h"

namespace impostor {
namespace {

Bytes encodeCtex(const GpuTexture& texture) {
  constexpr EnumArray<GpuFormat, uint32_t, 7> kGodotFormats{{2, 12, 5, 17, 19, 20, 35}};
  constexpr uint32_t kVersion = 1;
  constexpr uint32_t kHoldsMips = 1 << 23;
  constexpr uint32_t kRawImage = 0;
  const auto mips = static_cast<uint32_t>(texture.levels.size() - 1);
  const glm::uvec2 size(texture.size);
  Bytes file = toBytes("GST2");
  append<uint32_t>(file, {kVersion, size.x, size.y, mips > 0 ? kHoldsMips : 0, 0, 0, 0, 0});
  append<uint32_t>(file, {kRawImage, size.x | size.y << 16, mips, kGodotFormats[texture.format]});
  for (const Bytes& level : texture.levels) append(file, level);
  return file;
}

void appendGodotString(Bytes& file, std::string_view text) {
  append<uint32_t>(file, {static_cast<uint32_t>(text.size() + 1)});
  append(file, asBytes(text));
  file.push_back(0);
}

}  // namespace

Bytes encodeStex(const GpuTexture& texture) {
  constexpr EnumArray<GpuFormat, uint32_t, 7> kGodotFormats{{2, 12, 5, 17, 19, 20, 0}};
  constexpr uint32_t kSampleMips = 1;
  constexpr uint32_t kFilter = 4;
  constexpr uint32_t kHoldsMips = 1 << 23;
  const bool hasMips = texture.levels.size() > 1;
  const glm::uvec2 size(texture.size);
  Bytes file = toBytes("GDST");
  append<uint32_t>(file, {size.x, size.y, kFilter | (hasMips ? kSampleMips : 0),
                          kGodotFormats[texture.format] | (hasMips ? kHoldsMips : 0)});
  for (const Bytes& level : texture.levels) append(file, level);
  return file;
}

Bytes encodeCtexResource(const GpuTexture& texture, std::string_view script) {
  enum Tag : uint32_t { kString = 5, kObject = 24, kByteArray = 31, kInternalResource = 2 };
  enum Property : uint32_t { kSource, kScript, kCtex };
  constexpr uint32_t kMajorVersion = 4;
  constexpr uint32_t kFormatVersion = 5;
  constexpr uint32_t kNamedIds = 1;
  constexpr size_t kSpareWords = 13;  // A UID, and what is reserved.
  Bytes file = toBytes("RSRC");
  append<uint32_t>(file, {0, 0, kMajorVersion, 0, kFormatVersion});  // Little-endian, and single precision.
  appendGodotString(file, "ImageTexture");
  append<uint32_t>(file, {0, 0, kNamedIds});
  file.resize(file.size() + 4 * kSpareWords);
  append<uint32_t>(file, {3});
  for (const char* name : {"script/source", "script", "ctex"}) appendGodotString(file, name);
  append<uint32_t>(file, {0, 2});  // No external resources, and two of its own.
  std::vector<size_t> offsetsAt;
  for (const char* path : {"local://loader", "local://texture"}) {
    appendGodotString(file, path);
    offsetsAt.push_back(file.size());
    append<uint64_t>(file, {0});
  }
  const auto startResource = [&](size_t index, std::string_view type) {
    const uint64_t offset = file.size();
    std::memcpy(&file[offsetsAt[index]], &offset, sizeof offset);
    appendGodotString(file, type);
  };
  startResource(0, "GDScript");
  append<uint32_t>(file, {1, kSource, kString});
  appendGodotString(file, script);
  startResource(1, "ImageTexture");
  Bytes ctex = encodeCtex(texture);
  append<uint32_t>(file, {2, kScript, kObject, kInternalResource, 0, kCtex, kByteArray,
                          static_cast<uint32_t>(ctex.size())});
  padToMultiple(ctex, 4);
  append(file, ctex);
  append(file, asBytes(std::string_view("RSRC")));
  return file;
}

}  // namespace impostor
