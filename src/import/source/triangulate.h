// Polygons to triangles.
#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace impostor {

// Splits a roughly flat polygon, convex or not, keeping its winding. Triangles index `corners`.
std::vector<glm::ivec3> triangulate(std::span<const glm::dvec3> corners);

// The same for one with holes. `corners` holds its outline and then each hole, and `sizes` their lengths.
std::vector<glm::ivec3> triangulateWithHoles(std::span<const glm::dvec3> corners, std::span<const int> sizes);

}  // namespace impostor
