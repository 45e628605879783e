// The tree of records in an FBX file, whether it is binary or text. It points into the file's bytes, and
// arrays are decoded only when they are asked for.
#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace impostor::fbx {

struct Value {
  enum class Kind : uint8_t { Number, Text, Bytes, PlainArray, DeflatedArray, TextArray };

  Kind kind = Kind::Number;
  char itemType = 0;  // Of a binary array, as the format spells it.
  bool isBigEndian = false;
  int64_t whole = 0;  // An identifier or a time exactly, or an array's length.
  double number = 0;
  std::string_view data = {};
};

struct Record {
  std::string_view name;
  std::vector<Value> values = {};
  std::vector<Record> children = {};

  // The first of that name, or an empty record.
  [[nodiscard]] const Record& operator[](std::string_view child) const;
  explicit operator bool() const { return !name.empty(); }

  // Each gives nothing, or the fallback, for a value that is missing or of another kind.
  [[nodiscard]] std::string text(size_t index = 0) const;
  [[nodiscard]] double number(size_t index, double fallback) const;
  [[nodiscard]] int64_t whole(size_t index = 0) const;

  // Of doubles, or of 64-bit integers. Throws if it is damaged.
  template <class Number>
  [[nodiscard]] std::vector<Number> array() const;
};

inline constexpr std::string_view kBinaryMagic = "Kaydara FBX Binary";

// Each returns a record whose children are the file's sections.
Record parseBinary(ByteSpan file);
Record parseText(std::string_view text);

// Throws `unsupported-format` for a version, such as 6100, whose objects are laid out otherwise.
void checkVersion(int64_t version);

// Real files nest five or six deep.
void checkRecordDepth(int depth);

}  // namespace impostor::fbx
