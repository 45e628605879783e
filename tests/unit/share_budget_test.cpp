#include "pack/share_budget.h"

#include <gtest/gtest.h>

#include <random>

namespace impostor {
namespace {

// Far below the knee, where a decibel is worth a decibel.
std::vector<BudgetedAsset> randomAssets(std::mt19937& chance, size_t count) {
  std::vector<BudgetedAsset> assets(count);
  for (BudgetedAsset& asset : assets) {
    asset = {{{100, 5}}, 1.0 + static_cast<double>(chance() % 3)};
    while (asset.points.size() < 4) {
      const BudgetedAsset::Point last = asset.points.back();
      asset.points.push_back({last.bytes + static_cast<double>(50 + chance() % 400),
                              last.psnr + static_cast<double>(1 + chance() % 30) / 10});
    }
  }
  return assets;
}

BudgetedAsset::Point totalOf(const std::vector<BudgetedAsset>& assets, const Shares& shares) {
  BudgetedAsset::Point total{0, 0};
  for (size_t index = 0; index < assets.size(); ++index) {
    total.bytes += assets[index].points[shares[index]].bytes;
    total.psnr += assets[index].points[shares[index]].psnr * assets[index].weight;
  }
  return total;
}

}  // namespace

TEST(ShareBudget, FindsWhatTryingEveryChoiceFinds) {
  std::mt19937 chance(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): it is meant to repeat.
  for (int trial = 0; trial < 100; ++trial) {
    const std::vector<BudgetedAsset> assets = randomAssets(chance, 4);
    const auto budget = static_cast<double>(400 + chance() % 3000);
    const auto fits = [&](const Shares& shares) { return totalOf(assets, shares).bytes <= budget; };
    double best = 0;
    for (size_t code = 0; code < 256; ++code) {
      const Shares shares{code % 4, code / 4 % 4, code / 16 % 4, code / 64};
      if (fits(shares)) best = std::max(best, totalOf(assets, shares).psnr);
    }
    const Shares found = shareBudget(assets, budget, fits);
    EXPECT_TRUE(fits(found)) << trial;
    EXPECT_NEAR(totalOf(assets, found).psnr, best, 0.01) << trial;
  }
}

TEST(ShareBudget, KeepsToWhatPacksAndLeavesLittleOver) {
  std::mt19937 chance(2);  // NOLINT(cert-msc32-c,cert-msc51-cpp): it is meant to repeat.
  const std::vector<BudgetedAsset> assets = randomAssets(chance, 300);
  constexpr double kBudget = 150'000;
  constexpr double kWaste = 1.1;
  const Shares found = shareBudget(assets, kBudget, [&](const Shares& shares) {
    return kWaste * totalOf(assets, shares).bytes <= kBudget;
  });
  EXPECT_LE(kWaste * totalOf(assets, found).bytes, kBudget);
  EXPECT_GT(kWaste * totalOf(assets, found).bytes, 0.97 * kBudget);
}

}  // namespace impostor
