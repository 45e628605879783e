#include "import/ply/elements.h"

#include "base/text.h"
#include "import/source/plain_text.h"

namespace impostor::ply {
namespace {

constexpr Names<Type, 8> kOldTypeNames{
    {"char", "uchar", "short", "ushort", "int", "uint", "float", "double"}};
constexpr Names<Type, 8> kTypeNames{
    {"int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"}};

Type typeNamed(std::string_view word) {
  for (const auto* names : {&kOldTypeNames, &kTypeNames}) {
    if (const std::optional<Type> type = names->find(word)) return *type;
  }
  throw badModel(fmt::format("its header has the unknown type {}", inQuotes(word)));
}

template <class Number>
double takeBinary(std::string_view& bytes, bool isBigEndian) {
  if (bytes.size() < sizeof(Number)) throw cutOffModel();
  const auto value = loadAt<Number>(asBytes(bytes).data(), isBigEndian);
  bytes.remove_prefix(sizeof(Number));
  return value;
}

}  // namespace

File::File(std::string_view text) {
  // Binary data may start with the byte of a line feed, which after a lone carriage return is no line end.
  const bool hasLoneReturns = text.starts_with("ply\r") && !text.starts_with("ply\r\n");
  if (lowerCase(takeLine(text)) != "ply")
    throw Error(code::kUnsupportedFormat, "does not start as a PLY file does", "export it again");
  constexpr std::string_view kEnd = "end_header";
  while (!text.starts_with(kEnd)) {
    if (text.find_first_of("\r\n") == std::string_view::npos) throw cutOffModel();
    readHeaderLine(takeLine(text));
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  }
  const size_t lineEnd = std::min(text.find_first_of("\r\n"), text.size());
  const size_t lineEndBytes = !hasLoneReturns && text.substr(lineEnd).starts_with("\r\n") ? 2 : 1;
  rest_ = text.substr(std::min(lineEnd + lineEndBytes, text.size()));
  std::erase_if(elements_, [](const Element& element) { return element.properties.empty(); });
  for (const Element& element : elements_) {
    if (element.count > rest_.size() / element.properties.size()) throw cutOffModel();
  }
}

void File::readHeaderLine(std::string_view line) {
  const std::string_view keyword = takeWord(line);
  const std::string_view first = takeWord(line);
  if (keyword == "format") {
    constexpr Names<Encoding, 3> kEncodings{{"ascii", "binary_little_endian", "binary_big_endian"}};
    const std::optional<Encoding> encoding = kEncodings.find(first);
    if (!encoding) throw badModel(fmt::format("its header has the unknown format {}", inQuotes(first)));
    encoding_ = *encoding;
  } else if (keyword == "comment" && lowerCase(first) == "texturefile" && !trimmed(line).empty()) {
    textures_.emplace_back(unquoted(trimmed(line)));
  } else if (keyword == "element") {
    const std::optional<size_t> count = parseNumber<size_t>(takeWord(line));
    if (!count) throw badModel(fmt::format("its header gives no count of {}", inQuotes(first)));
    elements_.push_back({std::string(first), *count});
  } else if (keyword == "property") {
    if (elements_.empty()) throw badModel("its header has a property before any element");
    const bool isList = first == "list";
    const Type countType = isList ? typeNamed(takeWord(line)) : Type::Uint8;
    const Type type = typeNamed(isList ? takeWord(line) : first);
    elements_.back().properties.push_back({lowerCase(takeWord(line)), type, isList, countType});
  }
}

double File::readNumber(Type type) {
  if (encoding_ == Encoding::Text) {
    const std::string_view word = takeWord(rest_);
    if (word.empty()) throw cutOffModel();
    if (const std::optional<double> number = parsePrinted(word)) return *number;
    throw badModel(inQuotes(word) + " is not a number");
  }
  constexpr EnumArray<Type, double (*)(std::string_view&, bool), 8> kReaders{
      {takeBinary<int8_t>, takeBinary<uint8_t>, takeBinary<int16_t>, takeBinary<uint16_t>,
       takeBinary<int32_t>, takeBinary<uint32_t>, takeBinary<float>, takeBinary<double>}};
  return kReaders[type](rest_, encoding_ == Encoding::BigEndian);
}

void File::readItem(const Element& element, std::vector<std::vector<double>>& numbers) {
  numbers.resize(element.properties.size());
  for (size_t index = 0; const Property& property : element.properties) {
    const double count = property.isList ? readNumber(property.countType) : 1;
    if (!(count >= 0))
      throw badModel(fmt::format("a list of {} has the length {}", inQuotes(property.name), count));
    if (count > static_cast<double>(rest_.size())) throw cutOffModel();
    std::vector<double>& own = numbers[index++];
    own.resize(static_cast<size_t>(count));
    for (double& number : own) number = readNumber(property.type);
  }
}

}  // namespace impostor::ply
