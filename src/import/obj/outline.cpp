#include "import/obj/outline.h"

#include <array>

#include "base/limits.h"
#include "base/text.h"
#include "import/obj/statements.h"

namespace impostor::obj {
namespace {

class OutlineReader {
 public:
  void read(const Statement& statement) {
    const std::string_view keyword = statement.keyword;
    if (keyword == "v") return readVertex(statement);
    if (keyword == "vt") return readAttribute(statement, kUvs, 1);
    if (keyword == "vn") return readAttribute(statement, kNormals, 3);
    if (keyword == "f") return readFace(statement);
    if (keyword == "surf")
      throw statement.error("free-form surfaces are not supported; tessellate them",
                            code::kUnsupportedFormat);
    if (keyword == "p" || keyword == "l" || keyword == "curv") outline_.hasPointsOrLines = true;
    if (keyword == "mtllib") outline_.libraries.emplace_back(statement.rest);
    if (keyword == "o") {
      nextRun().object = statement.rest;
      nextRun().group.clear();
    }
    if (keyword == "g") nextRun().group = statement.rest;
    if (keyword == "usemtl") nextRun().material = statement.rest;
  }

  Outline finish() {
    for (size_t kind = 0; kind < counts_.size(); ++kind) {
      if (highest_[kind].index > counts_[kind])
        throw outOfRange(highest_[kind].line, highest_[kind].index, kind);
    }
    return std::move(outline_);
  }

 private:
  enum Kind { kPositions, kUvs, kNormals };

  struct Use {
    int index = 0;
    int line = 0;
  };

  Outline::Run& nextRun() {
    std::vector<Outline::Run>& runs = outline_.runs;
    if (runs.back().faceCount > 0)
      runs.push_back({runs.back().object, runs.back().group, runs.back().material, 0});
    return runs.back();
  }

  void keep(const Statement& statement, size_t words) {
    outline_.geometry += statement.keyword;
    for (size_t index = 0; index < words; ++index) (outline_.geometry += ' ') += statement.words[index];
    outline_.geometry += '\n';
  }

  void readVertex(const Statement& statement) {
    statement.expectNumbers(3, code::kNonFinitePosition);
    const bool hasColor = statement.words.size() >= 6;
    outline_.hasColors |= hasColor;
    keep(statement, hasColor ? 6 : 3);
    ++counts_[kPositions];
  }

  // Exporters do write "nan" here, or "-1.#IND00" on Windows. It becomes 0, as a glTF file's would.
  void readAttribute(const Statement& statement, Kind kind, size_t fewest) {
    ++counts_[kind];
    const auto isNan = [](std::string_view word) {
      return lowerCase(word).find("nan") != std::string::npos || word.find(".#") != std::string::npos;
    };
    if (std::ranges::any_of(statement.words, isNan)) {
      (outline_.geometry += statement.keyword) += " 0 0 0\n";
      return;
    }
    statement.expectNumbers(fewest);
    keep(statement, statement.words.size());
  }

  // "1/2/" is a corner with no normal if every corner is written so, and else one that was cut off.
  static Statement withoutEmptyIndices(Statement face) {
    for (std::string_view& corner : face.words) corner = corner.substr(0, corner.find_last_not_of('/') + 1);
    return face;
  }

  void readFace(const Statement& statement) {
    const size_t corners = statement.words.size();
    if (corners < 3) throw statement.error("a face needs three corners; is the file cut off?");
    if (std::ranges::all_of(statement.words, [](std::string_view corner) { return corner.ends_with('/'); }))
      return readFace(withoutEmptyIndices(statement));
    limit::kPolygonCorners.check(corners);
    limit::kStoredTriangles.check(triangles_ += corners - 2);
    for (const std::string_view corner : statement.words) checkCorner(statement, corner);
    keep(statement, corners);
    outline_.cornerCounts.push_back(static_cast<int>(corners));
    ++outline_.runs.back().faceCount;
  }

  // A positive index may point ahead, so it is checked at the end.
  void checkCorner(const Statement& statement, std::string_view corner) {
    const std::vector<std::string_view> parts = split(corner, '/');
    for (size_t kind = 0; kind < parts.size(); ++kind) {
      if (kind == kUvs && parts.size() == 3 && parts[kind].empty()) continue;
      const std::optional<int> index = kind < counts_.size() ? parseNumber<int>(parts[kind]) : std::nullopt;
      if (!index) throw statement.error(inQuotes(corner) + " is not a face corner; is the file cut off?");
      if (*index == 0 || *index < -counts_[kind]) throw outOfRange(statement.line, *index, kind);
      if (*index > highest_[kind].index) highest_[kind] = {*index, statement.line};
    }
  }

  [[nodiscard]] Error outOfRange(int line, int index, size_t kind) const {
    constexpr std::array kKeywords{"v", "vt", "vn"};
    return badModel(fmt::format("line {}: a face uses `{}` number {}, but there are {}", line,
                                kKeywords[kind], index, counts_[kind]),
                    code::kIndexOutOfRange);
  }

  Outline outline_{{}, {}, {Outline::Run{}}, {}};
  std::array<int, 3> counts_{};
  std::array<Use, 3> highest_{};
  uint64_t triangles_ = 0;
};

}  // namespace

Outline readOutline(std::string_view text) {
  OutlineReader reader;
  forEachStatement(text, [&](const Statement& statement) { reader.read(statement); });
  return reader.finish();
}

}  // namespace impostor::obj
