#include "import/obj/statements.h"

#include "base/text.h"
#include "import/source/plain_text.h"

namespace impostor::obj {
namespace {

constexpr std::string_view kBlank = " \t";

void parseLine(std::string_view line, Statement& statement) {
  statement.keyword = line.substr(0, line.find_first_of(kBlank));
  statement.rest = trimmed(line.substr(statement.keyword.size()));
  statement.words.clear();
  for (std::string_view left = statement.rest; !left.empty() && left[0] != '#';) {
    statement.words.push_back(left.substr(0, left.find_first_of(kBlank)));
    left = trimmed(left.substr(statement.words.back().size()));
  }
}

}  // namespace

Error Statement::error(const std::string& cause, Code code) const {
  return badModel(fmt::format("line {}: {}", line, cause), code);
}

void Statement::expectNumbers(size_t fewest, Code ifNotFinite) const {
  if (words.size() < fewest)
    throw error(fmt::format("`{}` needs {} numbers; is the file cut off?", keyword, fewest));
  for (const std::string_view word : words) {
    if (parseNumber<double>(word.substr(word.starts_with('+') ? 1 : 0))) continue;
    if (word.find(',') != std::string_view::npos)
      throw error(inQuotes(word) + " has a decimal comma in place of a point");
    throw error(inQuotes(word) + " is not a finite number", ifNotFinite);
  }
}

void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit) {
  text = withoutPadding(text);
  if (text.find('\0') != std::string_view::npos) {
    throw Error(code::kUnsupportedFormat,
                "is not plain text: it is binary, or UTF-16 with no byte order mark", "save it as UTF-8");
  }
  Statement statement;
  std::string joined;
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    ++statement.line;
    if (line.empty() || line[0] == '#') continue;
    for (joined = line; joined.ends_with('\\'); ++statement.line) {
      joined.back() = ' ';
      joined += takeLine(text);
    }
    parseLine(joined, statement);
    visit(statement);
  }
}

}  // namespace impostor::obj
