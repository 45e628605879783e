// Text files as editors and exporters really save them.
#pragma once

#include <string_view>

#include "import/input_files.h"

namespace impostor {

// By its byte order mark.
inline bool isUtf16(ByteSpan file) {
  return asText(file).starts_with("\xFF\xFE") || asText(file).starts_with("\xFE\xFF");
}

std::string fromUtf16(ByteSpan file);

// In UTF-8 if it was UTF-16, and without a byte order mark. It lasts as long as `files`.
std::string_view decodedText(ByteSpan file, InputFiles& files);

// Without the NUL bytes or the Ctrl-Z with which some programs close a file.
inline std::string_view withoutPadding(std::string_view text) {
  return text.substr(0, text.find_last_not_of(std::string_view("\0\x1A \t\r\n", 6)) + 1);
}

// Takes the first line off `text`, whether it ends in LF, CRLF or CR.
std::string_view takeLine(std::string_view& text);

// Takes the first word off `text`. Empty at the end.
inline std::string_view takeWord(std::string_view& text) {
  const auto isBlank = [](char letter) { return static_cast<uint8_t>(letter) <= ' '; };
  const auto* const start = std::find_if_not(text.begin(), text.end(), isBlank);
  const auto* const end = std::find_if(start, text.end(), isBlank);
  text = {end, text.end()};
  return {start, end};
}

// A number as C's printf writes it on any system. NaN and infinity, in any spelling, give NaN.
std::optional<double> parsePrinted(std::string_view word);

inline Error cutOffModel() {
  return {code::kFileTruncated, "is cut off", "export or copy it again"};
}

std::string_view unquoted(std::string_view name);

}  // namespace impostor
