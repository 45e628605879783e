// A texture prepared for shading: every level an average, in linear light, of only the texels that can be
// seen.
#pragma once

#include <array>
#include <vector>

#include "base/thread_pool.h"
#include "image/image.h"

namespace impostor {

// A texel is three 10-bit channels, red lowest. Data is stored as it is, over kFull. Colour is stored as its
// square root: finer than 8-bit sRGB everywhere, and decoded by a multiplication in place of a table.
struct MipChain {
  enum class Content { Color, Data, Normals };
  static constexpr float kFull = 1020;

  Content content = Content::Data;
  glm::ivec2 size{0};  // Level n is max(size >> n, 1).
  int lastLevel = 0;
  std::array<int32_t, 16> starts{};  // Where each level begins in `texels`.
  AlignedVector<int32_t> texels;
};

// `visibility` weights each texel, or is empty if all count alike. Texels of weight 0 take the colour of the
// visible ones round them, so that filtering never brings out a hidden colour.
MipChain buildMipChain(const Image<Rgba8>& image, MipChain::Content content, const Image<uint8_t>& visibility,
                       ThreadPool& pool);

}  // namespace impostor
