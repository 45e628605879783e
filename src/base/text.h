// Small operations on users' text.
#pragma once

#include <charconv>
#include <cmath>
#include <glm/glm.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace impostor {

// Spells control characters as \xNN, so that a name can neither break a line nor command a terminal.
std::string printable(std::string_view text);

// A name in quotes for a message, shortened if it is very long.
std::string inQuotes(std::string_view name);

// So that it can be pasted into a shell.
std::string asShellWord(const std::string& value);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Six hex digits, after an optional #.
std::optional<glm::u8vec3> parseHexColor(std::string_view text);

// Safe on any file system, and in any letter case unlike those that are `taken`, which it then joins.
std::string uniqueFileName(std::string name, std::set<std::string>& taken);

// Levenshtein's.
size_t editDistance(std::string_view from, std::string_view to);

// The whole text as one finite number, in any locale.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace impostor
