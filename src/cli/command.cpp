#include "cli/command.h"

#include <cstdlib>

#include "base/cores.h"
#include "base/limits.h"
#include "base/text.h"

namespace impostor {

int Invocation::threads() const {
  if (const std::optional<int> jobs = options.integer("jobs", 1, limit::kJobs)) return *jobs;
  const char* variable = std::getenv("IMPOSTOR_JOBS");
  if (variable == nullptr || *variable == '\0') return usableCores();
  const int jobs = parseNumber<int>(variable).value_or(0);
  if (jobs >= 1 && jobs <= limit::kJobs) return jobs;
  throw usageError("IMPOSTOR_JOBS cannot be " + inQuotes(variable),
                   fmt::format("give a whole number from 1 to {}", limit::kJobs));
}

std::string Invocation::output() const {
  std::string path = options.text("output").value_or("");
  if (path.empty()) throw usageError("--output is missing", "say where to write with -o");
  return path;
}

std::vector<Command> allCommands() {
  return {bakeCommand(),  batchCommand(),  inspectCommand(), renderCommand(),
          checkCommand(), exportCommand(), previewCommand(), doctorCommand()};
}

Option outputOption(const char* valueName, const char* help) {
  return {"output", Option::Type::File, valueName, help, "", 'o'};
}

Option depfileOption() {
  return {"depfile", Option::Type::File, "FILE", "List every file read, for Make and Ninja"};
}

Option keepUnchangedOption() {
  return {"keep-unchanged", Option::Type::Flag, "", "Leave identical outputs untouched, for Ninja's restat"};
}

Option jobsOption() {
  return {"jobs",
          Option::Type::Integer,
          "N",
          "Threads; never changes the output",
          "IMPOSTOR_JOBS, else the usable cores",
          'j'};
}

Option jsonOption() {
  return {"json", Option::Type::Flag, "", "Print one JSON report, on failure too"};
}

}  // namespace impostor
