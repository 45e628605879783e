#include "bake/frame_model.h"

#include <glm/gtc/matrix_transform.hpp>

#include "base/error.h"
#include "scene/extent.h"

namespace impostor {

glm::dvec3 pivotOf(const Scene& scene, const Bounds& bounds, const Pivot& pivot) {
  if (pivot.kind == PivotKind::Base) return footOf(scene, bounds);
  if (pivot.kind == PivotKind::Center) return bounds.sphere.center;
  return pivot.kind == PivotKind::Point ? pivot.point : glm::dvec3(0);
}

std::vector<Box> extentsInViews(const Scene& scene, const Layout& layout, glm::dvec3 center,
                                ThreadPool& pool) {
  std::vector<Box> extents(layout.viewCount());
  pool.forEach(extents.size(), [&](size_t index) {
    const View view = viewAlong(viewDirection(layout, static_cast<int>(index)), center, {});
    const glm::dmat4 rotation(glm::transpose(glm::dmat3(view.right, view.up, view.direction)));
    extents[index] = boxOf(scene, glm::translate(rotation, -center));
  });
  return extents;
}

void addExtentsInViews(const Scene& scene, const Layout& layout, glm::dvec3 center, std::vector<Box>& extents,
                       ThreadPool& pool) {
  extents.resize(layout.viewCount());
  for (size_t view = 0; const Box& extent : extentsInViews(scene, layout, center, pool))
    extents[view++].add(extent);
}

std::vector<View> frameViews(const Tiling& tiling, const Sphere& frame, const std::vector<Box>& extents) {
  const glm::dvec2 tile(tiling.tile);
  const glm::dvec2 inner(tiling.innerTile());
  const glm::dvec2 diameter(2 * frame.radius);
  std::vector<View> views;
  for (int index = 0; index < tiling.layout.viewCount(); ++index) {
    View view = viewAlong(viewDirection(tiling.layout, index), frame.center, diameter * tile / inner);
    if (tiling.fit == FrameFit::Tight) {
      const Box& extent = extents[index];
      view.center += view.right * extent.center().x + view.up * extent.center().y;
      view.size = glm::max(glm::dvec2(extent.size()), diameter / inner) * tile / inner;
    }
    views.push_back(view);
  }
  return views;
}

Framing frameModel(const Scene& scene, const Bounds& bounds, const Tiling& tiling, const Pivot& pivot,
                   ThreadPool& pool) {
  std::vector<Box> extents;
  if (tiling.fit == FrameFit::Tight)
    extents = extentsInViews(scene, tiling.layout, bounds.sphere.center, pool);
  return {tiling, bounds.sphere, pivotOf(scene, bounds, pivot), frameViews(tiling, bounds.sphere, extents)};
}

void checkInsideFrame(const Scene& scene, const Framing& framing, ThreadPool& pool) {
  const Tiling& tiling = framing.tiling;
  const Sphere& frame = framing.frame;
  const std::vector<Box> extents = extentsInViews(scene, tiling.layout, frame.center, pool);
  for (size_t index = 0; index < extents.size(); ++index) {
    const View& view = framing.views[index];
    const glm::dvec3 shift = view.center - frame.center;
    const glm::dvec3 middle(glm::dot(shift, view.right), glm::dot(shift, view.up), 0);
    const glm::dvec3 room(view.size * glm::dvec2(tiling.innerTile()) / glm::dvec2(2 * tiling.tile),
                          frame.radius);
    const glm::dvec3 over =
        (glm::abs(extents[index].center() - middle) + extents[index].size() / 2.0) / room - 1.0;
    constexpr double kRounding = 1e-5;  // Far less than the half sample between the frame and the padding.
    if (const double worst = std::max({over.x, over.y, over.z}); worst > kRounding) {
      throw Error(
          code::kOutsideFrame,
          fmt::format("the model overflows its shared frame by {:g}% from azimuth {:.0f}, "
                      "elevation {:.0f}",
                      std::ceil(1000 * worst) / 10, azimuthOf(view.direction), elevationOf(view.direction)),
          "give --frame-from a bake of the largest of the models");
    }
  }
}

}  // namespace impostor
