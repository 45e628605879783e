// The lines of an OBJ or MTL file.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "import/model_warnings.h"

namespace impostor::obj {

struct Statement {
  int line = 0;
  std::string_view keyword;
  std::string_view rest;                // For names, which may hold spaces.
  std::vector<std::string_view> words;  // The same, split, and without a trailing comment.

  [[nodiscard]] Error error(const std::string& cause, Code code = code::kBadModel) const;

  // Throws unless there are at least `fewest` words, and each is a finite number.
  void expectNumbers(size_t fewest, Code ifNotFinite = code::kBadModel) const;
};

// Skips blank lines and comments, and joins lines that end in a backslash.
void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit);

}  // namespace impostor::obj
