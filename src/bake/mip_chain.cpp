#include "bake/mip_chain.h"

#include <algorithm>
#include <bit>

#include "base/bytes.h"
#include "image/color.h"

// The loops here are over plain rows, so that the compiler vectorises them.

namespace impostor {
namespace {

using Content = MipChain::Content;

glm::ivec2 levelSize(const MipChain& chain, int level) {
  return glm::max(chain.size >> level, 1);
}

template <class Visit>
void forEachRow(glm::ivec2 size, ThreadPool& pool, Visit visit) {
  const int rowsPerTask = (1 << 16) / size.x + 1;
  pool.forEach((size.y + rowsPerTask - 1) / rowsPerTask, [&](size_t task) {
    const int first = static_cast<int>(task) * rowsPerTask;
    for (int y = first; y < std::min(first + rowsPerTask, size.y); ++y) visit(y);
  });
}

template <bool IsColor>
int32_t packChannel(float value) {
  return static_cast<int32_t>((IsColor ? std::sqrt(value) : value) * MipChain::kFull + 0.5F);
}

template <bool IsColor>
float unpackChannel(int32_t bits) {
  const float value = static_cast<float>(bits & 1023) * (1 / MipChain::kFull);
  return IsColor ? value * value : value;
}

void packFirstLevel(const Image<Rgba8>& image, MipChain& chain, ThreadPool& pool) {
  std::array<int32_t, 256> steps{};
  for (int byte = 0; byte < 256; ++byte) steps[byte] = packChannel<true>(SrgbTables::get().decode(byte));
  forEachRow(image.size, pool, [&](int y) {
    const std::span row(image.row(y), image.size.x);
    int32_t* target = &chain.texels[areaOf({image.size.x, y})];
    if (chain.content == Content::Color) {
      std::ranges::transform(row, target, [&](Rgba8 texel) {
        return steps[texel.r] | steps[texel.g] << 10 | steps[texel.b] << 20;
      });
    } else {
      static_assert(MipChain::kFull == 255 * 4);
      std::ranges::transform(row, target, [](const Rgba8& texel) {
        const auto bytes = loadAt<int32_t>(&texel.r);
        return (bytes & 0xFF) << 2 | (bytes & 0xFF00) << 4 | (bytes & 0xFF0000) << 6;
      });
    }
  });
}

// Where the source texels of a coarser texel begin. They come in twos, with a three in the middle of an odd
// size.
int firstSource(int target, int sourceSize, int targetSize) {
  if (target == targetSize) return sourceSize;
  return 2 * target + (2 * target > targetSize ? sourceSize % 2 : 0);
}

// Weighted red, green and blue, and the weights, each as a row of its own.
using RowSums = std::array<std::vector<float>, 4>;

template <bool IsColor, class Weight>
void addRow(const int32_t* texels, const Weight* weights, RowSums& sums) {
  for (int channel = 0; channel < 3; ++channel) {
    float* sum = sums[channel].data();
    for (size_t x = 0; x < sums[3].size(); ++x)
      sum[x] += unpackChannel<IsColor>(texels[x] >> 10 * channel) * static_cast<float>(weights[x]);
  }
  float* total = sums[3].data();
  for (size_t x = 0; x < sums[3].size(); ++x) total[x] += static_cast<float>(weights[x]);
}

void addNeighbours(const std::vector<float>& source, std::vector<float>& target, int width) {
  const auto sourceWidth = static_cast<int>(source.size());
  if (sourceWidth == 1) {
    target = source;
    return;
  }
  target.resize(width);
  const int middle = width / 2;
  const int odd = sourceWidth % 2;
  for (int x = 0; x <= middle && x < width; ++x) target[x] = source[2 * x] + source[2 * x + 1];
  if (odd != 0) target[middle] += source[2 * middle + 2];
  for (int x = middle + 1; x < width; ++x) target[x] = source[2 * x + odd] + source[2 * x + odd + 1];
}

// Averages `level` from the one before it, and returns the summed weights.
template <bool IsColor, class Weight>
Image<float> reduce(MipChain& chain, int level, const Image<Weight>& weights, ThreadPool& pool) {
  const glm::ivec2 from = levelSize(chain, level - 1);
  const glm::ivec2 to = levelSize(chain, level);
  const std::vector<Weight> ones(from.x, 1);
  Image<float> totals(to);
  forEachRow(to, pool, [&](int y) {
    thread_local RowSums wide;
    thread_local RowSums narrow;
    for (std::vector<float>& sums : wide) sums.assign(from.x, 0);
    for (int row = firstSource(y, from.y, to.y); row < firstSource(y + 1, from.y, to.y); ++row) {
      addRow<IsColor>(&chain.texels[chain.starts[level - 1] + row * from.x],
                      weights.empty() ? ones.data() : weights.row(row), wide);
    }
    for (int channel = 0; channel < 4; ++channel) addNeighbours(wide[channel], narrow[channel], to.x);
    const std::array sums{narrow[0].data(), narrow[1].data(), narrow[2].data(), narrow[3].data()};
    int32_t* target = &chain.texels[chain.starts[level] + y * to.x];
    for (int x = 0, width = to.x; x < width; ++x) {
      const float scale = 1 / (sums[3][x] + 1e-20F);
      target[x] = packChannel<IsColor>(sums[0][x] * scale) | packChannel<IsColor>(sums[1][x] * scale) << 10 |
                  packChannel<IsColor>(sums[2][x] * scale) << 20;
    }
    std::ranges::copy(narrow[3], totals.row(y));
  });
  return totals;
}

template <class Weight>
void fillHiddenFromNextLevel(MipChain& chain, int level, const Image<Weight>& weights, ThreadPool& pool) {
  const glm::ivec2 coarse = levelSize(chain, level + 1);
  forEachRow(weights.size, pool, [&](int y) {
    const int32_t* source = &chain.texels[chain.starts[level + 1] + coarse.x * std::min(y / 2, coarse.y - 1)];
    int32_t* target = &chain.texels[chain.starts[level] + weights.size.x * y];
    const Weight* row = weights.row(y);
    for (int x = 0, width = weights.size.x, last = coarse.x - 1; x < width; ++x) {
      const int32_t fill = source[std::min(x / 2, last)];
      target[x] = row[x] == 0 ? fill : target[x];
    }
  });
}

template <class Weight>
void buildLevelsAfter(MipChain& chain, int level, const Image<Weight>& weights, bool hidesTexels,
                      ThreadPool& pool) {
  if (level == chain.lastLevel) return;
  const auto reduceLevel = chain.content == Content::Color ? reduce<true, Weight> : reduce<false, Weight>;
  buildLevelsAfter(chain, level + 1, reduceLevel(chain, level + 1, weights, pool), hidesTexels, pool);
  if (hidesTexels) fillHiddenFromNextLevel(chain, level, weights, pool);
}

}  // namespace

MipChain buildMipChain(const Image<Rgba8>& image, Content content, const Image<uint8_t>& visibility,
                       ThreadPool& pool) {
  MipChain chain;
  chain.content = content;
  chain.size = image.size;
  chain.lastLevel =
      static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(image.size.x, image.size.y)))) - 1;
  for (int level = 0; level <= chain.lastLevel; ++level) {
    chain.starts[level + 1] = chain.starts[level] + static_cast<int32_t>(areaOf(levelSize(chain, level)));
  }
  chain.texels.resize(chain.starts[chain.lastLevel + 1]);
  packFirstLevel(image, chain, pool);
  buildLevelsAfter(chain, 0, visibility, !visibility.empty(), pool);
  return chain;
}

}  // namespace impostor
