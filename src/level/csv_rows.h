// Rows of a CSV file, as spreadsheets save it.
#pragma once

#include <string>
#include <vector>

#include "base/error.h"

namespace impostor {

class CsvRows {
 public:
  // The separator is the one that Excel's "sep=" line names, or else the header's comma, semicolon or tab.
  explicit CsvRows(std::string_view text);

  // False at the end. Rows of empty cells are skipped. Cells are trimmed, and lose their outer quotes.
  bool next();

  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
  [[nodiscard]] char separator() const { return separator_; }

  // A `bad-placement` error that names the row as a spreadsheet numbers it.
  [[nodiscard]] Error fault(const std::string& cause, const std::string& remedy) const;

 private:
  std::string_view takeCell();

  std::string_view rest_;
  char separator_ = ',';
  size_t row_ = 0;
  std::vector<std::string_view> cells_;
};

}  // namespace impostor
