#include "level/csv_rows.h"

#include <fmt/format.h>

#include "base/text.h"
#include "import/source/plain_text.h"

namespace impostor {

CsvRows::CsvRows(std::string_view text) : rest_(text) {
  constexpr std::string_view kHint = "sep=";
  if (text.size() > kHint.size() && text.starts_with(kHint)) {
    separator_ = text[kHint.size()];
    takeLine(rest_);
    return;
  }
  std::string_view header;
  while (header.empty() && !text.empty()) header = takeLine(text);
  for (const char other : {';', '\t'}) {
    if (std::ranges::count(header, other) > std::ranges::count(header, separator_)) separator_ = other;
  }
}

// Quotes may hold separators and line ends. A doubled one stays doubled, since no value that is read has any.
std::string_view CsvRows::takeCell() {
  size_t end = 0;
  while (end < rest_.size() && rest_[end] == ' ') ++end;
  while (end < rest_.size() && rest_[end] == '"') {
    end = rest_.find('"', end + 1);
    if (end++ == std::string_view::npos)
      throw fault("a quote is never closed", "close it, or save the file again");
  }
  while (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n' && rest_[end] != '\r') ++end;
  const std::string_view cell = rest_.substr(0, end);
  rest_.remove_prefix(end);
  return trimmed(unquoted(trimmed(cell)));
}

bool CsvRows::next() {
  while (!rest_.empty()) {
    ++row_;
    cells_.assign(1, takeCell());
    while (rest_.starts_with(separator_)) {
      rest_.remove_prefix(1);
      cells_.push_back(takeCell());
    }
    takeLine(rest_);
    if (!std::ranges::all_of(cells_, &std::string_view::empty)) return true;
  }
  return false;
}

Error CsvRows::fault(const std::string& cause, const std::string& remedy) const {
  return {code::kBadPlacement, fmt::format("row {}: {}", row_, cause), remedy};
}

}  // namespace impostor
