#include "image/color.h"

#include "base/portable_math.h"

namespace impostor {

double srgbToLinear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : power((encoded + 0.055) / 1.055, 2.4);
}

double linearToSrgb(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * power(linear, 1 / 2.4) - 0.055;
}

const SrgbTables& SrgbTables::get() {
  static const SrgbTables tables;
  return tables;
}

SrgbTables::SrgbTables() {
  for (int byte = 0; byte < 256; ++byte) decoded_[byte] = static_cast<float>(srgbToLinear(byte / 255.0));
  for (int step = 0; step <= kSteps; ++step) {
    const double root = static_cast<double>(step) / kSteps;
    encoded_[step] = static_cast<float>(linearToSrgb(root * root));
  }
}

}  // namespace impostor
