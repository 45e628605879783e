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

enum ResourceTag : uint32_t { kStringTag = 5, kObjectTag = 24, kByteArrayTag = 31, kInternalResourceTag = 2 };

// Godot 4's binary form. The last of its resources is the file's own.
class ResourceWriter {
 public:
  ResourceWriter(std::string_view type, std::initializer_list<const char*> properties,
                 std::initializer_list<const char*> resources) {
    constexpr uint32_t kMajorVersion = 4;
    constexpr uint32_t kFormatVersion = 5;
    constexpr uint32_t kNamedIds = 1;
    constexpr size_t kSpareWords = 13;                                 // A UID, and what is reserved.
    append<uint32_t>(file, {0, 0, kMajorVersion, 0, kFormatVersion});  // Little-endian, and single precision.
    appendGodotString(file, type);
    append<uint32_t>(file, {0, 0, kNamedIds});
    file.resize(file.size() + 4 * kSpareWords);
    append<uint32_t>(file, {static_cast<uint32_t>(properties.size())});
    for (const char* name : properties) appendGodotString(file, name);
    append<uint32_t>(file, {0, static_cast<uint32_t>(resources.size())});  // None is external.
    for (const char* path : resources) {
      appendGodotString(file, path);
      offsetsAt_.push_back(file.size());
      append<uint64_t>(file, {0});
    }
  }

  // Each property is then its number, a tag and a value.
  void startResource(std::string_view type, uint32_t properties) {
    const uint64_t offset = file.size();
    std::memcpy(&file[offsetsAt_[started_++]], &offset, sizeof offset);
    appendGodotString(file, type);
    append<uint32_t>(file, {properties});
  }

  // Ends the file. Returns where the bytes start.
  size_t endWithBytes(uint32_t property, ByteSpan bytes) {
    append<uint32_t>(file, {property, kByteArrayTag, static_cast<uint32_t>(bytes.size())});
    const size_t start = file.size();
    append(file, bytes);
    file.resize(file.size() + (4 - bytes.size() % 4) % 4);
    append(file, asBytes(std::string_view("RSRC")));
    return start;
  }

  Bytes file = toBytes("RSRC");

 private:
  std::vector<size_t> offsetsAt_;
  size_t started_ = 0;
};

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
  enum Property : uint32_t { kSource, kScript, kCtex };
  ResourceWriter writer("ImageTexture", {"script/source", "script", "ctex"},
                        {"local://loader", "local://texture"});
  writer.startResource("GDScript", 1);
  append<uint32_t>(writer.file, {kSource, kStringTag});
  appendGodotString(writer.file, script);
  writer.startResource("ImageTexture", 2);
  append<uint32_t>(writer.file, {kScript, kObjectTag, kInternalResourceTag, 0});
  writer.endWithBytes(kCtex, encodeCtex(texture));
  return std::move(writer.file);
}

Bytes encodeBytesResource(ByteSpan bytes, size_t& offset) {
  ResourceWriter writer("Resource", {"metadata/bytes"}, {"local://bytes"});
  writer.startResource("Resource", 1);
  offset = writer.endWithBytes(0, bytes);
  return std::move(writer.file);
}

}  // namespace impostor
