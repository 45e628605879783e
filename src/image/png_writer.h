#pragma once

#include "base/bytes.h"
#include "image/image.h"

namespace impostor {

Bytes encodePng(const Image<Rgba8>& image);

// 16-bit grey.
Bytes encodePng(const Image<uint16_t>& image);

}  // namespace impostor
