// A texture's alpha as an engine samples it.
#pragma once

#include <numbers>
#include "base/portable_math.h"
#include "image/color.h"
#include "image/filter.h"
#include "scene/material.h"

namespace impostor {

inline int wrappedTexel(int64_t texel, int size, Wrap wrap) {
  if (wrap == Wrap::Clamp) return static_cast<int>(std::clamp<int64_t>(texel, 0, size - 1));
  const int64_t period = wrap == Wrap::Mirror ? 2 * size : size;
  const int64_t inPeriod = (texel % period + period) % period;
  return static_cast<int>(inPeriod < size ? inPeriod : period - 1 - inPeriod);
}

class AlphaMips {
 public:
  // Level 0 is read from `image`, which must outlive this.
  AlphaMips(const Image<Rgba8>& image, Sampler sampler) : image_(image), sampler_(sampler) {}

  void addMips() {
    for (glm::ivec2 from = image_.size; from != glm::ivec2(1); from = mips_.back().size) {
      Image<float> half(glm::max(from / 2, 1));
      for (glm::ivec2 at(0); at.y < half.size.y; ++at.y) {
        for (at.x = 0; at.x < half.size.x; ++at.x)
          half[at] = bilinear((glm::dvec2(at) + 0.5) / glm::dvec2(half.size), mips_.size());
      }
      mips_.push_back(std::move(half));
    }
  }

  [[nodiscard]] float magnified(glm::dvec2 uv) const {
    const glm::dvec2 size(image_.size);
    return bilinear(sampler_.nearest ? (glm::floor(uv * size) + 0.5) / size : uv, 0);
  }

  // `texels` is how many of the first level's lie along a pixel's longer side.
  [[nodiscard]] float trilinear(glm::dvec2 uv, double texels) const {
    if (texels <= 1) return magnified(uv);
    return trilinearAt(naturalLog(texels) / std::numbers::ln2, mips_.size(),
                       [&](size_t level) { return bilinear(uv, level); });
  }

 private:
  [[nodiscard]] float bilinear(glm::dvec2 uv, size_t level) const {
    const glm::ivec2 size = level == 0 ? image_.size : mips_[level - 1].size;
    return bilinearAt(uv, size, [&](int64_t x, int64_t y) {
      const glm::ivec2 at(wrappedTexel(x, size.x, sampler_.wrapU), wrappedTexel(y, size.y, sampler_.wrapV));
      return level == 0 ? static_cast<float>(image_[at].a) / 255 : mips_[level - 1][at];
    });
  }

  const Image<Rgba8>& image_;
  Sampler sampler_;
  std::vector<Image<float>> mips_;
};

}  // namespace impostor
