#include "cli/console.h"

#include <algorithm>
#include <cstdlib>

#include "base/system/process.h"
#include "base/text.h"
#include "options/options.h"

namespace impostor {
namespace {

constexpr int kRed = 31;
constexpr int kYellow = 33;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

Console::Console()
    : isTerminal_(os::terminalOfErrors() != os::Terminal::None),
      usesColor_(os::terminalOfErrors() == os::Terminal::Color && environment("NO_COLOR").empty() &&
                 environment("TERM") != "dumb") {}

void Console::warn(const Diagnostic& diagnostic) {
  diagnose(diagnostic, diagnostic.code.isNote() ? "note" : "warning", kYellow);
}

void Console::fail(const Diagnostic& diagnostic) {
  diagnose(diagnostic, "error", kRed);
}

void Console::diagnose(const Diagnostic& diagnostic, std::string_view severity, int color) {
  const std::string label =
      usesColor_ ? fmt::format("\x1b[1;{}m{}\x1b[0m", color, severity) : std::string(severity);
  writeOverProgress(
      fmt::format("{}: {}: {}; {} [{}]\n", diagnostic.file.empty() ? "impostor" : printable(diagnostic.file),
                  label, printable(diagnostic.cause), printable(diagnostic.remedy), diagnostic.code.name));
}

void Console::result(std::string_view line) const {
  if (!json_) writeStandardOutput(printable(line) + "\n");
}

void Console::note(std::string_view line) {
  writeOverProgress(printable(line) + "\n");
}

void Console::summary(std::string_view line) {
  if (isTerminal_ && !isQuiet_) note(line);
}

void Console::progress(std::string_view label, size_t done, size_t total) {
  if (isQuiet_) return;
  const std::lock_guard lock(mutex_);
  if (!isTerminal_) return logProgress(label, done, total);
  const auto now = std::chrono::steady_clock::now();
  if (lastProgress_ && now - *lastProgress_ < std::chrono::milliseconds(50)) return;
  lastProgress_ = now;
  constexpr size_t kBarWidth = 30;
  const std::string line = fmt::format("{} [{:<{}}] {:3}%", label, std::string(kBarWidth * done / total, '#'),
                                       kBarWidth, 100 * done / total);
  progressWidth_ = std::max(progressWidth_, line.size());
  os::print(os::Stream::Errors, fmt::format("\r{:<{}}", line, progressWidth_));
}

// The lines thin out as the run goes on, so that an hour's log stays short.
void Console::logProgress(std::string_view label, size_t done, size_t total) {
  using Seconds = std::chrono::duration<double>;
  const auto now = std::chrono::steady_clock::now();
  const Seconds pause = std::clamp(Seconds(now - start_) / 10, Seconds(2), Seconds(60));
  const bool endsLoggedWork = lastProgress_ && done == total;
  if (!endsLoggedWork && now - lastProgress_.value_or(start_) < pause) return;
  lastProgress_ = now;
  os::print(os::Stream::Errors, fmt::format("impostor: progress: {}, {}%\n", label, 100 * done / total));
}

void Console::writeOverProgress(const std::string& text) {
  const std::lock_guard lock(mutex_);
  const std::string blank =
      progressWidth_ == 0 ? "" : fmt::format("\r{:{}}\r", "", std::exchange(progressWidth_, 0));
  os::print(os::Stream::Errors, blank + text);
}

void writeStandardOutput(std::string_view text) {
  if (const std::error_code error = os::print(os::Stream::Output, text))
    throw Error(code::kWriteFailed, "standard output cannot be written: " + error.message(),
                "check where it is sent");
}

}  // namespace impostor
