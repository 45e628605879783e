// GLSL's types and functions for the generated shader core, with the same bits on every processor.
#pragma once

#include <glm/glm.hpp>

#include <numbers>
#include "base/portable_math.h"
#include "image/image.h"

namespace impostor::glsl {

using glm::abs, glm::ceil, glm::clamp, glm::cross, glm::dot, glm::floor, glm::fract, glm::length, glm::max,
    glm::min, glm::mix, glm::normalize, glm::sign, glm::smoothstep, glm::sqrt, glm::step;
using glm::mat4, glm::vec2, glm::vec3, glm::vec4;

template <int... Axis, class Vector>
auto swizzle(const Vector& vector) {
  return glm::vec<sizeof...(Axis), float>(vector[Axis]...);
}

inline float sin(float angle) {
  return static_cast<float>(sinDegrees(angle * kDegreesPerRadian));
}

inline float cos(float angle) {
  return static_cast<float>(cosDegrees(angle * kDegreesPerRadian));
}

inline float atan(float y, float x) {
  return static_cast<float>(atan2Degrees(y, x) / kDegreesPerRadian);
}

inline float log2(float x) {
  return x == 1 ? 0 : static_cast<float>(naturalLog(x) / std::numbers::ln2);
}

inline float exp2(float exponent) {
  const float whole = floor(exponent);
  return std::ldexp(exponent == whole ? 1 : static_cast<float>(power(2, exponent - whole)),
                    static_cast<int>(whole));
}

// What each byte of red, green or blue stands for.
const float* decodedBytes(bool srgb);

// Trilinear, and clamped to the edge. With no levels, it reads zeros.
class Sampler {
 public:
  void addLevel(const Image<Rgba8>& image, bool srgb);

  [[nodiscard]] vec4 at(vec2 uv, float level) const;

 private:
  [[nodiscard]] vec4 bilinear(vec2 uv, size_t level) const;

  std::vector<const Image<Rgba8>*> colors_;
  const float* decoded_ = nullptr;
};

using sampler2D = Sampler;

inline vec4 textureLod(const Sampler& sampler, vec2 uv, float level) {
  return sampler.at(uv, level);
}

}  // namespace impostor::glsl
