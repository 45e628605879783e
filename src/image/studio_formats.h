// TIFF and DDS textures.
#pragma once

#include <memory>

#include "base/bytes.h"
#include "base/error.h"
#include "image/image.h"

struct tiff;

namespace impostor {

inline Error undecodable(std::string_view format, std::string_view reason) {
  return {code::kBadImage, fmt::format("cannot be decoded as {}: {}", format, reason),
          "save the image again as PNG, JPEG or WebP"};
}

// Its first image.
class TiffReader {
 public:
  explicit TiffReader(ByteSpan file);

  [[nodiscard]] glm::ivec2 size() const;
  void decode(Image<Rgba8>& image) const;

  struct Cursor {
    ByteSpan file;
    uint64_t place = 0;
  };

 private:
  std::unique_ptr<Cursor> cursor_;
  std::shared_ptr<tiff> tiff_;
};

// Its first level, in BC1 to BC5, BC7 or uncompressed.
class DdsReader {
 public:
  explicit DdsReader(ByteSpan file);

  [[nodiscard]] glm::ivec2 size() const { return {wordAt(16), wordAt(12)}; }
  void decode(Image<Rgba8>& image) const;

 private:
  [[nodiscard]] uint32_t wordAt(size_t offset) const { return loadAt<uint32_t>(&file_[offset]); }

  ByteSpan file_;
};

}  // namespace impostor
