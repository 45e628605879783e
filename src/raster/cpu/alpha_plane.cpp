#include "raster/cpu/alpha_plane.h"

namespace impostor {
namespace {

// For positions from -1 to size.
int wrapTexel(int position, int size, Wrap wrap) {
  return wrap == Wrap::Repeat ? (position + size) % size : glm::clamp(position, 0, size - 1);
}

}  // namespace

AlphaPlane::AlphaPlane(const Image<Rgba8>& image, Sampler sampler)
    : size(image.size), rowBytes(2 * (size.x + 2)), pairs(areaOf({rowBytes, size.y + 1})) {
  for (int y = 0; y <= size.y; ++y) {
    const Rgba8* upper = image.row(wrapTexel(y - 1, size.y, sampler.wrapV));
    const Rgba8* lower = image.row(wrapTexel(y, size.y, sampler.wrapV));
    uint8_t* entry = &pairs[areaOf({rowBytes, y})];
    const auto append = [&](int x) {
      *entry++ = upper[x].a;
      *entry++ = lower[x].a;
    };
    append(wrapTexel(-1, size.x, sampler.wrapU));
    for (int x = 0; x < image.size.x; ++x) append(x);
    append(wrapTexel(size.x, size.x, sampler.wrapU));
  }
}

}  // namespace impostor
