#include "image/run_deflate.h"

#include <gtest/gtest.h>
#include <libdeflate.h>

#include <random>

namespace impostor {
namespace {

// Runs of every length, between literals so unevenly common that a plain Huffman code would be too long.
Bytes runsAndNoise(unsigned seed, size_t size) {
  std::mt19937 chance(seed);
  Bytes data;
  while (data.size() < size) {
    for (size_t left = chance() % 40; left > 0; --left)
      data.push_back(std::countr_zero(chance()) * (seed % 7 + 1));
    for (size_t left = chance() % 600; left > 0 && data.size() >= 4; --left)
      data.push_back(data[data.size() - 4]);
  }
  data.resize(size);
  return data;
}

TEST(DeflateRuns, LibdeflateGivesTheDataBack) {
  libdeflate_decompressor* inflater = libdeflate_alloc_decompressor();
  for (unsigned seed = 0; seed < 700; ++seed) {
    const Bytes data = runsAndNoise(seed, seed % 100 == 99 ? 2'000'000 : seed);
    const Bytes stream = deflateRuns(data);
    Bytes back(data.size());
    EXPECT_EQ(
        libdeflate_zlib_decompress(inflater, stream.data(), stream.size(), back.data(), back.size(), nullptr),
        LIBDEFLATE_SUCCESS);
    EXPECT_TRUE(back == data) << "seed " << seed;
  }
  libdeflate_free_decompressor(inflater);
}

}  // namespace
}  // namespace impostor
