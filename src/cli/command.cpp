#include "cli/command.h"

#include <cstdlib>

#include "base/cores.h"
#include "base/limits.h"
#include "base/text.h"

namespace impostor {
namespace {

Shard parseShard(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const std::optional<uint32_t> index = parseNumber<uint32_t>(parts.front());
  const std::optional<uint32_t> count = parseNumber<uint32_t>(parts.back());
  if (parts.size() != 2 || !index || !count || *index >= *count)
    throw expected("I/N, with I from 0 to N - 1");
  return {*index, *count};
}

}  // namespace

int Invocation::threads() const {
  if (run.jobs) return *run.jobs;
  const char* variable = std::getenv("IMPOSTOR_JOBS");
  if (variable == nullptr || *variable == '\0') return usableCores();
  const int jobs = parseNumber<int>(variable).value_or(0);
  if (jobs >= 1 && jobs <= limit::kJobs) return jobs;
  throw usageError("IMPOSTOR_JOBS cannot be " + inQuotes(variable),
                   fmt::format("give a whole number from 1 to {}", limit::kJobs));
}

ThreadPool Invocation::startThreads() const {
  return ThreadPool(threads(), hasJobserver && !run.jobs);
}

std::string Invocation::output() const {
  if (run.output.empty()) throw usageError("--output is missing", "say where to write with -o");
  return run.output;
}

std::vector<Command> allCommands(RunOptions& run) {
  return {bakeCommand(run),    batchCommand(run),  inspectCommand(run), renderCommand(run),
          checkCommand(run),   exportCommand(run), packCommand(run),    levelCommand(run),
          previewCommand(run), doctorCommand(run)};
}

OptionGroup RunOptions::rows(std::vector<Option> own, std::initializer_list<std::string_view> keys) {
  const auto spellShard = [](Shard part) { return fmt::format("{}/{}", part.index, part.count); };
  const Condition lastRun{[this] { return !shard; }, "the last run, which has no --shard"};
  const OptionGroups common{
      {"",
       {{"shard",
         bindMember(shard, {ValueType::Text, "I/N"}, parseShard, spellShard),
         "Only every Nth job, starting with job I (from 0)",
         {},
         "0/1"},
        {"force", flag(force), "Also make again what is up to date"},
        {"depfile", path(depfile, "FILE"), "List every file read, for Make and Ninja", lastRun},
        {"keep-unchanged", flag(keepUnchanged), "Leave identical outputs untouched, for Ninja's restat",
         lastRun},
        {"jobs",
         integer(jobs, "N", 1, limit::kJobs),
         "Threads; never changes the output",
         {},
         "IMPOSTOR_JOBS, else the usable cores",
         'j'},
        {"json", flag(json), "Print one JSON report, on failure too"},
        {"quiet",
         flag(quiet),
         "Show no progress; results, warnings and errors are still printed",
         {},
         "",
         'q'}}}};
  for (const std::string_view key : keys) own.push_back(*findOption(common, key));
  own.push_back(*findOption(common, "quiet"));
  return {"Run", own};
}

Option RunOptions::outputRow(const char* valueName, const char* help, std::string_view extension) {
  return {"output", path(output, valueName, extension), help, {}, "", 'o'};
}

OptionGroup RunOptions::assetRows() {
  return {"Of a pack",
          {{"asset", words(asset.name, "NAME"), "Which asset"},
           {"frame", integer(asset.frame, "N", 0), "Which of its frames, from 0", {}, "0"}}};
}

}  // namespace impostor
