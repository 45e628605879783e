#pragma once

#include <map>

#include "base/error.h"
#include "base/glob.h"
#include "base/text.h"

namespace impostor {

// Collects the warnings about one model. Only the first few of a kind are kept, since a model with
// thousands of parts tends to have one fault in all of them.
// For a remedy. `change` is a KEY=VALUE.
inline std::string useMaterialFlag(const std::string& material, const std::string& change) {
  return "use --material " + asShellWord(asGlob(material) + ":" + change);
}

class ModelWarnings {
 public:
  ModelWarnings(const std::filesystem::path& model, Warnings& warnings)
      : file_(textOf(model)), warnings_(warnings) {}

  void add(Code code, std::string cause, std::string remedy) {
    constexpr int kMostOfAKind = 8;
    const int count = ++counts_[code.name];
    if (count > kMostOfAKind) return;
    if (count == kMostOfAKind) cause += " (any more of this kind are not shown)";
    warnings_.push_back({code, std::move(cause), std::move(remedy), file_});
  }

 private:
  std::string file_;
  Warnings& warnings_;
  std::map<std::string_view, int> counts_;
};

inline Error badModel(std::string cause, Code code = code::kBadModel) {
  return {code, std::move(cause), "export the model again"};
}

}  // namespace impostor
