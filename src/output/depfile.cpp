#include "output/output_set.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace impostor {
namespace {

// As tried with Make 4.3 and Ninja 1.11: Make reads = ; | [ ] * ? as syntax, and Ninja ends a name at the
// others.
constexpr std::string_view kUnspellable = "=;|[]*?'\"`&^<>";
constexpr std::string_view kEscaped = " #:";

void checkSpellable(const std::string& name, bool isTarget) {
  const auto refuse = [&](std::string_view what) {
    return Error(code::kDepfileName, fmt::format("cannot be named in a depfile, because of its {}", what),
                 "rename it, or list it in the build file and leave out --depfile", name);
  };
  for (size_t index = 0; index < name.size(); ++index) {
    const char letter = name[index];
    const char next = index + 1 < name.size() ? name[index + 1] : ' ';
    const bool escapesNext = letter == '\\' && (kEscaped.find(next) != std::string_view::npos || next == '$');
    const bool isControl = static_cast<uint8_t>(letter) < 0x20 || letter == 0x7F;
    if (isControl || escapesNext || kUnspellable.find(letter) != std::string_view::npos ||
        (isTarget && letter == '%')) {
      throw refuse(inQuotes({&letter, 1}));
    }
  }
  if (name.starts_with('~')) throw refuse("leading \"~\"");  // A home folder, to Make.
  if (name.ends_with(')') || name.ends_with(':'))
    throw refuse("last character");  // An archive member; a rule.
}

std::string spelled(const Path& path, bool isTarget) {
  const std::string name = textOf(path);
  checkSpellable(name, isTarget);
  std::string text = textOf(path.root_name());  // A drive's colon is understood as it is.
  for (const char letter : name.substr(text.size())) {
    if (kEscaped.find(letter) != std::string_view::npos) text += '\\';
    if (letter == '$') text += '$';
    text += letter;
  }
  return text;
}

}  // namespace

std::string formatDepfile(const Path& target, const std::vector<HashedFile>& inputs) {
  std::string rule = spelled(target, true) + ":";
  std::string emptyRules;  // They let Make go on when an input has been deleted.
  std::set<Path> listed;
  for (const HashedFile& input : inputs) {
    if (!listed.insert(input.path).second) continue;
    const std::string name = spelled(input.path, false);
    rule += " \\\n  " + name;
    // With a %, it would be a pattern rule. Make then stops and names the file if it is deleted.
    if (name.find('%') == std::string::npos) emptyRules += name + ":\n";
  }
  return rule + "\n\n" + emptyRules;
}

}  // namespace impostor
