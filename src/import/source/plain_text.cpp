#include "import/source/plain_text.h"

#include <utf8.h>

#include "base/text.h"

namespace impostor {

std::string fromUtf16(ByteSpan file) {
  const size_t high = file[0] == 0xFE ? 0 : 1;
  std::u16string units;
  for (size_t at = 2; at + 1 < file.size(); at += 2)
    units += static_cast<char16_t>(file[at + high] << 8 | file[at + 1 - high]);
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw badModel("is not valid UTF-16");
  }
}

std::string_view decodedText(ByteSpan file, InputFiles& files) {
  if (!isUtf16(file)) return withoutByteOrderMark(asText(file));
  return files.once("text " + contentHash(file), [&] { return fromUtf16(file); });
}

std::string_view takeLine(std::string_view& text) {
  const auto isBreak = [](char letter) { return letter == '\n' || letter == '\r'; };
  const std::string_view line(text.begin(), std::ranges::find_if(text, isBreak));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return trimmed(line);
}

std::string_view unquoted(std::string_view name) {
  return name.size() >= 2 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2)
                                                                       : name;
}

std::optional<double> parsePrinted(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  if (const std::optional<double> number = parseNumber<double>(word)) return number;
  const std::string lower = lowerCase(word.substr(word.starts_with('-') ? 1 : 0));
  const bool isNotFinite = lower.starts_with("nan") || lower.starts_with("inf") || lower.starts_with("1.#");
  return isNotFinite ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

}  // namespace impostor
