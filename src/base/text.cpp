#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/json.h"

namespace impostor {

std::string printable(std::string_view text) {
  std::string result;
  for (size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<uint8_t>(text[index]);
    // U+0080 to U+009F are controls too: C2 80 to C2 9F in UTF-8.
    const bool wideControl = byte == 0xC2 && index + 1 < text.size() && (text[index + 1] & 0xE0) == 0x80;
    if (wideControl) {
      result += fmt::format("\\x{:02x}", static_cast<uint8_t>(text[++index]));
    } else if (byte < 0x20 || byte == 0x7F) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += text[index];
    }
  }
  return result;
}

std::string inQuotes(std::string_view name) {
  constexpr size_t kLongest = 200;
  return fmt::format("\"{}{}\"", name.substr(0, kLongest), name.size() > kLongest ? "..." : "");
}

std::string asShellWord(const std::string& value) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-.,:=/").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (std::ranges::all_of(value, isPlain)) return value;
  return fmt::format("'{}'", fmt::join(split(value, '\''), "'\\''"));
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::string_view withoutByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  parts.push_back(text);
  return parts;
}

std::optional<glm::u8vec3> parseHexColor(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  uint32_t bits = 0;
  if (text.size() != 6 || std::from_chars(text.data(), text.data() + 6, bits, 16).ptr != text.data() + 6)
    return std::nullopt;
  return glm::u8vec3(bits >> 16, bits >> 8, bits);
}

std::string uniqueFileName(std::string name, std::set<std::string>& taken) {
  constexpr size_t kLongest = 100;
  name.resize(std::min(name.size(), kLongest));
  const bool keepsAccents = isUtf8(name);
  std::ranges::replace_if(
      name,
      [&](unsigned char letter) {
        return letter > 127 ? !keepsAccents : std::isalnum(letter) == 0 && letter != '-';
      },
      '_');
  std::string unique = name;
  for (int number = 2; !taken.insert(lowerCase(unique)).second; ++number)
    unique = fmt::format("{}-{}", name, number);
  return unique;
}

size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column < row.size(); ++column) {
      const size_t best =
          std::min({row[column] + 1, row[column - 1] + 1, diagonal + (letter == to[column - 1] ? 0 : 1)});
      diagonal = std::exchange(row[column], best);
    }
  }
  return row.back();
}

}  // namespace impostor
