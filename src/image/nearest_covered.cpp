#include "image/nearest_covered.h"

#include <algorithm>

namespace impostor {
namespace {

constexpr int16_t kFarAbove = -16000;  // Stands for "no covered texel in this column".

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

void findLowerEnvelope(const int16_t* rows, const std::vector<int>& columns, int y,
                       std::vector<Parabola>& envelope) {
  envelope.clear();
  for (const int column : columns) {
    const int rise = rows[column] - y;
    const Parabola next{column, column * column + rise * rise};
    while (envelope.size() >= 2 && isHidden(envelope.end()[-2], envelope.back(), next)) envelope.pop_back();
    envelope.push_back(next);
  }
}

}  // namespace

Image<glm::i16vec2> nearestCovered(const Image<Rgba8>& image, Rect area) {
  const Image<int16_t> rows = nearestRows(image, area);
  std::vector<int> columns;
  for (int x = 0; x < area.size.x; ++x) {
    if (rows.row(0)[x] != kFarAbove) columns.push_back(x);
  }
  if (columns.empty()) return {};

  Image<glm::i16vec2> nearest(area.size);
  std::vector<Parabola> envelope;
  for (int y = 0; y < area.size.y; ++y) {
    findLowerEnvelope(rows.row(y), columns, y, envelope);
    const Parabola* lowest = envelope.data();
    for (int x = 0; x < area.size.x; ++x) {
      while (lowest != &envelope.back() &&
             lowest[1].offset - lowest->offset < 2 * x * (lowest[1].column - lowest->column)) {
        ++lowest;
      }
      nearest[{x, y}] = area.origin + glm::ivec2(lowest->column, rows.row(y)[lowest->column]);
    }
  }
  return nearest;
}

}  // namespace impostor
