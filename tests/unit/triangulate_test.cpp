#include "import/source/triangulate.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <random>

namespace impostor {
namespace {

struct Wall {
  std::vector<glm::dvec3> corners;
  std::vector<int> sizes;
  double area = 0;
};

void addRectangle(glm::dvec2 low, glm::dvec2 size, std::mt19937& chance, Wall& wall) {
  std::vector<glm::dvec3> ring{
      {low, 0}, {low.x + size.x, low.y, 0}, {low + size, 0}, {low.x, low.y + size.y, 0}};
  std::rotate(ring.begin(), ring.begin() + static_cast<int>(chance() % 4), ring.end());
  if (chance() % 2 == 0) std::ranges::reverse(ring);
  wall.corners.insert(wall.corners.end(), ring.begin(), ring.end());
  wall.area += size.x * size.y * (wall.sizes.empty() ? 1 : -1);
  wall.sizes.push_back(4);
}

// Its windows stand in rows and columns, so many corners lie on one line, exactly or but for rounding.
Wall wallWithWindows(unsigned seed) {
  std::mt19937 chance(seed);
  const glm::ivec2 grid(1 + chance() % 12, 1 + chance() % 8);
  Wall wall;
  addRectangle({0, 0}, glm::dvec2(grid) * 0.3 + 0.1, chance, wall);
  for (int cell = 0; cell < grid.x * grid.y; ++cell) {
    const glm::dvec2 low = glm::dvec2(cell % grid.x, cell / grid.x) * 0.3 + 0.1;
    if (chance() % 5 != 0) addRectangle(low, {0.2, chance() % 4 == 0 ? 0.1 : 0.2}, chance, wall);
  }
  const glm::dmat3 turn(
      glm::rotate(glm::dmat4(1), seed % 3 == 0 ? 0.0 : seed, {seed % 3 == 1 ? 0 : 1, 1, 0}));
  for (glm::dvec3& corner : wall.corners)
    corner = seed % 2 == 0 ? turn * corner : glm::dvec3(glm::vec3(turn * corner));
  return wall;
}

TEST(Triangulate, TrianglesCoverAWallWithWindowsOnce) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    const Wall wall = wallWithWindows(seed);
    const std::vector<glm::dvec3>& at = wall.corners;
    double area = 0;
    for (const glm::ivec3& each : triangulateWithHoles(at, wall.sizes))
      area += glm::length(glm::cross(at[each.y] - at[each.x], at[each.z] - at[each.x])) / 2;
    EXPECT_NEAR(area, wall.area, 1e-4) << "seed " << seed;
  }
}

}  // namespace
}  // namespace impostor
