#include "cli/command_line.h"

#include <CLI/CLI.hpp>

#include "base/text.h"
#include "cli/help.h"

namespace impostor {
namespace {

// Values stay text here, so that flags and settings files are checked by the same code. As with a
// compiler, a later flag overrides an earlier one, unless it repeats.
void declare(const Option& option, CLI::App& app, CommandLine& line) {
  const std::string names =
      (option.shortFlag != 0 ? std::string{'-', option.shortFlag, ','} : "") + "--" + option.key;
  const auto store = [&line, &option](const CLI::results_t& given) {
    line.options[option.key] = option.value.repeats ? given : std::vector{given.back()};
    if (option.key == "node" && given.size() > 1)
      line.notes.push_back({code::kNodeRepeated, "--node is given more than once, and only the last counts",
                            "to bake several, give each to --include"});
    return true;
  };
  CLI::Option* declared = app.add_option(names, store)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (option.value.type == ValueType::Flag) declared->expected(0);
}

Error unknownFlag(const std::string& word, const Command& command, const std::vector<Command>& commands) {
  const std::string flag = word.substr(0, word.find('='));
  const auto isThatFlag = [&](const Option& option) {
    return flag == "--" + option.key || flag == std::string{'-', option.shortFlag};
  };
  std::vector<std::string> owners;
  for (const Command& other : commands) {
    if (std::ranges::any_of(rowsOf(other.options), isThatFlag))
      owners.push_back(fmt::format("`impostor {}`", other.name));
  }
  std::string named;
  for (size_t index = 0; index < owners.size(); ++index)
    named += (index == 0 ? "" : index + 1 == owners.size() ? " and " : ", ") + owners[index];
  std::vector<std::string> flags;
  for (const Option& option : rowsOf(command.options)) flags.push_back("--" + option.key);
  std::string remedy = owners.empty() ? suggestNearest(flag, flags) : "it belongs to " + named;
  if (!owners.empty() && std::ranges::count(flags, flag + "es") > 0)
    remedy += fmt::format(", and here it is {}es", flag);
  return usageError(fmt::format("{} has no option {}", command.name, inQuotes(flag)), remedy);
}

CommandLine parseFor(const Command& command, std::span<const std::string> words,
                     const std::vector<Command>& commands) {
  CommandLine line{&command, std::vector<std::string>(command.arguments.size()), {}, {}};
  CLI::App app;
  app.allow_extras()->allow_windows_style_options(false);  // Else a path may pass for one.
  for (size_t index = 0; index < line.arguments.size(); ++index)
    app.add_option(command.arguments[index].name, line.arguments[index]);
  for (const OptionGroup& group : command.options) {
    for (const Option& option : group.options) declare(option, app, line);
  }
  const std::string seeHelp = fmt::format("see `impostor {} --help`", command.name);
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return {nullptr, {}, {}, commandHelp(command)};
  } catch (const CLI::ParseError& error) {
    throw usageError(error.what(), seeHelp);
  }
  // CLI11 would read a repeated argument such as "[trees]" as a list, so those are taken from its leftovers.
  for (bool flagsHaveEnded = false; const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(flagsHaveEnded, true)) continue;
    if (word.size() > 1 && word.starts_with('-') && !flagsHaveEnded)
      throw unknownFlag(word, command, commands);
    if (command.arguments.empty() || !command.arguments.back().repeats || word.empty())
      throw usageError("unexpected argument " + inQuotes(word), seeHelp);
    line.arguments.push_back(word);
  }
  for (size_t index = 0; index < command.arguments.size(); ++index) {
    if (line.arguments[index].empty())
      throw usageError(command.arguments[index].name + " is missing", seeHelp);
  }
  return line;
}

}  // namespace

CommandLine parseCommandLine(std::span<const std::string> words, const std::vector<Command>& commands) {
  if (words.size() < 2) throw usageError("no command was given", "see `impostor --help`");
  const std::string_view first = words[1];
  if (first == "--help" || first == "-h" || first == "help") return {nullptr, {}, {}, programHelp(commands)};
  if (first == "--version") return {nullptr, {}, {}, "impostor " IMPOSTOR_VERSION "\n"};
  if (first == "--generate")
    return {nullptr, {}, {}, generateText(words.size() == 3 ? words[2] : "", commands)};
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == first) return parseFor(command, words.subspan(2), commands);
    names.push_back(command.name);
  }
  throw usageError("there is no command " + inQuotes(first), suggestNearest(first, names));
}

}  // namespace impostor
