// Deflate (RFC 1951) for filtered rows of an atlas. Dilation makes most pixels repeat the one before, so that
// is the only match looked for. It is several times as fast as a general compressor, and its strips can be
// joined.
#pragma once

#include "base/bytes.h"

namespace impostor {

// Appends a block that is not the last, and ends on a byte. Each row is a filter byte and then `width`
// pixels, of 2 or 4 bytes.
template <class Pixel>
void appendDeflated(ByteSpan rows, int width, Bytes& stream);

}  // namespace impostor
