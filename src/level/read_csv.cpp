#include "level/read_csv.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "base/limits.h"
#include "base/names.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "import/source/plain_text.h"
#include "level/csv_rows.h"

namespace impostor {
namespace {

enum class Column { X, Y, Z, Yaw, Qx, Qy, Qz, Qw, Scale, Sx, Sy, Sz, Tint };
constexpr Names<Column, 13> kColumnNames{
    {"x", "y", "z", "yaw", "qx", "qy", "qz", "qw", "scale", "sx", "sy", "sz", "tint"}};

class PlacementReader {
 public:
  explicit PlacementReader(std::string_view text) : rows_(text) {}

  // Returns the names that are not ours.
  std::vector<std::string> readHeader() {
    using enum Column;
    if (!rows_.next()) throw Error(code::kBadPlacement, "is empty", "start it with the header x,y,z");
    std::vector<std::string> others;
    width_ = rows_.cells().size();
    for (size_t place = 0; place < width_; ++place) {
      const std::string_view name = rows_.cells()[place];
      const std::optional<Column> column = kColumnNames.find(lowerCase(name));
      if (column && std::exchange(places_[*column], place))
        throw rows_.fault(fmt::format("there are two columns {}", inQuotes(name)), "keep one");
      if (!column && !name.empty()) others.push_back(inQuotes(name));
    }
    if (!places_[X] || !places_[Y] || !places_[Z])
      throw rows_.fault("the header does not name all of x, y and z",
                        "start the file with a row such as x,y,z,yaw,scale");
    checkAlternatives(Yaw, {Qx, Qy, Qz, Qw});
    checkAlternatives(Scale, {Sx, Sy, Sz});
    return others;
  }

  std::optional<Placement> next() {
    using enum Column;
    if (!rows_.next()) return std::nullopt;
    checkWidth();
    const glm::dvec3 scale =
        places_[Sx] ? glm::dvec3{number(Sx, 1), number(Sy, 1), number(Sz, 1)} : glm::dvec3(number(Scale, 1));
    if (glm::any(glm::lessThan(glm::abs(scale), glm::dvec3(1 / kFarthestPlacement))))
      throw rows_.fault("its scale is 0", "give it a scale, or delete the row");
    glm::dmat3 axes = rotation();
    for (int axis = 0; axis < 3; ++axis) axes[axis] *= scale[axis];
    return Placement{{number(X), number(Y), number(Z)}, axes, 0, tint()};
  }

 private:
  void checkAlternatives(Column one, std::initializer_list<Column> several) const {
    std::vector<std::string_view> names;
    size_t given = 0;
    for (const Column column : several) {
      names.push_back(kColumnNames(column));
      given += places_[column] ? 1 : 0;
    }
    if (given == 0 || (given == names.size() && !places_[one])) return;
    throw rows_.fault(
        places_[one] ? fmt::format("there is {} as well as {}", kColumnNames(one), fmt::join(names, ", "))
                     : fmt::format("some of {} are missing", fmt::join(names, ", ")),
        fmt::format("give either {}, or all of those", kColumnNames(one)));
  }

  // Decimal commas in a file of commas would otherwise shift every value.
  void checkWidth() const {
    const std::vector<std::string_view>& cells = rows_.cells();
    if (std::all_of(cells.begin() + static_cast<ptrdiff_t>(std::min(width_, cells.size())), cells.end(),
                    std::mem_fn(&std::string_view::empty)))
      return;
    throw rows_.fault(fmt::format("it has {} cells, and the header {}", cells.size(), width_),
                      "give each column a name, and write decimals with a point");
  }

  [[nodiscard]] std::string_view cell(Column column) const {
    const size_t place = places_[column].value_or(rows_.cells().size());
    return place < rows_.cells().size() ? rows_.cells()[place] : "";
  }

  // With a sign or a decimal comma that the usual parser does not take. Among commas, "1,234" may as well be
  // a thousand.
  [[nodiscard]] std::optional<double> parseLocalNumber(std::string_view text) const {
    constexpr std::string_view kMinusSign = "\xE2\x88\x92";
    std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
    if (plain.starts_with(kMinusSign)) plain.replace(0, kMinusSign.size(), "-");
    const size_t comma = plain.find(',');
    if (comma != std::string::npos && (rows_.separator() != ',' || plain.size() != comma + 4))
      plain[comma] = '.';
    return parseNumber<double>(plain);
  }

  [[nodiscard]] double number(Column column, std::optional<double> ifEmpty = {}) const {
    const std::string_view text = cell(column);
    std::optional<double> value = text.empty() ? ifEmpty : parseNumber<double>(text);
    if (!value) value = parseLocalNumber(text);
    if (value && std::abs(*value) <= kFarthestPlacement) return *value;
    throw rows_.fault(
        fmt::format("{} is {}", kColumnNames(column), text.empty() ? "empty" : inQuotes(text)),
        fmt::format("give a number up to {:g}, with a point for decimals and no mark for thousands",
                    kFarthestPlacement));
  }

  [[nodiscard]] glm::dmat3 rotation() const {
    using enum Column;
    if (cell(Qx).empty() && cell(Qy).empty() && cell(Qz).empty() && cell(Qw).empty()) {
      const double yaw = std::fmod(number(Yaw, 0), 360);
      const double cosine = cosDegrees(yaw);
      const double sine = sinDegrees(yaw);
      return {cosine, 0, -sine, 0, 1, 0, sine, 0, cosine};
    }
    const glm::dquat turn{number(Qw), number(Qx), number(Qy), number(Qz)};
    if (glm::length(turn) < 1e-6) throw rows_.fault("its quaternion is 0", "for no rotation, give qw as 1");
    return glm::mat3_cast(glm::normalize(turn));
  }

  [[nodiscard]] glm::u8vec3 tint() const {
    const std::string_view text = cell(Column::Tint);
    if (const std::optional<glm::u8vec3> color = parseHexColor(text.empty() ? "ffffff" : text)) return *color;
    throw rows_.fault(
        "tint is " + inQuotes(text),
        "give six hex digits after a #, which keeps a spreadsheet from taking them for a number");
  }

  CsvRows rows_;
  size_t width_ = 0;
  EnumArray<Column, std::optional<size_t>, 13> places_;
};

// At least as many as there are rows after the header. Lines with nothing to read do not count.
size_t countDataLines(std::string_view text) {
  size_t lines = 0;
  bool hasDigit = false;
  for (const char letter : text) {
    const bool isEnd = letter == '\n' || letter == '\r';
    lines += isEnd && hasDigit ? 1 : 0;
    hasDigit = !isEnd && (hasDigit || (letter >= '0' && letter <= '9'));
  }
  return lines + (hasDigit ? 1 : 0);
}

}  // namespace

HashedFile readPlacements(const Path& path, uint16_t asset, Placements& placements, Warnings& warnings) {
  return aboutFile(path, [&] {
    const Bytes file = readFile(path);
    if (asText(file).starts_with("PK\x03\x04"))
      throw Error(code::kBadPlacement, "is a spreadsheet's own file", "save it as CSV");
    const std::string converted = isUtf16(file) ? fromUtf16(file) : "";
    const std::string_view text =
        withoutPadding(isUtf16(file) ? converted : withoutByteOrderMark(asText(file)));
    const size_t count = placements.size() + countDataLines(text);
    limit::kPlacements.check(count);
    if (count > placements.capacity()) placements.reserve(std::max(count, 2 * placements.size()));

    PlacementReader reader(text);
    if (const std::vector<std::string> others = reader.readHeader(); !others.empty()) {
      warnings.push_back(
          {code::kColumnsIgnored, fmt::format("these columns are ignored: {}", fmt::join(others, ", ")),
           fmt::format("those that are read are {}", fmt::join(kColumnNames.words, ", ")), textOf(path)});
    }
    while (const std::optional<Placement> placement = reader.next())
      placements.emplace_back(*placement).asset = asset;
    return HashedFile{path, contentHash(file)};
  });
}

}  // namespace impostor
