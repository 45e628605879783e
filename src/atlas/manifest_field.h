// Reading the manifests of bakes and of exports.
#pragma once

#include <fmt/format.h>

#include "atlas/manifest.h"
#include "base/error.h"
#include "base/json.h"

namespace impostor {

inline constexpr const char* kManifestRemedy = "make it again with this version of impostor";

// A value with its place in the manifest, for messages.
class Field {
 public:
  Field(const Json& value, std::string place) : value_(value), place_(std::move(place)) {}

  [[nodiscard]] const Json& json() const { return value_; }
  [[nodiscard]] bool has(const std::string& key) const { return value_.contains(key); }

  Field operator[](const std::string& key) const {
    const std::string place = place_.empty() ? key : place_ + "." + key;
    if (!has(key)) throw Error(code::kBadManifest, place + " is missing", kManifestRemedy);
    return {value_[key], place};
  }

  [[nodiscard]] std::vector<Field> items() const {
    expect(value_.is_array(), "a list");
    std::vector<Field> fields;
    for (const Json& item : value_) fields.emplace_back(item, fmt::format("{}[{}]", place_, fields.size()));
    return fields;
  }

  // None if there is no such member.
  [[nodiscard]] std::vector<Field> itemsOf(const std::string& key) const {
    return has(key) ? (*this)[key].items() : std::vector<Field>();
  }

  // Empty if there is no such member.
  [[nodiscard]] std::string textOf(const std::string& key) const {
    return has(key) ? (*this)[key].text() : "";
  }

  [[nodiscard]] double number() const {
    expect(value_.is_number() && std::abs(value_.get<double>()) < 1e100, "a number");
    return value_.get<double>();
  }

  [[nodiscard]] double positive() const {
    expect(number() > 1e-100, "a number above 0");
    return number();
  }

  [[nodiscard]] int integer() const {
    expect(std::abs(number()) < 1e9 && number() == std::floor(number()), "a whole number");
    return static_cast<int>(number());
  }

  [[nodiscard]] bool boolean() const {
    expect(value_.is_boolean(), "true or false");
    return value_.get<bool>();
  }

  [[nodiscard]] std::string text() const {
    expect(value_.is_string(), "text");
    return value_.get<std::string>();
  }

  template <glm::length_t Length, class Number = double>
  [[nodiscard]] glm::vec<Length, Number> vector(Number (Field::*read)() const = &Field::number) const {
    expect(value_.is_array() && value_.size() == Length, fmt::format("a list of {} numbers", Length));
    glm::vec<Length, Number> result(0);
    for (int axis = 0; const Field& item : items()) result[axis++] = (item.*read)();
    return result;
  }

  template <class Enum, size_t Count>
  [[nodiscard]] Enum oneOf(const Names<Enum, Count>& names) const {
    const std::optional<Enum> found = names.find(text());
    expect(found.has_value(), fmt::format("one of {}", fmt::join(names.words, ", ")));
    return found.value_or(Enum{});
  }

  void expect(bool holds, std::string_view expected) const {
    if (holds) return;
    throw Error(code::kBadManifest,
                fmt::format("{} is {}, but must be {}", place_, describeJson(value_), expected),
                kManifestRemedy);
  }

 private:
  const Json& value_;
  std::string place_;
};

// The document of any manifest, as today's program would have written it. It is the only code that knows of
// earlier releases.
Json parseAndMigrate(std::string_view text);

// What the manifests of bakes and exports and the frames of packs all hold. It has no views.
Manifest readManifest(const Field& root);

Manifest readBake(const Field& root);
void readViews(const Field& root, Framing& framing);
Score readScreenScore(const Field& screen);
Stamp readStamp(const Field& holder, const std::string& key = "stamp");
std::vector<NamedFile> readFiles(const Field& holder, const std::string& key);

}  // namespace impostor
