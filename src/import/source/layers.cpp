#include "import/source/layers.h"

#include "image/color.h"

namespace impostor {
namespace {

glm::vec3 blendedColor(glm::vec3 below, glm::vec3 above, LayerBlend blend) {
  switch (blend) {
    case LayerBlend::Add:
      return below + above;
    case LayerBlend::Multiply:
      return below * above;
    case LayerBlend::MultiplyTwice:
      return 2.0F * below * above;
    default:
      return above;
  }
}

}  // namespace

int addBlended(int below, int above, const TextureLayer& layer, ImageQueue& images) {
  const LayerBlend blend = layer.blend;
  const float opacity = layer.opacity > 0 ? static_cast<float>(std::min(layer.opacity, 1.0)) : 0;
  const std::string key = fmt::format("layer {} {}", static_cast<int>(blend), opacity);
  return images.derive(key, below, above, [=](Image<Rgba8>& result, const Image<Rgba8>& top) {
    const SrgbTables& srgb = SrgbTables::get();
    for (size_t index = 0; Rgba8 & texel : result.pixels) {
      const Rgba8 over = top.pixels[index++];
      const float share = blend == LayerBlend::Replace ? opacity : opacity * static_cast<float>(over.a) / 255;
      const glm::vec3 under = srgb.decode(texel);
      const glm::vec3 color =
          srgb.encode(glm::mix(under, blendedColor(under, srgb.decode(over), blend), share));
      const float alpha = static_cast<float>(texel.a) / 255;
      texel = {toByte(color.r), toByte(color.g), toByte(color.b),
               toByte(blend == LayerBlend::Over ? glm::mix(alpha, 1.0F, share) : alpha)};
    }
  });
}

}  // namespace impostor
