// Errors and warnings. Each names a file, a cause with its place, and a remedy.
#pragma once

#include <fmt/core.h>

#include <exception>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "base/codes.h"
#include "base/system/files.h"

namespace impostor {

struct Diagnostic {
  Code code;
  std::string cause;
  std::string remedy;     // What the user can do about it.
  std::string file = {};  // Filled in by aboutFile() when the code that throws does not know it.
};

using Warnings = std::vector<Diagnostic>;

class Error : public std::exception {
 public:
  explicit Error(Diagnostic diagnostic) : diagnostic(std::move(diagnostic)) {}
  Error(Code code, std::string cause, std::string remedy, const std::filesystem::path& file = {})
      : diagnostic{code, std::move(cause), std::move(remedy), textOf(file)} {}

  [[nodiscard]] const char* what() const noexcept override { return diagnostic.cause.c_str(); }

  Diagnostic diagnostic;
};

// Describes the exception being handled, of whatever type.
Diagnostic currentDiagnostic();

// Runs `work`, and blames `file` for any error that names none.
template <class Work>
auto aboutFile(const std::filesystem::path& file, Work&& work) {
  try {
    return work();
  } catch (...) {
    Diagnostic diagnostic = currentDiagnostic();
    if (diagnostic.file.empty()) diagnostic.file = textOf(file);
    throw Error(std::move(diagnostic));
  }
}

}  // namespace impostor
