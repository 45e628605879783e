#include "import/gltf/container.h"

#include "base/error.h"

namespace impostor::gltf {
namespace {

constexpr size_t kFileHeader = 12;
constexpr size_t kChunkHeader = 8;

void requireBytes(ByteSpan file, size_t needed, std::string_view part) {
  if (file.size() >= needed) return;
  throw Error(code::kFileTruncated,
              fmt::format("is cut off: {} needs {} bytes, but there are {}", part, needed, file.size()),
              "export or copy it again");
}

}  // namespace

Container openContainer(ByteSpan file) {
  if (!asText(file).starts_with("glTF")) return {asText(file), std::nullopt};
  requireBytes(file, kFileHeader + kChunkHeader, "the GLB header");
  if (const auto version = loadAt<uint32_t>(&file[4]); version != 2) {
    throw Error(code::kUnsupportedFormat, fmt::format("is a version {} GLB file", version),
                "convert it to glTF 2.0");
  }
  const size_t length = loadAt<uint32_t>(&file[8]);
  requireBytes(file, length, "the GLB file");

  // Chunks need not be aligned: some exporters leave out the padding.
  Container container;
  for (size_t offset = kFileHeader; offset + kChunkHeader <= length;) {
    const size_t size = loadAt<uint32_t>(&file[offset]);
    const std::string_view type = asText(file.subspan(offset + 4, 4));
    offset += kChunkHeader;
    requireBytes(file, offset + size, "a GLB chunk");
    const ByteSpan chunk = file.subspan(offset, size);
    if (type == "JSON" && container.json.empty()) container.json = asText(chunk);
    if (type.starts_with("BIN") && !container.binary) container.binary = chunk;
    offset += size;
  }
  return container;
}

std::string peekAtJson(const InputFiles& files) {
  constexpr size_t kStart = kFileHeader + kChunkHeader;
  const Bytes header = files.peekAtModel(kStart);
  if (header.size() < kStart || !asText(header).starts_with("glTF") || !asText(header).ends_with("JSON"))
    return std::string(openContainer(files.peekAtModel(SIZE_MAX)).json);
  return std::string(
      asText(files.peekAtModel(kStart + loadAt<uint32_t>(&header[kFileHeader]))).substr(kStart));
}

}  // namespace impostor::gltf
