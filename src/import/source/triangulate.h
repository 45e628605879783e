// Polygons to triangles.
#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace impostor {

// Splits a roughly flat polygon, convex or not, keeping its winding. Triangles index `corners`.
std::vector<glm::ivec3> triangulate(std::span<const glm::dvec3> corners);

// Makes one outline of a polygon with holes, by a cut from each hole to the outline. `corners` holds the
// outline and then each hole, and `sizes` their lengths. The result indexes `corners`.
std::vector<int> joinHoles(std::span<const glm::dvec3> corners, std::span<const int> sizes);

}  // namespace impostor
