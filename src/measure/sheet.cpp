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

}  // namespace

Image<Rgba8> comparisonSheet(const std::vector<std::pair<Picture, Picture>>& pairs) {
  const int size = pairs.front().first.size.x;
  Image<Rgba8> sheet(size * glm::ivec2(3, pairs.size()));
  for (int y = 0; y < sheet.size.y; ++y) {
    const auto& [mesh, impostor] = pairs[y / size];
    for (int x = 0; x < size; ++x) {
      const glm::vec4 truth = measuredChannels(mesh[{x, y % size}]);
      const glm::vec4 drawn = measuredChannels(impostor[{x, y % size}]);
      sheet[{x, y}] = overPaper(truth);
      sheet[{size + x, y}] = overPaper(drawn);
      sheet[{2 * size + x, y}] = heat(drawn - truth);
    }
  }
  return sheet;
}

}  // namespace impostor
