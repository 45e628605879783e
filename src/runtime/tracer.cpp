#include "runtime/tracer.h"

#include "atlas/view_blend.h"
#include "scene/box.h"

namespace impostor {
namespace {

// A view seen from far off its own direction, as a hemisphere's is from below, would shear without bound.
constexpr double kLeastCosine = 0.2;

BoxOf<float> coveredTexels(const Image<Rgba8>& diffuse, Rect tile) {
  BoxOf<float> box;
  const auto isCovered = [](Rgba8 texel) { return texel.a > 0; };
  for (int y = tile.origin.y; y < tile.end().y; ++y) {
    const std::span row(&diffuse[{tile.origin.x, y}], tile.size.x);
    const auto first = std::find_if(row.begin(), row.end(), isCovered);
    if (first == row.end()) continue;
    box.add(glm::vec3(tile.origin.x + (first - row.begin()), y, 0));
    box.add(glm::vec3(tile.end().x - 1 - (std::find_if(row.rbegin(), row.rend(), isCovered) - row.rbegin()),
                      y, 0));
  }
  return box;
}

}  // namespace

Tracer::Tracer(const Framing& framing, const Maps& maps, glm::dvec3 direction, DrawMode mode)
    : depth_(maps.depth), mode_(mode) {
  const ViewBlend blend = blendFor(framing.tiling.layout, direction);
  const View camera = viewAlong(direction, framing.frame.center, {});
  for (const auto& [index, weight] : mode == DrawMode::Nearest ? nearestOf(blend) : blend) {
    if (weight == 0) continue;
    const View& view = framing.views[index];
    const Rect tile = framing.tiling.rectOf(index);
    const glm::dvec2 scale = glm::dvec2(tile.size) / view.size;
    const auto project = [&](glm::dvec3 offset) {
      return glm::dvec2(glm::dot(offset, view.right), -glm::dot(offset, view.up)) * scale;
    };
    const double radius = framing.frame.radius;
    const BoxOf<float> covered = coveredTexels(maps.diffuse, tile);
    layers_.push_back(
        {static_cast<float>(weight),
         glm::dvec2(tile.origin) + glm::dvec2(tile.size - 1) / 2.0 + project(camera.center - view.center),
         glm::dmat3x2(project(camera.right * radius), project(camera.up * radius),
                      project(direction * radius)),
         {glm::dot(camera.right, view.direction), glm::dot(camera.up, view.direction),
          std::max(glm::dot(direction, view.direction), kLeastCosine)},
         tile.origin,
         glm::vec2(tile.end() - 1) - 1.0F / 512,
         glm::vec2(covered.min) - 1.0F,
         glm::vec2(covered.max) + 1.0F});
  }
}

}  // namespace impostor
