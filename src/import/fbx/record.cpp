#include "import/fbx/record.h"

#include <libdeflate.h>

#include "base/limits.h"
#include "base/text.h"
#include "import/source/plain_text.h"

namespace impostor::fbx {
namespace {

Error damagedArray(std::string_view name) {
  return badModel(fmt::format("the array {} is damaged", inQuotes(name)));
}

template <class Number, class Stored>
Number converted(Stored stored) {
  if constexpr (std::is_integral_v<Number> && std::is_floating_point_v<Stored>) {
    return std::abs(stored) < 9e18 ? static_cast<Number>(stored) : 0;
  } else {
    return static_cast<Number>(stored);
  }
}

Bytes inflated(const Value& value, size_t size, std::string_view name) {
  constexpr size_t kBestRatio = 1032;  // Of deflate.
  if (size > kBestRatio * value.data.size()) throw damagedArray(name);
  limit::kDecodedBytes.check(size);
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  // The count may be what is damaged, so memory is spent only as the data proves to need it.
  constexpr size_t kUsualRatio = 16;
  for (size_t room = kUsualRatio * value.data.size();; room *= 4) {
    Bytes bytes(std::min(room, size));
    const libdeflate_result result = libdeflate_zlib_decompress(
        inflater.get(), value.data.data(), value.data.size(), bytes.data(), bytes.size(), nullptr);
    if (result == LIBDEFLATE_SUCCESS && bytes.size() == size) return bytes;
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE || bytes.size() == size) throw damagedArray(name);
  }
}

template <class Number, class Stored>
std::vector<Number> decodeBinary(const Value& value, std::string_view name) {
  const size_t size = value.whole * sizeof(Stored);
  if (size == 0) return {};
  const bool isDeflated = value.kind == Value::Kind::DeflatedArray;
  const Bytes unpacked = isDeflated ? inflated(value, size, name) : Bytes();
  const ByteSpan bytes = isDeflated ? ByteSpan(unpacked) : asBytes(value.data);
  if (bytes.size() < size) throw damagedArray(name);
  std::vector<Number> numbers(value.whole);
  for (size_t index = 0; index < numbers.size(); ++index)
    numbers[index] = converted<Number>(loadAt<Stored>(&bytes[index * sizeof(Stored)], value.isBigEndian));
  return numbers;
}

template <class Number>
std::vector<Number> decodeText(std::string_view text, std::string_view name) {
  const auto separates = [](char letter) { return letter == ',' || letter == ';' || letter <= ' '; };
  std::vector<Number> numbers;
  while (!text.empty()) {
    const std::string_view word(text.begin(), std::ranges::find_if(text, separates));
    if (text[0] == ';') {
      takeLine(text);
      continue;
    }
    text.remove_prefix(std::max<size_t>(word.size(), 1));
    if (word.empty()) continue;
    if (const std::optional<Number> exact = parseNumber<Number>(word)) {
      numbers.push_back(*exact);
    } else if (const std::optional<double> number = parsePrinted(word)) {
      numbers.push_back(converted<Number>(*number));
    } else {
      throw damagedArray(name);
    }
  }
  return numbers;
}

}  // namespace

const Record& Record::operator[](std::string_view child) const {
  static const Record none;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found == children.end() ? none : *found;
}

std::string Record::text(size_t index) const {
  if (index >= values.size() || values[index].kind != Value::Kind::Text) return {};
  std::string result;
  std::string_view rest = values[index].data;
  constexpr std::string_view kQuote = "&quot;";
  for (size_t at = 0; (at = rest.find(kQuote)) != std::string_view::npos;
       rest.remove_prefix(at + kQuote.size()))
    (result += rest.substr(0, at)) += '"';
  return result += rest;
}

double Record::number(size_t index, double fallback) const {
  return index < values.size() && values[index].kind == Value::Kind::Number ? values[index].number : fallback;
}

int64_t Record::whole(size_t index) const {
  return index < values.size() && values[index].kind == Value::Kind::Number ? values[index].whole : 0;
}

template <class Number>
std::vector<Number> Record::array() const {
  if (values.empty()) return {};
  const Value& value = values[0];
  if (value.kind == Value::Kind::TextArray) return decodeText<Number>(value.data, name);
  switch (value.itemType) {
    case 'd':
      return decodeBinary<Number, double>(value, name);
    case 'f':
      return decodeBinary<Number, float>(value, name);
    case 'l':
      return decodeBinary<Number, int64_t>(value, name);
    case 'i':
      return decodeBinary<Number, int32_t>(value, name);
    case 'b':
    case 'c':
      return decodeBinary<Number, uint8_t>(value, name);
    default:  // Short lists are plain values.
      std::vector<Number> numbers;
      for (const Value& each : values) numbers.push_back(converted<Number>(each.number));
      return numbers;
  }
}

template std::vector<double> Record::array() const;
template std::vector<int64_t> Record::array() const;

void checkVersion(int64_t version) {
  if (version <= 0 || version >= 7000) return;
  throw Error(
      code::kUnsupportedFormat,
      fmt::format("is FBX {}.{}, and only 7.0 (2010) and later are read", version / 1000, version / 100 % 10),
      "convert it with Autodesk's FBX Converter or with FBX2glTF, or export it again");
}

void checkRecordDepth(int depth) {
  if (depth > 64) throw badModel("is damaged: its records nest more than 64 deep");
}

}  // namespace impostor::fbx
