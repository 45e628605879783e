// PNG files, compressed in strips on every thread. The bytes do not depend on the number of threads.
#pragma once

#include "base/bytes.h"
#include "base/thread_pool.h"
#include "image/image.h"

namespace impostor {

Bytes encodePng(const Image<Rgba8>& image, ThreadPool& pool);

// 16-bit grey.
Bytes encodePng(const Image<uint16_t>& image, ThreadPool& pool);

}  // namespace impostor
