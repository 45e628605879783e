// Images as the files that a model carries.
#pragma once

#include <optional>

#include "base/bytes.h"
#include "base/names.h"
#include "image/image.h"

namespace impostor {

enum class ImageType { Png, Jpeg, Webp };
inline constexpr Names<ImageType, 3> kMediaTypes{{"image/png", "image/jpeg", "image/webp"}};
inline constexpr Names<ImageType, 3> kImageSuffixes{{"png", "jpg", "webp"}};

// Nothing for a file that glTF cannot hold, or that engines read in different ways, as they do 16-bit PNG.
std::optional<ImageType> portableTypeOf(ByteSpan file);

bool isLossyFile(ByteSpan file);

// Slower than encodePng(), and made for textures: it has no alpha if none is needed, and a filter for each
// row.
Bytes encodeSmallPng(const Image<Rgba8>& image);

// It has no alpha. Channels that are not a colour each keep their full resolution.
Bytes encodeJpeg(const Image<Rgba8>& image, bool isColor);

inline bool isOpaque(const Image<Rgba8>& image) {
  return std::ranges::all_of(image.pixels, [](Rgba8 texel) { return texel.a == 255; });
}

}  // namespace impostor
