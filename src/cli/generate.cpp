#include "cli/help.h"

#include "cli/python_functions.h"
#include "options/schemas.h"

namespace impostor {
namespace {

std::string replaced(std::string_view text, std::initializer_list<std::pair<char, const char*>> spellings) {
  std::string result;
  for (const char letter : text) {
    const auto* found = std::ranges::find(spellings, letter, &std::pair<char, const char*>::first);
    result += found == spellings.end() ? std::string(1, letter) : found->second;
  }
  return result;
}

std::string roff(std::string_view text) {
  return replaced(text, {{'-', "\\-"}, {'\\', "\\e"}, {'\'', "\\(aq"}});
}

std::string zshQuoted(std::string_view text) {
  return replaced(text, {{'\'', "'\\''"}, {':', "\\:"}, {'[', "\\["}, {']', "\\]"}});
}

// The words of "one|two|X,Y,Z", with spaces between; placeholders are in capitals.
std::string choicesOf(const Option& option) {
  std::vector<std::string_view> words = split(option.value.valueName, '|');
  std::erase_if(words, [](std::string_view word) { return lowerCase(word) != word; });
  return fmt::format("{}", fmt::join(words, " "));
}

std::string manPage(const std::vector<Command>& commands) {
  std::string text = fmt::format(
      ".TH IMPOSTOR 1 \"\" \"impostor {}\"\n.ad l\n.SH NAME\nimpostor \\- {}\n.SH SYNOPSIS\n.nf\n",
      IMPOSTOR_VERSION, kTagline);
  for (const Command& command : commands) text += roff(synopsisOf(command)) + "\n";
  text += ".fi\n.SH COMMANDS\n";
  for (const Command& command : commands) {
    text += fmt::format(".SS {}\n{}.\n", command.name, roff(command.summary));
    for (const Command::Argument& argument : command.arguments)
      text += fmt::format(".TP\n.I {}\n{}\n", argument.name, roff(argument.help));
    for (const Option& option : rowsOf(command.options))
      text += fmt::format(".TP\n.B {}\n{}\n", roff(flagsOf(option)), roff(descriptionOf(option)));
    text += ".PP\n.nf\n";
    for (const std::string& example : command.examples) text += roff(example) + "\n";
    text += ".fi\n";
  }
  return text +
         ".SH EXIT STATUS\n.nf\n0  done\n1  internal error\n2  wrong usage or settings\n3  an input is "
         "missing, broken or over a limit\n"
         "4  an output could not be written\n5  the renderer is not available\n6  a quality gate "
         "failed\n.fi\n"
         ".SH SEE ALSO\nThe manual in share/doc/impostor.\n";
}

std::string bashCompletion(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += command.name + " ";
    std::string flags = "--help";
    for (const Option& option : rowsOf(command.options)) {
      flags += " --" + option.key;
      if (choicesOf(option).empty()) continue;
      cases += fmt::format("    {}:--{}:*) words='{}' ;;\n", command.name, option.key, choicesOf(option));
    }
    cases += fmt::format("    {}:*:-*) words='{}' ;;\n", command.name, flags);
  }
  return fmt::format(R"bash(_impostor() {{
  local words=''
  case ${{COMP_WORDS[1]}}:$3:$2 in
{}  esac
  ((COMP_CWORD > 1)) || words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _impostor impostor
)bash",
                     cases, names);
}

std::string zshCompletion(const std::vector<Command>& commands) {
  std::string text = "#compdef impostor\n\nif ((CURRENT == 2)); then\n  _values command";
  for (const Command& command : commands)
    text += fmt::format(" \\\n    '{}[{}]'", command.name, zshQuoted(command.summary));
  text += "\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const Command& command : commands) {
    text += fmt::format("  {}) _arguments '*:file:_files'", command.name);
    for (const Option& option : rowsOf(command.options)) {
      const std::string action =
          option.value.type == ValueType::File ? "_files" : fmt::format("({})", choicesOf(option));
      text += fmt::format(" \\\n    '--{}[{}]{}'", option.key, zshQuoted(option.help),
                          option.value.type == ValueType::Flag ? "" : ":value:" + action);
    }
    text += " ;;\n";
  }
  return text + "esac\n";
}

constexpr const char* kManualHead = R"(# Commands

This is the reference for every command and option. [One tree](one-tree.md) and [A folder of models](folder.md) show them in use.

`impostor COMMAND --help` prints the same options, with examples. An option that does not apply is a usage error, and a
later flag overrides an earlier one. `impostor --generate man|bash|zsh|markdown` prints the man page, a completion script or this page.

| Exit | Meaning |
|---|---|
| 0 | Done |
| 1 | Internal error |
| 2 | Wrong usage or settings |
| 3 | An input is missing, broken, unsupported, empty or over a limit; or a warning under `--strict` |
| 4 | An output could not be written |
| 5 | The requested renderer is not available |
| 6 | A quality gate failed, or cannot be reached within the budget |

| Variable | Effect |
|---|---|
| `IMPOSTOR_JOBS` | The default of `--jobs`. Without it, the usable cores follow CPU affinity and control-group quotas |
| `IMPOSTOR_SIMD` | Forces one of the instruction sets that `impostor doctor` lists. The output is the same |
| `NO_COLOR` | No colour on a terminal |
)";

std::string asCell(const std::string& text) {
  return fmt::format("{}", fmt::join(split(text, '|'), "\\|"));
}

std::string sameAsBake(const OptionGroup& group) {
  std::vector<std::string> flags;
  for (const Option& option : group.options) flags.push_back(fmt::format("`--{}`", option.key));
  return fmt::format("\n{}, as for [bake](#bake): {}.\n", group.title, fmt::join(flags, ", "));
}

std::string manualPage(const std::vector<Command>& commands) {
  std::string text = kManualHead;
  for (const Command& command : commands) {
    text += fmt::format("\n## {}\n\n    {}\n\n{}.{}{}\n", command.name, synopsisOf(command), command.summary,
                        command.notes.empty() ? "" : " ", command.notes);
    for (const Command::Argument& argument : command.arguments)
      text += fmt::format("\n- `{}`: {}.\n", argument.name, argument.help);
    for (const OptionGroup& group : command.options) {
      // `bake` comes first, and has these tables.
      const auto isOfBake = [](const Option& option) {
        const Option* own = findOption(settingsKeys(), option.key);
        return own != nullptr && own->help == option.help;
      };
      if (&command != commands.data() && std::ranges::all_of(group.options, isOfBake)) {
        text += sameAsBake(group);
        continue;
      }
      text += fmt::format("\n| {} | Default | Meaning |\n|---|---|---|\n", group.title);
      for (const Option& option : group.options)
        text += fmt::format("| `{}` | {} | {} |\n", asCell(flagsOf(option)), defaultOf(option),
                            asCell(option.help));
    }
  }
  return text;
}

}  // namespace

std::string generateText(std::string_view kind, const std::vector<Command>& commands) {
  if (kind == "man") return manPage(commands);
  if (kind == "bash") return bashCompletion(commands);
  if (kind == "zsh") return zshCompletion(commands);
  if (kind == "markdown") return manualPage(commands);
  if (kind == "python") return pythonFunctions(commands);
  if (kind == "settings-schema") return settingsSchema();
  if (kind == "jobs-schema") return jobsSchema();
  throw usageError("--generate cannot be " + inQuotes(kind),
                   "give one of man, bash, zsh, markdown, python, settings-schema, jobs-schema");
}

}  // namespace impostor
