#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

namespace impostor {

// Seconds per stage, for reports. They never reach an output file.
class Stopwatch {
 public:
  using Laps = std::vector<std::pair<std::string, double>>;

  void finished(std::string stage) {
    const Clock::time_point start = std::exchange(last_, Clock::now());
    laps_.emplace_back(std::move(stage), std::chrono::duration<double>(last_ - start).count());
  }

  [[nodiscard]] const Laps& laps() const { return laps_; }

  [[nodiscard]] double total() const { return std::chrono::duration<double>(last_ - first_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point first_ = Clock::now();
  Clock::time_point last_ = first_;
  Laps laps_;
};

}  // namespace impostor
