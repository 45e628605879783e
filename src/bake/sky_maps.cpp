#include "bake/sky_maps.h"

#include "bake/shaded_scene.h"

namespace impostor {
namespace {

constexpr int kSkyAxes = 64;
constexpr int kLongestSkySide = 512;  // The maps then take 64 MB.

// The view from the far end is mirrored.
void drawEndOfAxis(const ShadedScene& shaded, const Sphere& frame, glm::dvec3 direction, bool isFarEnd,
                   Image<int32_t>& heights) {
  const View view = viewAlong(isFarEnd ? -direction : direction, frame.center, glm::dvec2(2 * frame.radius));
  Camera camera = cameraFor(view, frame, heights.size, 1);
  camera.seesBacks = true;
  for (const Rect& whole : shaded.piecesOf(heights.size, 1)) {
    const Rect piece = shaded.trimmed(camera, whole);
    if (piece.size.x == 0) continue;
    const Image<Texel>& texels = shaded.shadePiece(camera, piece, {.wantsOnlyHeight = true});
    for (glm::ivec2 at(0); at.y < piece.size.y; ++at.y) {
      for (at.x = 0; at.x < piece.size.x; ++at.x) {
        if (texels[at].coverage == 0) continue;
        const glm::ivec2 place = piece.origin + at;
        const uint32_t height = encodeHeight(texels[at].height);
        heights[{isFarEnd ? heights.size.x - 1 - place.x : place.x, place.y}] |=
            static_cast<int32_t>(isFarEnd ? height << 16 : height);
      }
    }
  }
}

}  // namespace

SkyMaps drawSkyMaps(const ShadedScene& shaded, const Sphere& bounds, int size, ThreadPool& pool) {
  const int side = std::clamp(2 * size, 64, kLongestSkySide);
  const Sphere frame{bounds.center,
                     bounds.radius * side / (side - 4)};  // With room for points that are lifted.
  SkyMaps sky{frame, side, std::vector<SkyMaps::Axis>(kSkyAxes)};
  const std::vector<glm::dvec3> directions = spiralOfDirections(kSkyAxes, 0, 90, 7);
  pool.forEach(kSkyAxes, [&](size_t index) {
    const View view = viewAlong(directions[index], {}, {});
    SkyMaps::Axis& axis =
        sky.axes[index] = {view.right, view.up, view.direction, Image<int32_t>(glm::ivec2(sky.side))};
    for (const bool isFarEnd : {false, true})
      drawEndOfAxis(shaded, frame, view.direction, isFarEnd, axis.heights);
  });
  return sky;
}

}  // namespace impostor
