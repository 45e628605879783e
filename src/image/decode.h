// Image files to pixels. The format is told from the bytes, since files are often misnamed.
#pragma once

#include "base/bytes.h"
#include "image/image.h"

namespace impostor {

// From the header alone. Throws if the format is unknown or the size is over the limit.
glm::ivec2 imageSize(ByteSpan file);

// PNG, JPEG, WebP, TGA, BMP, TIFF or DDS, with straight alpha. Colour profiles are ignored, as glTF requires.
Image<Rgba8> decodeImage(ByteSpan file);

Image<uint16_t> decodeGrey16Png(ByteSpan file);

}  // namespace impostor
