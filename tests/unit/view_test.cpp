#include <gtest/gtest.h>

#include <random>

#include "atlas/view.h"
#include "atlas/view_blend.h"

namespace impostor {
namespace {

std::vector<Layout> someLayouts() {
  return {{LayoutType::HemiOct, 6, 6},
          {LayoutType::HemiOct, 7, 7},
          {LayoutType::Oct, 8, 8},
          {LayoutType::AzEl, 7, 7},
          ringLayout({12, 20, true}, 0)};
}

}  // namespace

TEST(View, HasRightHandedAxesThatStayLevel) {
  for (const Layout& layout : someLayouts()) {
    for (int index = 0; index < layout.viewCount(); ++index) {
      const View view = viewAlong(viewDirection(layout, index), {}, {});
      EXPECT_NEAR(glm::length(view.direction), 1, 1e-12);
      EXPECT_NEAR(glm::distance(glm::cross(view.right, view.up), view.direction), 0, 1e-12);
      EXPECT_NEAR(view.right.y, 0, 1e-12);
    }
  }
}

TEST(View, AnglesLeadBackToTheirDirection) {
  for (int azimuth = 5; azimuth < 180; azimuth += 35) {
    EXPECT_NEAR(azimuthOf(directionAt(azimuth, 80 - azimuth * 0.9)), azimuth, 1e-9);
    EXPECT_NEAR(elevationOf(directionAt(azimuth, 80 - azimuth * 0.9)), 80 - azimuth * 0.9, 1e-9);
  }
}

TEST(ViewBlend, ShowsOnlyABakedViewFromItsOwnDirection) {
  for (const Layout& layout : someLayouts()) {
    for (int index = 0; index < layout.viewCount(); ++index) {
      const glm::dvec3 direction = viewDirection(layout, index);
      for (const WeightedView& entry : blendFor(layout, direction))
        EXPECT_LT(entry.weight * glm::distance(viewDirection(layout, entry.view), direction), 1e-6) << index;
    }
  }
}

TEST(ViewBlend, HasWeightsThatSumToOneAndPointNearTheCamera) {
  std::mt19937 chance(4);  // NOLINT(cert-msc32-c,cert-msc51-cpp): it is meant to repeat.
  for (const Layout& layout : someLayouts()) {
    for (int trial = 0; trial < 200; ++trial) {
      const glm::dvec3 direction = directionAt(static_cast<double>(chance() % 3600) / 10,
                                               20 + static_cast<double>(chance() % 690) / 10);
      double sum = 0;
      glm::dvec3 mean(0);
      for (const WeightedView& entry : blendFor(layout, direction)) {
        EXPECT_GE(entry.weight, 0);
        sum += entry.weight;
        mean += entry.weight * viewDirection(layout, entry.view);
      }
      EXPECT_NEAR(sum, 1, 1e-9);
      EXPECT_GT(glm::dot(glm::normalize(mean), direction), 0.8);
    }
  }
}

}  // namespace impostor
