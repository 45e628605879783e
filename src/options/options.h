// Options as data. Flags, help, settings files, their schemas, a manifest's record, the man page and
// completions all come from rows of these.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>

#include "base/error.h"
#include "base/files.h"
#include "base/names.h"
#include "base/text.h"

namespace impostor {

// What was given, by key and as it is spelled on a command line. Only an option that repeats has several
// texts.
using OptionValues = std::map<std::string, std::vector<std::string>>;

enum class ValueType { Flag, Integer, Number, Text, File };

inline constexpr double kNoBound = 1e30;

// How an option's text becomes a member of some settings, and that member text again. The settings must
// outlive it.
struct Binding {
  ValueType type;
  std::string valueName;  // A choice of words is written "one|two".
  std::function<void(const std::string&)> read = {};
  std::function<std::vector<std::string>()> spell = {};
  std::vector<std::string> initial = {};  // The member's spelling when it was bound.
  bool repeats = false;
  double least = -kNoBound;
  double most = kNoBound;
};

struct Condition {
  std::function<bool()> holds;
  std::string needs;  // Completes "applies only with".
};

struct Option {
  std::string key;  // The flag without its dashes, and the key in a settings file.
  Binding value;
  std::string help;
  std::optional<Condition> condition = {};
  std::string byDefault = {};  // In words, where the member's own default does not tell.
  char shortFlag = 0;

  [[nodiscard]] bool applies() const { return !condition || condition->holds(); }
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

using OptionGroups = std::vector<OptionGroup>;

std::vector<Option> rowsOf(const OptionGroups& groups);
const Option* findOption(const OptionGroups& groups, std::string_view key);

// The rows without their members, to declare options whose values are parsed later.
OptionGroups unbound(OptionGroups groups);

// Sets the members. Throws `usage` for a value that its row cannot take.
void assignOptions(const OptionGroups& groups, const OptionValues& values);

// The same, and then throws `usage` for an option that was given but does not apply.
void applyOptions(const OptionGroups& groups, const OptionValues& values);

// The members of the rows that apply.
OptionValues spellOptions(const OptionGroups& groups);

inline Error usageError(std::string cause, std::string remedy) {
  return {code::kUsage, std::move(cause), std::move(remedy)};
}

Error invalidOption(const std::string& key, std::string_view text, const std::string& expected);

// For a binding to throw. assignOptions() adds the cause.
inline Error expected(const std::string& what) {
  return usageError("", "give " + what);
}

// The remedy for an unknown word: the candidate that takes the fewest edits to reach.
std::string suggestNearest(std::string_view word, const std::vector<std::string>& candidates);

// The member may be a value, an optional one, or for an option that repeats a vector of them.
template <class Member, class Parse, class Spell>
Binding bindMember(Member& member, Binding binding, Parse parse, Spell spell) {
  constexpr bool kRepeats = requires(const std::string& text) {
    member.emplace_back(parse(text));
  };
  binding.repeats = kRepeats;
  binding.read = [&member, parse](const std::string& text) {
    if constexpr (kRepeats) {
      member.emplace_back(parse(text));
    } else {
      member = parse(text);
    }
  };
  binding.spell = [&member, spell] {
    std::vector<std::string> texts;
    if constexpr (kRepeats) {
      for (const auto& item : member) texts.emplace_back(spell(item));
    } else if constexpr (requires { member.has_value(); }) {
      if (member) texts.emplace_back(spell(*member));
    } else {
      texts.emplace_back(spell(member));
    }
    return texts;
  };
  binding.initial = binding.spell();
  return binding;
}

// Giving it sets the member to `whenGiven`.
Binding flag(bool& member, bool whenGiven = true);

int parseInteger(const std::string& text, int least, int most);
double parseReal(const std::string& text, double least, double most);

template <class Member>
Binding integer(Member& member, const char* name, int least, int most = 1'000'000'000) {
  return bindMember(
      member, {.type = ValueType::Integer, .valueName = name, .least = 1.0 * least, .most = 1.0 * most},
      [=](const std::string& text) { return parseInteger(text, least, most); },
      [](int value) { return fmt::to_string(value); });
}

template <class Member>
Binding number(Member& member, const char* name, double least = -kNoBound, double most = kNoBound) {
  return bindMember(
      member, {.type = ValueType::Number, .valueName = name, .least = least, .most = most},
      [=](const std::string& text) { return parseReal(text, least, most); },
      [](auto value) { return fmt::to_string(value); });
}

template <class Member>
Binding words(Member& member, const char* name) {
  return bindMember(member, {ValueType::Text, name}, std::identity(), std::identity());
}

// With an `extension`, the name must end in it.
template <class Member>
Binding path(Member& member, const char* name, std::string_view extension = {}) {
  const auto parse = [extension](const std::string& text) {
    const std::string own = extensionOf(text);
    if (!extension.empty() && (own == ".htm" ? ".html" : own) != extension)
      throw expected(fmt::format("a name that ends in {}", extension));
    return text;
  };
  return bindMember(member, {ValueType::File, name}, parse, [](const Path& value) { return textOf(value); });
}

template <class Member, class Enum, size_t Count>
Binding oneOf(Member& member, const Names<Enum, Count>& names) {
  const auto parse = [names](const std::string& text) {
    if (const std::optional<Enum> value = names.find(text)) return *value;
    throw expected(fmt::format("one of {}", fmt::join(names.words, ", ")));
  };
  return bindMember(member, {ValueType::Text, fmt::format("{}", fmt::join(names.words, "|"))}, parse, names);
}

}  // namespace impostor
