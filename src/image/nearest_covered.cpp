#include "image/nearest_covered.h"

#include <span>

#include <algorithm>

namespace impostor {
namespace {

constexpr int16_t kFarAbove = -16000;  // Stands for "no covered texel in this column".
constexpr int kUnreached = 1 << 29;    // Above any squared distance.

// For each texel, the row of the nearest covered texel in its own column.
Image<int16_t> nearestRows(const Image<Rgba8>& image, Rect area) {
  Image<int16_t> rows(area.size);
  const std::vector<int16_t> none(area.size.x, kFarAbove);
  for (int y = 0; y < area.size.y; ++y) {
    const Rgba8* texels = &image[area.origin + glm::ivec2(0, y)];
    const int16_t* above = y > 0 ? rows.row(y - 1) : none.data();
    int16_t* here = rows.row(y);
    for (int x = 0; x < area.size.x; ++x) here[x] = texels[x].a > 0 ? static_cast<int16_t>(y) : above[x];
  }
  for (int y = area.size.y - 2; y >= 0; --y) {
    const int16_t* below = rows.row(y + 1);
    int16_t* here = rows.row(y);
    for (int x = 0; x < area.size.x; ++x) here[x] = std::abs(below[x] - y) < y - here[x] ? below[x] : here[x];
  }
  return rows;
}

// The squared distance to one column's candidate is a parabola in x: x^2 - 2 x column + offset.
struct Parabola {
  int column;
  int offset;
};

// True if `middle` is nowhere lower than both of its neighbours.
bool isHidden(Parabola left, Parabola middle, Parabola right) {
  return int64_t{middle.offset - left.offset} * (right.column - middle.column) >=
         int64_t{right.offset - middle.offset} * (middle.column - left.column);
}

// Most columns are hidden by the two beside them, which can be seen without a branch.
std::span<Parabola> candidatesIn(const int16_t* rows, glm::ivec2 columns, int y,
                                 std::vector<Parabola>& buffer) {
  const auto heightAt = [&](int column) { return (rows[column] - y) * (rows[column] - y); };
  size_t count = 0;
  for (int column = columns[0], left = kUnreached, here = heightAt(column); column <= columns[1]; ++column) {
    const int right = column < columns[1] ? heightAt(column + 1) : kUnreached;
    buffer[count] = {column, column * column + here};
    count +=
        static_cast<size_t>(2 * here < left + right + 2) & static_cast<size_t>(rows[column] != kFarAbove);
    left = here;
    here = right;
  }
  return {buffer.data(), count};
}

std::span<Parabola> lowerEnvelope(std::span<Parabola> parabolas) {
  size_t count = 0;
  for (const Parabola next : parabolas) {
    while (count >= 2 && isHidden(parabolas[count - 2], parabolas[count - 1], next)) --count;
    parabolas[count++] = next;
  }
  return parabolas.first(count);
}

// The first x at which `right` is lower, from 0 to `width`.
int crossing(Parabola left, Parabola right, int width) {
  const int rise = right.offset - left.offset;
  return rise < 0 ? 0 : std::min(rise / (2 * (right.column - left.column)) + 1, width);
}

}  // namespace

bool findNearestCovered(const Image<Rgba8>& image, Rect area, std::vector<UncoveredRun>& runs) {
  runs.clear();
  const Image<int16_t> rows = nearestRows(image, area);
  glm::ivec2 columns(area.size.x, -1);  // The first and last with any coverage.
  for (int x = 0; x < area.size.x; ++x) {
    if (rows.row(0)[x] != kFarAbove) columns = {std::min(columns[0], x), x};
  }
  if (columns[1] < 0) return false;

  std::vector<Parabola> buffer(area.size.x);
  const auto indexOf = [&](int x, int y) { return (area.origin.y + y) * image.size.x + area.origin.x + x; };
  for (int y = 0; y < area.size.y; ++y) {
    const std::span<Parabola> envelope = lowerEnvelope(candidatesIn(rows.row(y), columns, y, buffer));
    for (int start = 0; const Parabola& lowest : envelope) {
      const int end = &lowest == &envelope.back() ? area.size.x : crossing(lowest, (&lowest)[1], area.size.x);
      const int row = rows.row(y)[lowest.column];
      const int covered = row == y ? lowest.column : end;  // It is its own nearest, and parts the run.
      const int nearest = indexOf(lowest.column, row);
      if (covered > start) runs.push_back({indexOf(start, y), covered - start, nearest});
      if (covered + 1 < end) runs.push_back({indexOf(covered + 1, y), end - covered - 1, nearest});
      start = end;
    }
  }
  return true;
}

}  // namespace impostor
