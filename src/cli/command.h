// A command as data: its arguments, its help and what it runs.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "base/thread_pool.h"
#include "cli/console.h"
#include "jobs/batch.h"
#include "review/open_atlas.h"

namespace impostor {

// The options that several commands have.
struct RunOptions : ExportRun {
  std::string output;
  std::optional<int> jobs;
  std::optional<Shard> shard;
  AssetChoice asset;
  bool force = false;
  bool json = false;
  bool quiet = false;

  // The command's `own` rows, and then those of depfile, keep-unchanged, shard, force, jobs and json that are
  // named, and quiet.
  OptionGroup rows(std::vector<Option> own, std::initializer_list<std::string_view> keys);
  Option outputRow(const char* valueName, const char* help, std::string_view extension = {});
  OptionGroup assetRows();
};

struct Invocation {
  std::vector<std::string> arguments;
  OptionValues given;
  const RunOptions& run;
  Console& console;
  Warnings& warnings;              // Printed and reported even if the command then fails.
  nlohmann::ordered_json& report;  // What --json prints, likewise.
  bool hasJobserver;

  // As many threads as --jobs, IMPOSTOR_JOBS or the machine says.
  [[nodiscard]] int threads() const;
  // Unless --jobs is given, they share the cores with the rest of a `make -j`.
  [[nodiscard]] ThreadPool startThreads() const;

  // The value of --output, which the command needs.
  [[nodiscard]] std::string output() const;
};

struct Command {
  struct Argument {
    std::string name;
    std::string help;
    bool repeats = false;  // Only the last may.
  };

  std::string name;
  std::string summary;
  std::vector<Argument> arguments;
  OptionGroups options;
  std::vector<std::string> examples;
  std::function<void(const Invocation&)>
      run;                                   // Once the options are applied. It owns what they are bound to.
  std::string notes = {};                    // Markdown, for the manual.
  std::vector<std::string> commonKeys = {};  // Where options are many, --help starts with these.
};

Command bakeCommand(RunOptions& run);
Command batchCommand(RunOptions& run);
Command inspectCommand(RunOptions& run);
Command renderCommand(RunOptions& run);
Command checkCommand(RunOptions& run);
Command exportCommand(RunOptions& run);
Command packCommand(RunOptions& run);
Command levelCommand(RunOptions& run);
Command previewCommand(RunOptions& run);
Command doctorCommand(RunOptions& run);

std::vector<Command> allCommands(RunOptions& run);

}  // namespace impostor
