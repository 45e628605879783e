#include "measure/measure.h"

namespace impostor {
namespace {

Rgba8 overPaper(glm::vec4 channels) {
  constexpr glm::vec3 kPaper(0.93F, 0.94F, 0.95F);
  return encodeColor(glm::vec3(channels) + kPaper * (1 - channels.a), 255);
}

// Black, through red, to yellow at an error of half the range.
Rgba8 heat(glm::vec4 difference) {
  const float level = 2 * glm::length(difference);
  return encodeColor({level, level - 1, 0}, 255);
}

template <class Shade>
void paste(Image<Rgba8>& sheet, glm::ivec2 corner, glm::ivec2 size, Shade shade) {
  for (glm::ivec2 at(0); at.y < size.y; ++at.y) {
    for (at.x = 0; at.x < size.x; ++at.x) sheet[corner + at] = shade(at);
  }
}

void pasteRow(Image<Rgba8>& sheet, int top, const Subjects& subjects, const Truth& truth) {
  int left = 0;
  const auto add = [&](const Picture& picture) {
    paste(sheet, {left, top + (subjects.size - picture.size.y) / 2}, picture.size,
          [&](glm::ivec2 at) { return overPaper(measuredChannels(picture[at])); });
    left += picture.size.x;
  };
  const Picture drawn = subjects.impostorFrom(truth.direction);
  add(truth.unlit);
  add(drawn);
  paste(sheet, {left, top}, drawn.size,
        [&](glm::ivec2 at) { return heat(measuredChannels(drawn[at]) - measuredChannels(truth.unlit[at])); });
  left += subjects.size;
  if (subjects.shipped == nullptr) return;
  for (int step = 0; const Picture& lit : drawOnScreen(*subjects.shipped, truth, subjects.mode)) {
    add(truth.lit[step++]);
    add(lit);
  }
}

}  // namespace

Image<Rgba8> comparisonSheet(const Subjects& subjects, const Measurement& found) {
  const size_t count = found.directions.size();
  const size_t worst = found.screen ? found.screen->worst : found.worst();
  int width = 3 * subjects.size;
  for (int step = 0; found.screen && step < kScreenSizes; ++step) width += 2 * sizeAfter(step, subjects.size);
  Image<Rgba8> sheet({width, 4 * subjects.size});
  std::ranges::fill(sheet.pixels, overPaper(glm::vec4(0)));
  // A low, a middle and a high direction, each under another sun.
  const auto unlessWorst = [&](size_t index) { return index == worst ? (index + 3) % count : index; };
  for (int row = 0; const size_t index : {worst, unlessWorst(count / 8), unlessWorst((count / 2 + 1) % count),
                                          unlessWorst(count * 5 / 6)})
    pasteRow(sheet, subjects.size * row++, subjects, subjects.meshFrom(found.directions[index], index));
  return sheet;
}

}  // namespace impostor
