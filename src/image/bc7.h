// BC7 blocks, as the Khronos Data Format Specification describes them. Debian 12 has no small library for
// them.
#pragma once

#include <array>

#include "image/image.h"

namespace impostor {

// From 16 bytes, row by row.
std::array<Rgba8, 16> decodeBc7Block(const uint8_t* bytes);

}  // namespace impostor
