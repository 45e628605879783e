#include "base/portable_math.h"

#include <gtest/gtest.h>

#include <cmath>

namespace impostor {

TEST(PortableMath, AgreesWithLibm) {
  for (int step = -3000; step <= 3000; ++step) {
    const double angle = step * 0.237;
    const double radians = angle / kDegreesPerRadian;
    EXPECT_NEAR(sinDegrees(angle), std::sin(radians), 1e-14);
    EXPECT_NEAR(cosDegrees(angle), std::cos(radians), 1e-14);
    EXPECT_NEAR(atan2Degrees(3 * std::sin(radians), 3 * std::cos(radians)), std::remainder(angle, 360),
                1e-12);
    const double x = std::exp(step / 100.0);
    EXPECT_NEAR(power(x, 2.4) / std::pow(x, 2.4), 1, 1e-13);
  }
}

TEST(PortableMath, IsExactAtRightAngles) {
  EXPECT_EQ(sinDegrees(180), 0);
  EXPECT_EQ(cosDegrees(-270), 0);
  EXPECT_EQ(cosDegrees(540), -1);
  EXPECT_EQ(atan2Degrees(0, -2), 180);
  EXPECT_EQ(atan2Degrees(-2, 0), -90);
}

}  // namespace impostor
