// Fits a tiling's views round a scene.
#pragma once

#include "atlas/framing.h"
#include "base/thread_pool.h"
#include "scene/box.h"
#include "scene/scene.h"

namespace impostor {

enum class PivotKind { Base, Center, Origin, Point };
inline constexpr Names<PivotKind, 3> kPivotNames{{"base", "center", "origin"}};

struct Pivot {
  PivotKind kind = PivotKind::Base;
  glm::dvec3 point{0};  // PivotKind::Point only.

  bool operator==(const Pivot&) const = default;
};

glm::dvec3 pivotOf(const Scene& scene, const Bounds& bounds, const Pivot& pivot);

// For each view of the layout, the box round the scene along its right, up and direction, about `center`.
std::vector<Box> extentsInViews(const Scene& scene, const Layout& layout, glm::dvec3 center,
                                ThreadPool& pool);

// Widens `extents` by the same.
void addExtentsInViews(const Scene& scene, const Layout& layout, glm::dvec3 center, std::vector<Box>& extents,
                       ThreadPool& pool);

// `extents` are about the frame's centre, and only a tight fit reads them.
std::vector<View> frameViews(const Tiling& tiling, const Sphere& frame, const std::vector<Box>& extents);

Framing frameModel(const Scene& scene, const Bounds& bounds, const Tiling& tiling, const Pivot& pivot,
                   ThreadPool& pool);

// Throws `outside-frame` unless the scene lies within every view of another bake's framing.
void checkInsideFrame(const Scene& scene, const Framing& framing, ThreadPool& pool);

}  // namespace impostor
