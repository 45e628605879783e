#include "options/options.h"

#include <algorithm>

namespace impostor {

std::vector<Option> rowsOf(const OptionGroups& groups) {
  std::vector<Option> rows;
  for (const OptionGroup& group : groups) rows.insert(rows.end(), group.options.begin(), group.options.end());
  return rows;
}

const Option* findOption(const OptionGroups& groups, std::string_view key) {
  for (const OptionGroup& group : groups) {
    if (const auto found = std::ranges::find(group.options, key, &Option::key); found != group.options.end())
      return &*found;
  }
  return nullptr;
}

OptionGroups unbound(OptionGroups groups) {
  for (OptionGroup& group : groups) {
    for (Option& option : group.options) {
      option.value.read = {};
      option.value.spell = {};
      option.condition.reset();
    }
  }
  return groups;
}

void assignOptions(const OptionGroups& groups, const OptionValues& values) {
  for (const auto& [key, texts] : values) {
    const Option* option = findOption(groups, key);
    if (option == nullptr || !option->value.read) continue;
    for (const std::string& text : texts) {
      try {
        option->value.read(text);
      } catch (Error& error) {
        error.diagnostic.cause = invalidOption(key, text, "").diagnostic.cause;
        throw;
      }
    }
  }
}

void applyOptions(const OptionGroups& groups, const OptionValues& values) {
  assignOptions(groups, values);
  for (const auto& [key, texts] : values) {
    const Option* option = findOption(groups, key);
    if (option == nullptr || !option->condition || option->applies()) continue;
    if (option->value.type == ValueType::Flag && texts[0] == "false") continue;
    throw usageError(fmt::format("--{} applies only with {}", key, option->condition->needs), "leave it out");
  }
}

OptionValues spellOptions(const OptionGroups& groups) {
  OptionValues values;
  for (const Option& option : rowsOf(groups)) {
    if (option.applies() && !option.value.spell().empty()) values[option.key] = option.value.spell();
  }
  return values;
}

Error invalidOption(const std::string& key, std::string_view text, const std::string& expected) {
  return usageError(fmt::format("--{} cannot be {}", key, inQuotes(text)), "give " + expected);
}

std::string suggestNearest(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string start = lowerCase(word.substr(0, 64));
  const auto nearest = std::ranges::min_element(
      candidates, {}, [&](const std::string& candidate) { return editDistance(start, candidate); });
  return fmt::format("did you mean {}?", inQuotes(*nearest));
}

Binding flag(bool& member, bool whenGiven) {
  const auto parse = [=](const std::string& text) {
    if (text != "true" && text != "false") throw expected("true or false");
    return (text == "true") == whenGiven;
  };
  return bindMember(member, {ValueType::Flag, ""}, parse,
                    [=](bool value) { return fmt::to_string(value == whenGiven); });
}

int parseInteger(const std::string& text, int least, int most) {
  const std::optional<int> value = parseNumber<int>(text);
  if (!value || *value < least) throw expected(fmt::format("a whole number, {} or more", least));
  if (*value > most) throw expected(fmt::format("a whole number up to the limit of {}", most));
  return *value;
}

double parseReal(const std::string& text, double least, double most) {
  const std::optional<double> value = parseNumber<double>(text);
  if (!value) throw expected("a number, with a point for decimals");
  if (*value < least && most == kNoBound) throw expected(fmt::format("{} or more", least));
  if (*value < least || *value > most) throw expected(fmt::format("a number from {} to {}", least, most));
  return *value + 0;  // Never -0.
}

}  // namespace impostor
