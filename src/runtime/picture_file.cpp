#include "runtime/picture.h"

#include "atlas/maps.h"
#include "image/containers.h"

namespace impostor {
namespace {

// A white sun at azimuth 45 and elevation 45, and an even sky.
glm::vec3 lit(glm::vec3 albedo, glm::vec3 normal) {
  constexpr glm::vec3 kSun(0.5F, 0.70710678F, 0.5F);
  return albedo * (0.3F + 0.9F * std::max(glm::dot(normal, kSun), 0.0F));
}

template <class Encode>
Bytes encodeCovered(const Picture& picture, Encode encode) {
  Image<decltype(encode(Texel{}))> image(picture.size);
  for (size_t index = 0; index < image.pixels.size(); ++index) {
    if (toByte(picture.pixels[index].coverage) > 0) image.pixels[index] = encode(picture.pixels[index]);
  }
  return encodePng(image);
}

}  // namespace

Bytes encodePicture(const Picture& picture, PictureKind kind, glm::vec3 direction) {
  if (kind == PictureKind::Depth)
    return encodeCovered(picture, [](const Texel& pixel) { return encodeHeight(pixel.meanHeight()); });
  return encodeCovered(picture, [&](const Texel& pixel) {
    const glm::vec3 normal = pixel.unitNormal(direction);
    if (kind == PictureKind::Normal) return encodeNormal(normal, toByte(pixel.coverage));
    const glm::vec3 color = kind == PictureKind::Lit ? lit(pixel.meanColor(), normal) : pixel.meanColor();
    return encodeColor(SrgbTables::get().encode(color), toByte(pixel.coverage));
  });
}

}  // namespace impostor
