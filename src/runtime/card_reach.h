// How far an impostor's pictures reach from the frame's centre, in the plane of its card.
#pragma once

#include "runtime/runtime_atlas.h"

namespace impostor {

inline constexpr int kEdgeDirections = 64;

// For each edge direction, the distance along its outward normal.
using Reach = std::array<double, kEdgeDirections>;

// Edges' numbers may run past a full turn.
glm::dvec2 outwardNormal(int edge);

// Where two edges meet.
glm::dvec2 cornerOf(const Reach& reach, int first, int second);

// In frame radii, with a margin.
Reach reachOf(const DrawableAtlas& atlas, ThreadPool& pool);

}  // namespace impostor
