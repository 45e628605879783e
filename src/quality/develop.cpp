#include "quality/develop.h"

#include "atlas/maps.h"
#include "image/png_writer.h"

namespace impostor {
namespace {

// A white sun at azimuth 45 and elevation 45, and an even sky.
glm::vec3 lit(glm::vec3 albedo, glm::vec3 normal) {
  constexpr glm::vec3 kSun(0.5F, 0.70710678F, 0.5F);
  return albedo * (0.3F + 0.9F * std::max(glm::dot(normal, kSun), 0.0F));
}

template <class Encode>
Bytes encodeCovered(const Picture& picture, ThreadPool& pool, Encode encode) {
  Image<decltype(encode(Texel{}))> image(picture.size);
  for (size_t index = 0; index < image.pixels.size(); ++index) {
    if (toByte(picture.pixels[index].coverage) > 0) image.pixels[index] = encode(picture.pixels[index]);
  }
  return encodePng(image, pool);
}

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

Bytes developPng(const Picture& picture, Look look, glm::vec3 direction, ThreadPool& pool) {
  if (look == Look::Depth)
    return encodeCovered(picture, pool, [](const Texel& pixel) { return encodeHeight(pixel.meanHeight()); });
  return encodeCovered(picture, pool, [&](const Texel& pixel) {
    const glm::vec3 normal = pixel.unitNormal(direction);
    if (look == Look::Normal) return encodeNormal(normal, toByte(pixel.coverage));
    const glm::vec3 color = look == Look::Lit ? lit(pixel.meanColor(), normal) : pixel.meanColor();
    return encodeColor(SrgbTables::get().encode(color), toByte(pixel.coverage));
  });
}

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
