#include "import/fbx/record.h"

#include "import/source/plain_text.h"

namespace impostor::fbx {
namespace {

class BinaryParser {
 public:
  explicit BinaryParser(ByteSpan file) : file_(file) {}

  Record parse() {
    take(22);  // The magic words.
    isBigEndian_ = read<uint8_t>() != 0;
    const auto version = read<uint32_t>();
    checkVersion(version);
    hasLongOffsets_ = version >= 7500;
    Record root{"file"};
    while (std::optional<Record> section = readRecord(0)) root.children.push_back(std::move(*section));
    return root;
  }

 private:
  [[nodiscard]] Error damaged() const { return badModel(fmt::format("is damaged at byte {}", at_)); }

  std::string_view take(size_t count) {
    if (count > file_.size() - at_) throw cutOffModel();
    return asText(file_.subspan(std::exchange(at_, at_ + count), count));
  }

  template <class Number>
  Number read() {
    return loadAt<Number>(asBytes(take(sizeof(Number))).data(), isBigEndian_);
  }

  uint64_t readOffset() { return hasLongOffsets_ ? read<uint64_t>() : read<uint32_t>(); }

  template <class Number>
  Value readNumber() {
    const auto number = read<Number>();
    const bool fits = std::is_integral_v<Number> || std::abs(static_cast<double>(number)) < 9e18;
    return {.whole = fits ? static_cast<int64_t>(number) : 0, .number = static_cast<double>(number)};
  }

  Value readArray(char itemType) {
    const auto count = read<uint32_t>();
    const auto encoding = read<uint32_t>();
    if (encoding > 1) throw damaged();
    const Value::Kind kind = encoding == 1 ? Value::Kind::DeflatedArray : Value::Kind::PlainArray;
    return {kind, itemType, isBigEndian_, count, 0, take(read<uint32_t>())};
  }

  Value readValue() {
    switch (const auto type = read<char>()) {
      case 'B':
      case 'C':
      case 'Z':
        return readNumber<int8_t>();
      case 'Y':
        return readNumber<int16_t>();
      case 'I':
        return readNumber<int32_t>();
      case 'L':
        return readNumber<int64_t>();
      case 'F':
        return readNumber<float>();
      case 'D':
        return readNumber<double>();
      case 'S':
      case 'R':
        return {.kind = type == 'S' ? Value::Kind::Text : Value::Kind::Bytes, .data = take(read<uint32_t>())};
      default:
        if (std::string_view("bcilfd").find(type) == std::string_view::npos) throw damaged();
        return readArray(type);
    }
  }

  // Nothing for the record of zeros that closes a list.
  std::optional<Record> readRecord(int depth) {
    checkRecordDepth(depth);
    const uint64_t end = readOffset();
    const uint64_t valueCount = readOffset();
    readOffset();  // The values' bytes.
    Record record{take(read<uint8_t>())};
    if (end == 0) return std::nullopt;
    if (end > file_.size()) throw cutOffModel();
    while (record.values.size() < valueCount && at_ < end) record.values.push_back(readValue());
    while (at_ < end) {
      std::optional<Record> child = readRecord(depth + 1);
      if (!child) break;
      record.children.push_back(std::move(*child));
    }
    if (at_ > end || record.values.size() < valueCount) throw damaged();
    at_ = end;
    return record;
  }

  ByteSpan file_;
  size_t at_ = 0;
  bool isBigEndian_ = false;
  bool hasLongOffsets_ = false;
};

}  // namespace

Record parseBinary(ByteSpan file) {
  return BinaryParser(file).parse();
}

}  // namespace impostor::fbx
