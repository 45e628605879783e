// Where a scene is, exactly, in world space.
#pragma once

#include "atlas/framing.h"
#include "scene/box.h"
#include "scene/scene.h"

namespace impostor {

// The box round an instance's vertices, or the whole scene's, after `worldToTarget`.
Box boxOf(const Scene& scene, const Instance& instance, const glm::dmat4& worldToTarget = glm::dmat4(1));
Box boxOf(const Scene& scene, const glm::dmat4& worldToTarget = glm::dmat4(1));

Bounds boundsOf(const Scene& scene);

// The distance from `center` to the farthest vertex.
double reachFrom(const Scene& scene, glm::dvec3 center);

// Where the model meets the ground: the middle of the lowest 2% of its height.
glm::dvec3 footOf(const Scene& scene, const Bounds& bounds);

}  // namespace impostor
