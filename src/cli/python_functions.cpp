#include "cli/python_functions.h"

namespace impostor {
namespace {

constexpr const char* kPythonHead =
    R"("""A function for each command. scripts/generate writes this file from the program's own option tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from impostor._run import Report, Sources, StrPath, Text, run
)";

std::string keywordOf(const Option& option) {
  std::string keyword = option.key;
  std::ranges::replace(keyword, '-', '_');
  return keyword == "for" ? "for_" : keyword;
}

std::string pythonTypeOf(const Binding& value) {
  // The words of a choice are in lower case, and placeholders in capitals.
  if (value.type == ValueType::Text && value.valueName.find('|') != std::string::npos &&
      lowerCase(value.valueName) == value.valueName) {
    constexpr size_t kLongestOnOneLine = 48;
    const std::vector<std::string_view> words = split(value.valueName, '|');
    if (value.valueName.size() <= kLongestOnOneLine)
      return fmt::format(R"(Literal["{}"])", fmt::join(words, R"(", ")"));
    return fmt::format("Literal[\n        \"{}\",\n    ]", fmt::join(words, "\",\n        \""));
  }
  if (value.repeats)
    return value.type == ValueType::File ? "StrPath | Sequence[StrPath]" : "str | Sequence[str]";
  constexpr Names<ValueType, 5> kTypes{{"bool", "int", "float", "Text", "StrPath"}};
  return std::string(kTypes(value.type));
}

std::string pythonFunctionOf(const Command& command) {
  std::string parameters;
  for (const Command::Argument& argument : command.arguments)
    parameters +=
        fmt::format("    {}: {},\n", lowerCase(argument.name), argument.repeats ? "Sources" : "StrPath");
  if (const Option* output = findOption(command.options, "output"))
    parameters +=
        output->byDefault.empty() ? "    output: StrPath,\n" : "    output: StrPath | None = None,\n";
  parameters += "    *,\n";
  std::vector<std::string> repeating;
  for (const Option& option : rowsOf(command.options)) {
    if (option.key == "output" || option.key == "json") continue;
    parameters += fmt::format("    {}: {} | None = None,\n", keywordOf(option), pythonTypeOf(option.value));
    if (option.value.repeats) repeating.push_back(keywordOf(option));
  }
  std::vector<std::string> inputs;
  for (const Command::Argument& argument : command.arguments) inputs.push_back(lowerCase(argument.name));
  return fmt::format(R"(

def {0}(
{1}) -> Report:
    """{2}.

    `impostor {0} --help` explains the keywords.
    """
    return run("{0}", locals(), inputs="{3}", repeating="{4}")
)",
                     command.name, parameters, command.summary, fmt::join(inputs, " "),
                     fmt::join(repeating, " "));
}

}  // namespace

std::string pythonFunctions(const std::vector<Command>& commands) {
  std::string text = kPythonHead;
  for (const Command& command : commands) text += pythonFunctionOf(command);
  return text;
}

}  // namespace impostor
