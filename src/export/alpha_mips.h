// A texture's alpha as an engine samples it.
#pragma once

#include <numbers>
#include "base/portable_math.h"
#include "image/color.h"
#include "image/image.h"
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
    const double level = std::min(naturalLog(texels) / std::numbers::ln2, static_cast<double>(mips_.size()));
    const auto finer = static_cast<size_t>(level);
    return glm::mix(bilinear(uv, finer), bilinear(uv, std::min(finer + 1, mips_.size())),
                    static_cast<float>(level - static_cast<double>(finer)));
  }

 private:
  [[nodiscard]] float bilinear(glm::dvec2 uv, size_t level) const {
    const glm::ivec2 size = level == 0 ? image_.size : mips_[level - 1].size;
    const glm::dvec2 place = glm::clamp(uv * glm::dvec2(size) - 0.5, -1e15, 1e15);
    const glm::i64vec2 corner(glm::floor(place));
    const glm::vec2 share(place - glm::dvec2(corner));
    const auto texel = [&](int right, int down) {
      const glm::ivec2 at(wrappedTexel(corner.x + right, size.x, sampler_.wrapU),
                          wrappedTexel(corner.y + down, size.y, sampler_.wrapV));
      return level == 0 ? static_cast<float>(image_[at].a) / 255 : mips_[level - 1][at];
    };
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x),
                    share.y);
  }

  const Image<Rgba8>& image_;
  Sampler sampler_;
  std::vector<Image<float>> mips_;
};

}  // namespace impostor
