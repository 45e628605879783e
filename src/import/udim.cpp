#include "import/udim.h"

#include <fmt/format.h>

#include "base/text.h"

namespace impostor {
namespace {

struct TileMark {
  size_t start;
  size_t length;
  bool isNumber;  // Or else a column and a row.
  int firstColumn = 1;
};

std::optional<TileMark> tokenIn(const std::string& lower) {
  for (const std::string_view token : {"<udim>", "%(udim)d", "<uvtile>"}) {
    if (const size_t start = lower.rfind(token); start != std::string::npos)
      return TileMark{start, token.size(), token != "<uvtile>"};
  }
  return std::nullopt;
}

// The last word of the file's name that could be a tile's.
std::optional<TileMark> numberIn(const std::string& lower) {
  const size_t nameStart = lower.find_last_of("/\\") + 1;
  const auto endsWord = [&](size_t at) {
    return at < lower.size() && (lower[at] == '.' || lower[at] == '_' || lower[at] == '-');
  };
  for (size_t start = lower.size(); start-- > nameStart;) {
    if (start > nameStart && !endsWord(start - 1)) continue;
    const std::string_view rest = std::string_view(lower).substr(start);
    const int number = parseNumber<int>(rest.substr(0, 4)).value_or(0);
    if (endsWord(start + 4) && number >= kFirstTile && number <= tileAt(kTileCounts - 1))
      return TileMark{start, 4, true};
    if (endsWord(start + 5) && rest.starts_with("u1_v1")) return TileMark{start, 5, false};
    if (endsWord(start + 5) && rest.starts_with("u0_v0")) return TileMark{start, 5, false, 0};
  }
  return std::nullopt;
}

}  // namespace

bool hasTileToken(std::string_view reference) {
  return tokenIn(lowerCase(reference)).has_value();
}

std::optional<std::string> nameOfTile(std::string_view reference, int tile) {
  const std::string lower = lowerCase(reference);
  std::optional<TileMark> mark = tokenIn(lower);
  if (!mark) mark = numberIn(lower);
  if (!mark) return std::nullopt;
  const glm::ivec2 place = cornerOfTile(tile) + mark->firstColumn;
  return std::string(reference).replace(
      mark->start, mark->length,
      mark->isNumber ? std::to_string(tile) : fmt::format("u{}_v{}", place.x, place.y));
}

}  // namespace impostor
