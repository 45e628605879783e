#include "base/portable_math.h"

#include <cmath>
#include <numbers>

namespace impostor {
namespace {

// x + s x^3/3 + x^5/5 + s x^7/7 ...: atan for s = -1, atanh for s = 1. For |x| < 0.35.
double oddSeries(double x, double sign) {
  double sum = 0;
  for (int n = 37; n >= 1; n -= 2) sum = 1.0 / n + sign * x * x * sum;
  return x * sum;
}

// Taylor series of cos x (first = 1) or of sin x / x (first = 2), for |x| <= pi/4.
double trigSeries(double x, int first) {
  double sum = 1;
  for (int n = first + 18; n >= first; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
  return sum;
}

double sinAfterQuarterTurns(double angle, int extraTurns) {
  angle = std::fmod(angle, 360);
  if (std::isnan(angle)) return angle;
  const double turns = std::round(angle / 90);
  const double x = (angle - 90 * turns) / kDegreesPerRadian;
  const int quadrant = (static_cast<int>(turns) + extraTurns) & 3;
  const double value = quadrant % 2 == 0 ? x * trigSeries(x, 2) : trigSeries(x, 1);
  return quadrant < 2 ? value : 0 - value;
}

// For 0 <= slope <= 1.
double atanDegrees(double slope) {
  if (slope == 1) return 45;
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
  return 4 * oddSeries(slope, -1) * kDegreesPerRadian;
}

double exponential(double x) {
  const double doublings = std::round(x / std::numbers::ln2);
  x -= doublings * std::numbers::ln2;
  double sum = 1;
  for (int n = 16; n >= 1; --n) sum = 1 + sum * x / n;
  return std::ldexp(sum, static_cast<int>(doublings));
}

}  // namespace

double sinDegrees(double angle) {
  return sinAfterQuarterTurns(angle, 0);
}

double cosDegrees(double angle) {
  return sinAfterQuarterTurns(angle, 1);
}

double atan2Degrees(double y, double x) {
  if (x == 0 && y == 0) return 0;
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = rise <= run ? atanDegrees(rise / run) : 90 - atanDegrees(run / rise);
  if (x < 0) angle = 180 - angle;
  return y < 0 ? -angle : angle;
}

double naturalLog(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  return 2 * oddSeries((mantissa - 1) / (mantissa + 1), 1) + exponent * std::numbers::ln2;
}

double power(double x, double exponent) {
  return exponential(exponent * naturalLog(x));
}

}  // namespace impostor
