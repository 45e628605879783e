// sRGB, and fractions stored in bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

namespace impostor {

double srgbToLinear(double encoded);
double linearToSrgb(double linear);

inline uint8_t toByte(float fraction) {
  return static_cast<uint8_t>(std::clamp(fraction, 0.0F, 1.0F) * 255 + 0.5F);
}

// The blue that makes a normal map's texel a unit vector.
inline uint8_t normalZOf(uint8_t red, uint8_t green) {
  const glm::vec2 sideways = glm::vec2(red, green) / 127.5F - 1.0F;
  return toByte(0.5F + 0.5F * std::sqrt(std::max(1 - glm::dot(sideways, sideways), 0.0F)));
}

inline float luminanceOf(glm::vec3 linear) {
  return glm::dot(linear, {0.2126F, 0.7152F, 0.0722F});
}

// The same conversions from tables, for whole images.
class SrgbTables {
 public:
  static const SrgbTables& get();

  [[nodiscard]] const float* decoded() const { return decoded_.data(); }
  [[nodiscard]] float decode(uint8_t encoded) const { return decoded_[encoded]; }

  [[nodiscard]] glm::vec3 decode(glm::u8vec4 texel) const {
    return {decode(texel.r), decode(texel.g), decode(texel.b)};
  }

  [[nodiscard]] float encode(float linear) const {
    return encoded_[static_cast<int>(std::sqrt(std::clamp(linear, 0.0F, 1.0F)) * kSteps + 0.5F)];
  }

  [[nodiscard]] glm::vec3 encode(glm::vec3 linear) const {
    return {encode(linear.r), encode(linear.g), encode(linear.b)};
  }

 private:
  SrgbTables();

  // Indexed by the square root, along which sRGB is nearly straight: the error is under 0.04 of a byte's
  // step.
  static constexpr int kSteps = 4096;
  std::array<float, 256> decoded_{};
  std::array<float, kSteps + 1> encoded_{};
};

}  // namespace impostor
