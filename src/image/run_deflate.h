// A zlib stream for the filtered rows of an atlas. They are mostly long runs, which a general compressor
// spends its time indexing.
#pragma once

#include "base/bytes.h"

namespace impostor {

// Its only matches are repeats of the four bytes before, and it has one Huffman code for all the data.
Bytes deflateRuns(ByteSpan data);

}  // namespace impostor
