#include "bake/mip_chain.h"

#include <bit>

#include "image/color.h"

namespace impostor {
namespace {

using Content = MipChain::Content;

glm::ivec2 levelSize(const MipChain& chain, int level) {
  return glm::max(chain.size >> level, 1);
}

int32_t pack(glm::vec3 value, Content content) {
  const glm::ivec3 steps((content == Content::Color ? glm::sqrt(value) : value) * MipChain::kFull + 0.5F);
  return steps.r | steps.g << 10 | steps.b << 20;
}

glm::vec3 unpack(int32_t texel, Content content) {
  const glm::vec3 value = glm::vec3(texel & 1023, texel >> 10 & 1023, texel >> 20) * (1 / MipChain::kFull);
  return content == Content::Color ? value * value : value;
}

void packFirstLevel(const Image<Rgba8>& image, MipChain& chain) {
  std::array<int32_t, 256> steps{};
  for (int byte = 0; byte < 256; ++byte) {
    const float value =
        chain.content == Content::Color ? SrgbTables::get().decode(byte) : static_cast<float>(byte) / 255;
    steps[byte] = pack({value, 0, 0}, chain.content);
  }
  std::ranges::transform(image.pixels, chain.texels.begin(), [&](Rgba8 texel) {
    return steps[texel.r] | steps[texel.g] << 10 | steps[texel.b] << 20;
  });
}

// Where the source texels of a coarser texel begin. They come in twos, with a three in the middle of an odd
// size.
int firstSource(int target, glm::ivec2 sourceSize, glm::ivec2 targetSize, int axis) {
  if (target == targetSize[axis]) return sourceSize[axis];
  return 2 * target + (2 * target > targetSize[axis] ? sourceSize[axis] % 2 : 0);
}

// Averages `level` from the one before it, and returns the summed weights.
template <class Weight>
Image<float> reduce(MipChain& chain, int level, const Image<Weight>& weights) {
  const glm::ivec2 from = levelSize(chain, level - 1);
  const glm::ivec2 to = levelSize(chain, level);
  const int32_t* source = &chain.texels[chain.starts[level - 1]];
  int32_t* target = &chain.texels[chain.starts[level]];
  Image<float> sums(to);
  for (int y = 0; y < to.y; ++y) {
    for (int x = 0; x < to.x; ++x, ++target) {
      glm::vec4 sum(0);
      for (int row = firstSource(y, from, to, 1); row < firstSource(y + 1, from, to, 1); ++row) {
        for (int column = firstSource(x, from, to, 0); column < firstSource(x + 1, from, to, 0); ++column) {
          const float weight = weights.empty() ? 1 : weights[{column, row}];
          sum += glm::vec4(unpack(source[row * from.x + column], chain.content), 1) * weight;
        }
      }
      sums[{x, y}] = sum.w;
      if (sum.w > 0) *target = pack(glm::vec3(sum) / sum.w, chain.content);
    }
  }
  return sums;
}

template <class Weight>
void fillHiddenFromNextLevel(MipChain& chain, int level, const Image<Weight>& weights) {
  const glm::ivec2 coarse = levelSize(chain, level + 1);
  const int32_t* source = &chain.texels[chain.starts[level + 1]];
  int32_t* target = &chain.texels[chain.starts[level]];
  for (int y = 0; y < weights.size.y; ++y) {
    const int32_t* row = source + areaOf({coarse.x, std::min(y / 2, coarse.y - 1)});
    for (int x = 0; x < weights.size.x; ++x, ++target) {
      if (weights[{x, y}] == 0) *target = row[std::min(x / 2, coarse.x - 1)];
    }
  }
}

template <class Weight>
void buildLevelsAfter(MipChain& chain, int level, const Image<Weight>& weights) {
  if (level == chain.lastLevel) return;
  buildLevelsAfter(chain, level + 1, reduce(chain, level + 1, weights));
  fillHiddenFromNextLevel(chain, level, weights);
}

}  // namespace

MipChain buildMipChain(const Image<Rgba8>& image, Content content, const Image<uint8_t>& visibility) {
  MipChain chain;
  chain.content = content;
  chain.size = image.size;
  chain.lastLevel =
      static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(image.size.x, image.size.y)))) - 1;
  for (int level = 0; level <= chain.lastLevel; ++level) {
    chain.starts[level + 1] = chain.starts[level] + static_cast<int32_t>(areaOf(levelSize(chain, level)));
  }
  chain.texels.resize(chain.starts[chain.lastLevel + 1]);
  packFirstLevel(image, chain);
  buildLevelsAfter(chain, 0, visibility);
  return chain;
}

}  // namespace impostor
