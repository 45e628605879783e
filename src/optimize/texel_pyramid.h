// Four numbers for each texel of each mip level, and the linear maps between levels and pixels.
#pragma once

#include <utility>

#include "image/rgba.h"
#include "optimize/training_set.h"

namespace impostor {

inline Rgba least(Rgba first, Rgba second) {
  return first < second ? first : second;
}

// A number for each of a pixel's taps, and a spare one.
using TapFloats = Rgba;
using TapInts = int32_t __attribute__((vector_size(16)));

// The texels that a pixel's taps read in one level.
class Footprints {
 public:
  Footprints() = default;
  // Places are in texels from the centre of the first one of each tap's tile, whose index is in `origins`.
  Footprints(TapFloats across, TapFloats down, TapInts origins, int width, float weight) : width_(width) {
    const TapInts column = __builtin_convertvector(across, TapInts);
    const TapInts row = __builtin_convertvector(down, TapInts);
    const TapFloats right = across - __builtin_convertvector(column, TapFloats);
    const TapFloats lower = (down - __builtin_convertvector(row, TapFloats)) * weight;
    const TapFloats upper = weight - lower;
    firsts_ = origins + row * width + column;
    shares_ = {upper - upper * right, upper * right, lower - lower * right, lower * right};
  }

  [[nodiscard]] Rgba gather(int tap, const Rgba* level) const {
    const Rgba* upper = level + firsts_[tap];
    return upper[0] * shares_[0][tap] + upper[1] * shares_[1][tap] +
           (upper[width_] * shares_[2][tap] + upper[width_ + 1] * shares_[3][tap]);
  }

  void scatter(int tap, Rgba value, Rgba* level) const {
    Rgba* upper = level + firsts_[tap];
    upper[0] += value * shares_[0][tap];
    upper[1] += value * shares_[1][tap];
    upper[width_] += value * shares_[2][tap];
    upper[width_ + 1] += value * shares_[3][tap];
  }

 private:
  TapInts firsts_;
  std::array<TapFloats, 4> shares_;
  ptrdiff_t width_;
};

struct Pyramid {
  std::vector<Image<Rgba>> levels;

  Pyramid(glm::ivec2 size, int count) {
    for (int level = 0; level < count; ++level) levels.emplace_back(size >> level);
  }

  // Makes the other levels from the first, as an export does.
  void average(ThreadPool& pool) {
    for (size_t level = 1; level < levels.size(); ++level) {
      forEachBlock(level, pool, [&](glm::ivec2 parent, const std::array<glm::ivec2, 4>& children) {
        const Image<Rgba>& finer = levels[level - 1];
        levels[level][parent] =
            meanOfFour({finer[children[0]], finer[children[1]], finer[children[2]], finer[children[3]]});
      });
    }
  }

  // Moves derivatives by the other levels of `values` to the first, by each texel's share in their averages.
  void passDown(const Pyramid& values, ThreadPool& pool) {
    for (size_t level = levels.size() - 1; level > 0; --level) {
      forEachBlock(level, pool, [&](glm::ivec2 parent, const std::array<glm::ivec2, 4>& children) {
        const Rgba derivative = std::exchange(levels[level][parent], Rgba{}) / 4;
        const float mean = values.levels[level][parent][3];
        if (mean <= 0) return;
        for (const glm::ivec2 child : children)
          levels[level - 1][child] +=
              withAlpha(derivative * (values.levels[level - 1][child][3] / mean), derivative[3]);
      });
    }
  }

 private:
  template <class Visit>
  void forEachBlock(size_t level, ThreadPool& pool, Visit visit) const {
    constexpr int kRowsPerTask = 32;  // Rows are only a tile wide.
    const glm::ivec2 size = levels[level].size;
    pool.forEach((size.y + kRowsPerTask - 1) / kRowsPerTask, [&](size_t task) {
      const int first = static_cast<int>(task) * kRowsPerTask;
      for (glm::ivec2 at(0, first); at.y < std::min(first + kRowsPerTask, size.y); ++at.y) {
        for (at.x = 0; at.x < size.x; ++at.x)
          visit(at, std::array{2 * at, 2 * at + glm::ivec2(1, 0), 2 * at + glm::ivec2(0, 1), 2 * at + 1});
      }
    });
  }
};

// Where a picture's taps land in a pyramid of tiles, which lie one below another.
struct PictureInPyramid {
  size_t finer;  // Of its two levels.
  float coarseShare;
  glm::ivec2 tile;  // In the finer level.
  TapInts origins;  // Likewise: the index of each tile's first texel.

  // `places` are those of the taps' tiles in the stack.
  PictureInPyramid(float level, glm::ivec2 fullTile, TapInts places)
      : finer(static_cast<size_t>(level)),
        coarseShare(level - static_cast<float>(finer)),
        tile(fullTile >> static_cast<int>(finer)),
        origins(places * (tile.x * tile.y)) {}
};

// One training pixel as the runtime would blend it, from one level or two.
template <int Levels>
class Blend {
 public:
  Blend(const TrainingPixel& pixel, const PictureInPyramid& picture, const Pyramid& texels)
      : finer_(picture.finer), weights_(widened(pixel.weights)) {
    const TapFloats across = placesOf(pixel.across, picture.tile.x);
    const TapFloats down = placesOf(pixel.down, picture.tile.y);
    footprints_[0] = {across, down, picture.origins, picture.tile.x, 1 - picture.coarseShare};
    if constexpr (Levels == 2)
      footprints_[1] = {across / 2 - 0.25F, down / 2 - 0.25F, picture.origins >> 2, picture.tile.x / 2,
                        picture.coarseShare};
    Rgba sum{};
#pragma GCC unroll 3
    for (int tap = 0; tap < kTaps; ++tap) {
      Rgba value = footprints_[0].gather(tap, texels.levels[finer_].pixels.data());
      if constexpr (Levels == 2) value += footprints_[1].gather(tap, texels.levels[finer_ + 1].pixels.data());
      values_[tap] = value;
      sum += withAlpha(value, 1) * (weights_[tap] * value[3]);
    }
    mean_ = withAlpha(sum[3] > 0 ? sum / sum[3] : Rgba{}, sum[3]);
  }

  // The value, and the sum of its weights.
  [[nodiscard]] Rgba mean() const {
    return mean_;
  }

  // Adds derivative(value) for each view's value to the texels that it came from.
  template <class Derivative>
  void scatter(Pyramid& field, Derivative derivative) const {
#pragma GCC unroll 3
    for (int tap = 0; tap < kTaps; ++tap) {
      const Rgba amount = derivative(values_[tap]) * weights_[tap];
      footprints_[0].scatter(tap, amount, field.levels[finer_].pixels.data());
      if constexpr (Levels == 2) footprints_[1].scatter(tap, amount, field.levels[finer_ + 1].pixels.data());
    }
  }

 private:
  static TapFloats widened(glm::u16vec3 fractions) {
    return __builtin_convertvector(TapInts{fractions[0], fractions[1], fractions[2], 0}, TapFloats) *
           (1.0F / 65535);
  }

  // Every texel that a tap touches, in each level, lies in its own tile.
  static TapFloats placesOf(glm::u16vec3 fractions, int side) {
    constexpr float kMargin = Levels == 2 ? 1.02F : 0.52F;
    const TapFloats places = widened(fractions) * static_cast<float>(side);
    const TapFloats first = TapFloats{} + kMargin;
    return least(places > first ? places : first, static_cast<float>(side) - first) - 0.5F;
  }

  size_t finer_;
  TapFloats weights_;
  std::array<Footprints, Levels> footprints_;
  std::array<Rgba, kTaps> values_;
  Rgba mean_;
};

}  // namespace impostor
