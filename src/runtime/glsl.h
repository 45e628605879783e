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

// The scalar core reads only the frames texture, which is linear and has one level.
using sampler2D = const Image<Rgba8>*;

inline vec4 textureLod(sampler2D image, vec2 uv, float /*level*/) {
  return vec4((*image)[glm::clamp(glm::ivec2(uv * vec2(image->size)), glm::ivec2(0), image->size - 1)]) /
         255.0F;
}

}  // namespace impostor::glsl
