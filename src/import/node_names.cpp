#include "import/node_names.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace impostor {

std::vector<std::string> wordsOfName(std::string_view name) {
  enum Kind { kOther, kSmall, kCapital, kDigit };
  std::vector<std::string> words;
  Kind before = kOther;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const Kind kind = std::isdigit(byte) != 0                 ? kDigit
                      : std::isupper(byte) != 0               ? kCapital
                      : std::islower(byte) != 0 || byte > 127 ? kSmall
                                                              : kOther;
    if (kind != kOther && kind != before && (before != kCapital || kind != kSmall)) words.emplace_back();
    if (kind != kOther) words.back() += static_cast<char>(std::tolower(byte));
    before = kind;
  }
  return words;
}

std::optional<DetailLevel> detailLevelOf(std::string_view name) {
  std::vector<std::string> words = wordsOfName(name);
  for (size_t index = words.size(); index > 1; --index) {
    const std::optional<int> number = parseNumber<int>(words[index - 1]);
    if (!number || words[index - 2] != "lod") continue;
    words.resize(index - 2);
    return DetailLevel{std::move(words), *number};
  }
  return std::nullopt;
}

bool namesCollider(std::string_view name) {
  constexpr std::array kPrefixes{"ucx_", "ubx_", "usp_", "ucp_", "mcdcx_"};
  constexpr std::array kAnywhere{"colonly",  "convcolonly", "occonly",       "navmesh",       "noimp",
                                 "collider", "colliders",   "collisionmesh", "collisionshape"};
  const std::string lower = lowerCase(name);
  std::vector<std::string> words = wordsOfName(name);
  if (std::ranges::any_of(kPrefixes, [&](const char* prefix) { return lower.starts_with(prefix); }) ||
      std::ranges::find_first_of(words, kAnywhere) != words.end())
    return true;
  constexpr std::array kTrailing{"mesh", "shape", "hull", "box", "lod"};
  while (!words.empty() &&
         (parseNumber<int>(words.back()) || std::ranges::count(kTrailing, words.back()) > 0))
    words.pop_back();
  return !words.empty() && (words.back() == "collision" || words.front() == "collision");
}

}  // namespace impostor
