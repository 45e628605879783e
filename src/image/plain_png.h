// Decodes the commonest kind of PNG three times as fast as libspng does. Textures are a quarter of a small
// bake.
#pragma once

#include "base/bytes.h"
#include "image/image.h"

namespace impostor {

// `image` has the file's size. False unless the file is whole, 8-bit RGB or RGBA, and not interlaced or
// keyed.
bool decodePlainPng(ByteSpan file, Image<Rgba8>& image);

}  // namespace impostor
