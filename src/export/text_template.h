// Putting values into the text of shaders, scenes and pages.
#pragma once

#include <fmt/format.h>

#include <glm/glm.hpp>
#include <map>

#include "base/bytes.h"
#include "base/json.h"

namespace impostor {

// Replaces each @@key@@. Values are not searched in turn, so users' text cannot name a key.
inline Bytes filled(std::string_view text, const std::map<std::string_view, std::string>& values) {
  constexpr std::string_view kMark = "@@";
  Bytes result;
  for (bool isKey = false;; isKey = !isKey) {
    const std::string_view part = text.substr(0, text.find(kMark));
    append(result, isKey ? asBytes(values.at(part)) : asBytes(part));
    if (part.size() == text.size()) return result;
    text.remove_prefix(part.size() + kMark.size());
  }
}

// Without control characters, JSON's spelling is also Godot's, Rust's and YAML's.
inline std::string stringLiteral(const std::string& text) {
  return Json(text).dump();
}

// For where there is no way to escape: all but ASCII letters and digits become underscores.
inline std::string plainName(std::string name) {
  const auto isPlain = [](char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= 'a' && letter <= 'z');
  };
  std::ranges::replace_if(name, std::not_fn(isPlain), '_');
  return name;
}

// "1.0, 0.25": single precision, each with a point or an exponent.
template <glm::length_t Length, class Number>
std::string floatList(glm::vec<Length, Number> vector) {
  std::string text;
  for (int axis = 0; axis < Length; ++axis)
    text += fmt::format("{}{:#}", axis > 0 ? ", " : "", static_cast<float>(vector[axis]));
  return text;
}

}  // namespace impostor
