// Chooses a point on each of many quality curves, for the most quality within a budget.
#pragma once

#include <functional>
#include <vector>

namespace impostor {

struct BudgetedAsset {
  struct Point {
    double bytes;  // By itself, without what packing wastes.
    double psnr;
  };

  std::vector<Point> points;  // From worse to better.
  double weight;
};

using Shares = std::vector<size_t>;  // A point for each asset.

// A multiple-choice knapsack. `fits` says whether they pack within the budget, and must hold for everyone's
// first point.
Shares shareBudget(const std::vector<BudgetedAsset>& assets, double budget,
                   const std::function<bool(const Shares&)>& fits);

}  // namespace impostor
