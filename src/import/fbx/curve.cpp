#include "import/fbx/curve.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace impostor::fbx {
namespace {

// How the curve goes on from a key to the next.
struct Segment {
  enum Flags : int64_t {
    kConstant = 0x2,
    kCubic = 0x8,
    kTakesNext = 0x100,
    kWeightedOut = 0x1000000,
    kWeightedIn = 0x2000000
  };

  int64_t flags = 0;
  double slopeOut = 0;  // For each second.
  double slopeIn = 0;
  double weightOut = 1.0 / 3;  // The handles' shares of the time.
  double weightIn = 1.0 / 3;
};

// Text files spell these floats as the integers with their bits.
std::vector<uint32_t> attributeBitsOf(const Record& data) {
  const bool isText = !data.values.empty() && data.values[0].kind == Value::Kind::TextArray;
  std::vector<uint32_t> bits;
  for (const double number : data.array<double>()) {
    const bool isBits = isText && number == std::floor(number) && std::abs(number) < 0x1p32;
    bits.push_back(isBits ? static_cast<uint32_t>(static_cast<int64_t>(number))
                          : std::bit_cast<uint32_t>(static_cast<float>(number)));
  }
  return bits;
}

// Runs of keys share their attributes.
Segment segmentAfter(const Record& curve, int64_t key) {
  size_t run = 0;
  for (const int64_t length : curve["KeyAttrRefCount"].array<int64_t>()) {
    if (length < 0 || key < length) break;
    key -= length;
    ++run;
  }
  const std::vector<int64_t> flags = curve["KeyAttrFlags"].array<int64_t>();
  const std::vector<uint32_t> bits = attributeBitsOf(curve["KeyAttrDataFloat"]);
  if (run >= flags.size() || 4 * run + 3 >= bits.size()) return {};
  Segment segment{flags[run], std::bit_cast<float>(bits[4 * run]), std::bit_cast<float>(bits[4 * run + 1])};
  constexpr double kWholeWeight = 9999;
  if ((segment.flags & Segment::kWeightedOut) != 0)
    segment.weightOut = (bits[4 * run + 2] & 0xFFFF) / kWholeWeight;
  if ((segment.flags & Segment::kWeightedIn) != 0)
    segment.weightIn = (bits[4 * run + 2] >> 16) / kWholeWeight;
  return segment;
}

double bezier(double start, double first, double second, double end, double t) {
  const double rest = 1 - t;
  return rest * rest * (rest * start + 3 * t * first) + t * t * (3 * rest * second + t * end);
}

double interpolated(const Segment& segment, double from, double to, double duration, double share) {
  if ((segment.flags & Segment::kConstant) != 0)
    return (segment.flags & Segment::kTakesNext) != 0 ? to : from;
  if ((segment.flags & Segment::kCubic) == 0) return from + (to - from) * share;
  double t = 0.5;  // Where the curve's own time is `share`, by bisection.
  for (int halving = 2; halving < 40; ++halving)
    t += std::ldexp(bezier(0, segment.weightOut, 1 - segment.weightIn, 1, t) < share ? 1 : -1, -halving);
  return bezier(from, from + segment.slopeOut * segment.weightOut * duration,
                to - segment.slopeIn * segment.weightIn * duration, to, t);
}

class Curve {
 public:
  explicit Curve(const Record& record)
      : record_(record),
        times_(record["KeyTime"].array<double>()),
        values_(record["KeyValueFloat"].array<double>()) {
    times_.resize(std::min(times_.size(), values_.size()));
    values_.resize(times_.size());
  }

  [[nodiscard]] std::optional<double> at(double ticks) const {
    if (times_.empty()) return std::nullopt;
    const double length = times_.back() - times_.front();
    if (!(length > 0) || (ticks >= times_.front() && ticks <= times_.back())) return betweenKeys(ticks);
    // Outside its keys it holds still, or it cycles: as it is, mirrored, or from where the last cycle ended.
    const Record& rule = record_[ticks < times_.front() ? "Pre-Extrapolation" : "Post-Extrapolation"];
    const std::vector<Value>& type = rule["Type"].values;
    if (type.empty()) return betweenKeys(ticks);
    const char letter = type[0].data.empty() ? static_cast<char>(type[0].whole) : type[0].data[0];
    if (letter != 'R' && letter != 'M' && letter != 'A') return betweenKeys(ticks);
    const double most = rule["Repetition"].whole() < 0 ? INFINITY : rule["Repetition"].number(0, INFINITY);
    const double cycles =
        std::clamp(std::floor((ticks - times_.front()) / length), -std::abs(most), std::abs(most));
    const double inCycle = ticks - cycles * length;
    const bool runsBackwards = letter == 'M' && std::fmod(cycles, 2) != 0;
    return betweenKeys(runsBackwards ? times_.front() + times_.back() - inCycle : inCycle) +
           (letter == 'A' ? cycles * (values_.back() - values_.front()) : 0);
  }

 private:
  [[nodiscard]] double betweenKeys(double ticks) const {
    // A frame's time in seconds is not exact, and a stepped key must not be missed by that.
    constexpr double kSlack = 1e-7 * kTicksPerSecond;
    const auto next =
        std::ranges::find_if(times_, [&](double time) { return time > ticks + kSlack; }) - times_.begin();
    if (next == 0) return values_[0];
    if (next == std::ssize(times_) || ticks - times_[next - 1] < kSlack) return values_[next - 1];
    const double duration = times_[next] - times_[next - 1];
    return interpolated(segmentAfter(record_, next - 1), values_[next - 1], values_[next],
                        duration / kTicksPerSecond, (ticks - times_[next - 1]) / duration);
  }

  const Record& record_;
  std::vector<double> times_;
  std::vector<double> values_;
};

}  // namespace

std::optional<double> curveValueAt(const Record& curve, double seconds) {
  return Curve(curve).at(seconds * kTicksPerSecond);
}

}  // namespace impostor::fbx
