// Functions that give the same bits on every processor. libm picks its sin, atan2 and pow at run time,
// and the versions with and without fused multiply-add round differently. These use only + - * / and sqrt.
#pragma once

namespace impostor {

// Exact at multiples of 90.
double sinDegrees(double angle);
double cosDegrees(double angle);

// In (-180, 180].
double atan2Degrees(double y, double x);

// For x > 0.
double naturalLog(double x);
double power(double x, double exponent);

inline constexpr double kDegreesPerRadian = 57.295779513082320876798;

}  // namespace impostor
