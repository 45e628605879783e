#include "runtime/picture.h"

#include "atlas/maps.h"
#include "image/containers.h"

namespace impostor {
namespace {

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
    return encodeColor(SrgbTables::get().encode(pixel.meanColor()), toByte(pixel.coverage));
  });
}

}  // namespace impostor
