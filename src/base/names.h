// Enumerations that users spell as words.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace impostor {

// `words` lists the enumerators' spellings in the order of their values.
template <class Enum, size_t Count>
struct Names {
  std::array<std::string_view, Count> words;

  constexpr std::string_view operator()(Enum value) const { return words[static_cast<size_t>(value)]; }

  [[nodiscard]] constexpr std::optional<Enum> find(std::string_view word) const {
    for (size_t index = 0; index < Count; ++index) {
      if (words[index] == word) return static_cast<Enum>(index);
    }
    return std::nullopt;
  }
};

// An array with one item for each enumerator.
template <class Enum, class Item, size_t Count>
struct EnumArray {
  std::array<Item, Count> items{};

  constexpr Item& operator[](Enum key) { return items[static_cast<size_t>(key)]; }
  constexpr const Item& operator[](Enum key) const { return items[static_cast<size_t>(key)]; }
};

}  // namespace impostor
