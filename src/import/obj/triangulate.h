#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace impostor::obj {

// Splits a roughly flat polygon, convex or not, keeping its winding. Triangles index `corners`.
std::vector<glm::ivec3> triangulate(std::span<const glm::dvec3> corners);

}  // namespace impostor::obj
