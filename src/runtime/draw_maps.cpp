#include "runtime/picture.h"

#include "runtime/tracer.h"

namespace impostor {
namespace {

// As a GPU's sampler returns it from an sRGB texture: linear colour, straight alpha.
glm::vec4 decodeDiffuse(const SrgbTables& srgb, Rgba8 texel) {
  return {srgb.decode(texel.r), srgb.decode(texel.g), srgb.decode(texel.b),
          static_cast<float>(texel.a) * (1.0F / 255)};
}

}  // namespace

Picture pictureOfMaps(const Framing& framing, const Maps& maps, glm::dvec3 direction, int size,
                      DrawMode mode) {
  Picture picture{glm::ivec2(size)};
  const SrgbTables& srgb = SrgbTables::get();
  const Tracer tracer(framing, maps, direction, mode);
  tracer.forEachPixel(size, [&](glm::ivec2 at, const std::array<Tap, 4>& taps) {
    Texel& pixel = picture[at];
    for (const Tap& tap : taps) {
      const Footprint footprint(tap.at, maps.diffuse.size.x);
      if (tap.weight == 0 || !footprint.meetsCoverage(maps.diffuse)) continue;
      const glm::vec4 diffuse =
          footprint.sample(maps.diffuse, [&](Rgba8 texel) { return decodeDiffuse(srgb, texel); });
      const float coverage = tap.weight * diffuse.a;
      pixel.color += glm::vec3(diffuse) * coverage;
      pixel.coverage += coverage;
      pixel.height += tap.along * coverage;
      if (maps.normal.empty()) continue;
      pixel.normal +=
          (glm::vec3(footprint.sample(maps.normal, [](Rgba8 texel) { return glm::vec4(texel); })) *
               (2.0F / 255) -
           1.0F) *
          coverage;
    }
  });
  return picture;
}

}  // namespace impostor
