#include "cli/help.h"

namespace impostor {
namespace {

std::string entry(const std::string& term, const std::string& description) {
  constexpr size_t kTermWidth = 26;
  if (term.size() >= kTermWidth) return fmt::format("  {}\n  {:{}}{}\n", term, "", kTermWidth, description);
  return fmt::format("  {:{}}{}\n", term, kTermWidth, description);
}

OptionGroups commonFirst(const Command& command) {
  OptionGroups groups{{"Common", {}}};
  for (const std::string& key : command.commonKeys)
    groups[0].options.push_back(*findOption(command.options, key));
  for (const OptionGroup& group : command.options) {
    std::erase_if(groups.emplace_back(group).options, [&](const Option& option) {
      return std::ranges::count(command.commonKeys, option.key) > 0;
    });
  }
  std::erase_if(groups, [](const OptionGroup& group) { return group.options.empty(); });
  return groups;
}

}  // namespace

std::string synopsisOf(const Command& command) {
  std::string text = "impostor " + command.name;
  for (const Command::Argument& argument : command.arguments)
    text += " " + argument.name + (argument.repeats ? "..." : "");
  if (const Option* output = findOption(command.options, "output");
      output != nullptr && output->byDefault.empty())
    text += " -o " + output->value.valueName;
  return text + " [options]";
}

std::string flagsOf(const Option& option) {
  return (option.shortFlag != 0 ? fmt::format("-{}, --", option.shortFlag) : "--") + option.key +
         (option.value.valueName.empty() ? "" : " " + option.value.valueName);
}

std::string defaultOf(const Option& option) {
  const bool isSpelled =
      option.byDefault.empty() && option.value.type != ValueType::Flag && !option.value.initial.empty();
  return isSpelled ? option.value.initial[0] : option.byDefault;
}

std::string descriptionOf(const Option& option) {
  return defaultOf(option).empty() ? option.help : fmt::format("{} [{}]", option.help, defaultOf(option));
}

std::string programHelp(const std::vector<Command>& commands) {
  std::string text =
      fmt::format("impostor: {}\n\nUsage: impostor COMMAND [options]\n\nCommands:\n", kTagline);
  for (const Command& command : commands) text += fmt::format("  {:9}{}\n", command.name, command.summary);
  text += "\nExamples:\n";
  for (const Command& command : commands) text += fmt::format("  {}\n", command.examples.front());
  return text +
         "\n`impostor COMMAND --help` lists a command's options, and `impostor --version` prints the "
         "version.\n";
}

std::string commandHelp(const Command& command) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n", command.summary, synopsisOf(command));
  for (const Command::Argument& argument : command.arguments) text += entry(argument.name, argument.help);
  for (const OptionGroup& group : commonFirst(command)) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Option& option : group.options) text += entry(flagsOf(option), descriptionOf(option));
  }
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += fmt::format("  {}\n", example);
  return text;
}

}  // namespace impostor
