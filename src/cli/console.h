// Everything that the program prints. Messages go to standard error, one line each; results to standard
// output.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>

#include "base/error.h"

namespace impostor {

// Any thread may call it.
class Console {
 public:
  Console();

  // With --json, standard output holds only the report, so text results are dropped.
  void reserveOutputForJson() { json_ = true; }
  [[nodiscard]] bool wantsJson() const { return json_; }

  void beQuiet() { isQuiet_ = true; }

  void warn(const Diagnostic& diagnostic);
  void fail(const Diagnostic& diagnostic);

  // A line of a command's result.
  void result(std::string_view line) const;

  // A line on standard error, terminal or not.
  void note(std::string_view line);

  // Only on a terminal.
  void summary(std::string_view line);

  // A bar on a terminal. Elsewhere it is a line now and then, once the run has turned out to be long.
  void progress(std::string_view label, size_t done, size_t total);

  void clearProgress() { writeOverProgress(""); }

 private:
  void diagnose(const Diagnostic& diagnostic, std::string_view severity, int color);
  void logProgress(std::string_view label, size_t done, size_t total);
  void writeOverProgress(const std::string& text);

  bool isTerminal_;
  bool usesColor_;
  bool json_ = false;
  bool isQuiet_ = false;
  std::mutex mutex_;
  size_t progressWidth_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<std::chrono::steady_clock::time_point> lastProgress_;
};

// Throws `write-failed` if the text does not get there.
void writeStandardOutput(std::string_view text);

}  // namespace impostor
