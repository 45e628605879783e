// Where a scene is, exactly, in world space.
#pragma once

#include "atlas/framing.h"
#include "base/thread_pool.h"
#include "scene/box.h"
#include "scene/scene.h"

namespace impostor {

// The box round the scene's vertices, after `worldToTarget`.
Box boxOf(const Scene& scene, const glm::dmat4& worldToTarget);

std::vector<Box> boxesOfInstances(const Scene& scene, ThreadPool& pool);

Bounds boundsOf(const Scene& scene, ThreadPool& pool);

// The distance from `center` to the farthest vertex.
double reachFrom(const Scene& scene, glm::dvec3 center);

// Where the model meets the ground: the middle of the lowest 2% of its height.
glm::dvec3 footOf(const Scene& scene, const Bounds& bounds);

}  // namespace impostor
