// A record is `Name: value, value { records }`, and an array `Name: *count { a: number, number }`.
#include "import/fbx/record.h"

#include "base/text.h"
#include "import/source/plain_text.h"

namespace impostor::fbx {
namespace {

class TextParser {
 public:
  explicit TextParser(std::string_view text) : text_(text), rest_(text) {}

  Record parse() {
    Record root{"file"};
    while (peek() != '\0') {
      const Record& section = root.children.emplace_back(readRecord(0));
      if (section.name == "FBXHeaderExtension") checkVersion(section["FBXVersion"].whole());
    }
    if (!rest_.empty()) throw unexpected();
    return root;
  }

 private:
  [[nodiscard]] Error unexpected() const {
    if (rest_.empty()) return cutOffModel();
    const auto line = 1 + std::count(text_.begin(), rest_.begin(), '\n');
    return badModel(fmt::format("line {}: {} is not FBX", line, inQuotes(rest_.substr(0, 20))));
  }

  // The next letter that is neither blank nor in a comment, or zero at the end.
  char peek() {
    while (!rest_.empty()) {
      const char letter = rest_[0];
      if (letter == ';') {
        takeLine(rest_);
      } else if (letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') {
        rest_.remove_prefix(1);
      } else {
        return letter;
      }
    }
    return '\0';
  }

  bool skip(char letter) {
    const bool isThere = peek() == letter;
    if (isThere) rest_.remove_prefix(1);
    return isThere;
  }

  [[nodiscard]] std::string_view nextWord() const {
    const auto endsWord = [](char letter) {
      return static_cast<uint8_t>(letter) <= ' ' ||
             std::string_view(",:;{}\"").find(letter) != std::string_view::npos;
    };
    return {rest_.begin(), std::ranges::find_if(rest_, endsWord)};
  }

  Value readArray() {
    rest_.remove_prefix(nextWord().size());  // The count, which the numbers themselves give.
    if (!skip('{')) throw unexpected();
    if (skip('a') && !skip(':')) throw unexpected();
    const char* const start = rest_.data();
    while (!skip('}')) {
      if (rest_.empty()) throw cutOffModel();
      const std::string_view upToBrace = rest_.substr(0, rest_.find('}'));
      rest_.remove_prefix(std::min(upToBrace.find(';'), upToBrace.size()));
    }
    return {.kind = Value::Kind::TextArray, .data = {start, rest_.data() - 1}};
  }

  // Nothing if the record has no more.
  std::optional<Value> readValue() {
    if (skip('*')) return readArray();
    if (skip('"')) {
      const size_t end = rest_.find('"');
      if (end == std::string_view::npos) throw cutOffModel();
      const Value value{.kind = Value::Kind::Text, .data = rest_.substr(0, end)};
      rest_.remove_prefix(end + 1);
      return value;
    }
    const std::string_view word = nextWord();
    if (word.empty() || rest_.substr(word.size()).starts_with(':')) return std::nullopt;
    rest_.remove_prefix(word.size());
    const std::optional<double> number = parsePrinted(word);
    if (!number) return Value{.kind = Value::Kind::Text, .data = word};
    const int64_t rounded = std::abs(*number) < 9e18 ? static_cast<int64_t>(*number) : 0;
    return Value{.whole = parseNumber<int64_t>(word).value_or(rounded), .number = *number};
  }

  Record readRecord(int depth) {
    checkRecordDepth(depth);
    Record record{nextWord()};
    rest_.remove_prefix(record.name.size());
    if (record.name.empty() || !skip(':')) throw unexpected();
    skip(',');  // Embedded files start with one.
    while (const std::optional<Value> value = readValue()) {
      record.values.push_back(*value);
      if (!skip(',')) break;
    }
    if (!skip('{')) return record;
    while (!skip('}')) record.children.push_back(readRecord(depth + 1));
    return record;
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

Record parseText(std::string_view text) {
  return TextParser(text).parse();
}

}  // namespace impostor::fbx
