#include "image/arrange_rects.h"

#include <gtest/gtest.h>

#include <random>

namespace impostor {

TEST(ArrangeRects, PlacesEachOnItsStepInsideTheWholeAndApart) {
  std::mt19937 chance(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp): it is meant to repeat.
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<RectToPlace> rects;
    std::vector<int> steps(1 + chance() % 30);
    for (int& step : steps) {
      step = 4 << chance() % 4;
      rects.push_back({step * glm::ivec2(1 + chance() % 9, 1 + chance() % 9), step});
    }
    const Arrangement found = arrangeRects(rects, 8, 16384);
    EXPECT_EQ(found.size % 8, glm::ivec2(0));
    for (size_t one = 0; one < rects.size(); ++one) {
      const glm::ivec2 corner = found.corners[one];
      EXPECT_EQ(corner % steps[one], glm::ivec2(0));
      EXPECT_EQ(glm::clamp(corner, glm::ivec2(0), found.size - rects[one].size), corner);
      for (size_t other = 0; other < one; ++other) {
        const glm::ivec2 overlap =
            glm::min(corner + rects[one].size, found.corners[other] + rects[other].size) -
            glm::max(corner, found.corners[other]);
        EXPECT_LE(std::min(overlap.x, overlap.y), 0) << trial;
      }
    }
  }
}

TEST(ArrangeRects, WastesNothingOnEqualSquares) {
  EXPECT_EQ(areaOf(arrangeRects(std::vector<RectToPlace>(36, {glm::ivec2(64), 16}), 16, 16384).size),
            36U * 64 * 64);
}

}  // namespace impostor
