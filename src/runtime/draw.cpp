#include "runtime/picture.h"
#include "runtime/tracer.h"

namespace impostor {
namespace {

Texel withCoverage(const Texel& texel, float coverage) {
  if (coverage == 0) return {};
  const float scale = coverage / texel.coverage;
  return {texel.color * scale, coverage, texel.normal * scale, texel.height * scale};
}

}  // namespace

Picture pictureOfImpostor(const DrawableAtlas& atlas, glm::dvec3 direction, int size, DrawMode mode,
                          const Staging& staging) {
  const Tracer tracer(atlas, direction, size, mode);
  Picture picture{glm::ivec2(size)};
  tracer.forEachPixel(
      size,
      [&](glm::ivec2 at, const TracedPixel& traced) {
        const bool isSoft = !staging.samples && !atlas.settings.testsAlpha();
        Texel& pixel = picture[at] =
            isSoft ? traced.texel
                   : withCoverage(traced.texel, tracer.alphaOf(traced, at, staging.samples.value_or(1)));
        if (!staging.sun || pixel.coverage == 0) return;
        const bool hasSpread = !atlas.isMaster && atlas.has(Map::Normal);
        pixel.color *= matteLight(tracer.facing(
            hasSpread ? pixel.normal / pixel.coverage : pixel.unitNormal(direction), *staging.sun));
      },
      staging.window);
  return picture;
}

}  // namespace impostor
