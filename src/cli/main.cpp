#include <algorithm>
#include <cstdlib>
#include <span>

#include "base/signals.h"
#include "base/simd.h"
#include "base/system/jobserver.h"
#include "base/system/process.h"
#include "cli/command_line.h"
#include "cli/report.h"

namespace impostor {
namespace {

// Runs the command, leaving its findings in `report`. False if only help was asked for.
bool dispatch(std::span<const std::string> words, Console& console, Warnings& warnings, OrderedJson& report) {
  RunOptions run;
  const std::vector<Command> commands = allCommands(run);
  const CommandLine line = parseCommandLine(words, commands);
  if (line.command == nullptr) {
    writeStandardOutput(line.text);
    return false;
  }
  report["command"] = line.command->name;
  applyOptions(line.command->options, line.options);
  if (run.json) console.reserveOutputForJson();
  if (run.quiet) console.beQuiet();
  if (const char* name = std::getenv("IMPOSTOR_SIMD"); name != nullptr && *name != '\0')
    forceInstructionSet(name);
  warnings = line.notes;
  const char* makeFlags = std::getenv("MAKEFLAGS");
  line.command->run({line.arguments, line.options, run, console, warnings, report,
                     makeFlags != nullptr && os::joinJobserver(makeFlags)});
  return true;
}

Exit run(std::span<const std::string> words, Console& console) {
  // Looked for here too, so that a command line that cannot be parsed still gets its report.
  if (std::ranges::count(words, std::string_view("--json")) > 0) console.reserveOutputForJson();
  Warnings warnings;
  OrderedJson report{{"ok", true}, {"exit", 0}};
  std::optional<Diagnostic> failure;
  try {
    if (!dispatch(words, console, warnings, report)) return Exit::Done;
  } catch (...) {
    failure = currentDiagnostic();
  }
  console.clearProgress();
  for (const Diagnostic& warning : warnings) console.warn(warning);
  report.update(describeWarnings(warnings));
  if (failure) {
    console.fail(*failure);
    report.update({{"ok", false}, {"exit", failure->code.exit}, {"error", toJson(*failure)}});
  }
  if (console.wantsJson()) writeStandardOutput(formatJson(report));
  return failure ? failure->code.exit : Exit::Done;
}

}  // namespace
}  // namespace impostor

int main(int argc, char** argv) {
  const std::vector<std::string> words = impostor::os::startProcess(argc, argv);
  impostor::installSignalHandlers();
  impostor::Console console;
  try {
    return static_cast<int>(impostor::run(words, console));
  } catch (...) {
    const impostor::Diagnostic failure = impostor::currentDiagnostic();
    console.fail(failure);
    return static_cast<int>(failure.code.exit);
  }
}
