#include "pack/share_budget.h"

#include <algorithm>
#include <numbers>

#include "base/portable_math.h"

namespace impostor {
namespace {

// Decibels, up to a soft knee. Beyond it, what is left of the error is too faint to see: four samples of the
// true mesh to a pixel, as multisampling takes, give 31 dB.
double utilityOf(double psnr) {
  constexpr double kKnee = 31;
  constexpr double kSharpness = 0.3;
  return -naturalLog(power(10, -kSharpness * psnr) + power(10, -kSharpness * kKnee)) /
         (kSharpness * std::numbers::ln10);
}

// So that the combinations stay within a few million.
int mostChangesAtOnce(size_t changes) {
  if (changes <= 48) return 6;
  if (changes <= 150) return 3;
  return changes <= 1000 ? 2 : 1;
}

struct Change {
  size_t asset;
  size_t point;
  double utility;  // These are what it adds.
  double bytes;
};

class BudgetSolver {
 public:
  BudgetSolver(const std::vector<BudgetedAsset>& assets, double budget,
               const std::function<bool(const Shares&)>& fits)
      : assets_(assets), budget_(budget), fits_(fits), shares_(assets.size()) {
    for (const BudgetedAsset& asset : assets) {
      std::vector<double>& utilities = utilities_.emplace_back();
      for (const BudgetedAsset::Point& point : asset.points)
        utilities.push_back(asset.weight * utilityOf(point.psnr));
    }
  }

  Shares run() {
    findSlope();
    while (triesLeft_ > 0 && improve()) {
    }
    return shares_;
  }

 private:
  // Lagrangian relaxation: each takes the point where its curve's utility per byte falls to one slope. This
  // bisects for the lowest at which all fit.
  void findSlope() {
    double tooLow = 1e-20;
    double enough = 1e10;
    for (int step = 0; step < 20; ++step) {
      const double slope = std::sqrt(tooLow * enough);
      Shares shares(assets_.size());
      for (const Change& change : changesFrom(shares)) {
        const size_t held = shares[change.asset];
        const std::vector<BudgetedAsset::Point>& points = assets_[change.asset].points;
        if (utilities_[change.asset][change.point] - utilities_[change.asset][held] >
            slope * (points[change.point].bytes - points[held].bytes))
          shares[change.asset] = change.point;
      }
      if (bytesOf(shares) <= budget_ && fits_(shares)) {
        enough = slope;
        shares_ = shares;
      } else {
        tooLow = slope;
      }
    }
  }

  // A few large rectangles pack unevenly, so the room that is left goes to the best change that packs: of one
  // share, or in a small pack of several.
  bool improve() {
    constexpr size_t kFarthest = 4;  // In points from the one that is held.
    std::vector<Change> changes = changesFrom(shares_);
    std::erase_if(changes, [&](const Change& change) {
      const size_t held = shares_[change.asset];
      return std::max(held, change.point) - std::min(held, change.point) > kFarthest;
    });
    const double room = budget_ - bytesOf(shares_);
    std::vector<std::pair<double, std::vector<size_t>>> moves;
    const int most = mostChangesAtOnce(changes.size());
    std::vector<size_t> move;
    const std::function<void(double, double)> extend = [&](double utility, double bytes) {
      if (utility > 1e-9 && bytes <= room) moves.emplace_back(utility, move);
      for (size_t next = move.empty() ? 0 : move.back() + 1; std::ssize(move) < most && next < changes.size();
           ++next) {
        if (!move.empty() && changes[next].asset == changes[move.back()].asset) continue;
        move.push_back(next);
        extend(utility + changes[next].utility, bytes + changes[next].bytes);
        move.pop_back();
      }
    };
    extend(0, 0);
    std::ranges::sort(moves, std::greater());
    for (const auto& [utility, chosen] : moves) {
      Shares shares = shares_;
      for (const size_t index : chosen) shares[changes[index].asset] = changes[index].point;
      if (--triesLeft_ < 0) return false;
      if (!fits_(shares)) continue;
      shares_ = shares;
      return true;
    }
    return false;
  }

  [[nodiscard]] std::vector<Change> changesFrom(const Shares& shares) const {
    std::vector<Change> changes;
    for (size_t asset = 0; asset < shares.size(); ++asset) {
      const std::vector<BudgetedAsset::Point>& points = assets_[asset].points;
      for (size_t point = 0, held = shares[asset]; point < points.size(); ++point) {
        if (point != held)
          changes.push_back({asset, point, utilities_[asset][point] - utilities_[asset][held],
                             points[point].bytes - points[held].bytes});
      }
    }
    return changes;
  }

  [[nodiscard]] double bytesOf(const Shares& shares) const {
    double bytes = 0;
    for (size_t asset = 0; asset < shares.size(); ++asset)
      bytes += assets_[asset].points[shares[asset]].bytes;
    return bytes;
  }

  const std::vector<BudgetedAsset>& assets_;
  double budget_;
  const std::function<bool(const Shares&)>& fits_;
  std::vector<std::vector<double>> utilities_;
  Shares shares_;
  // The more assets, the dearer a try, and the less is left over.
  ptrdiff_t triesLeft_ = 2'000'000 / (std::ssize(assets_) * std::ssize(assets_));
};

}  // namespace

Shares shareBudget(const std::vector<BudgetedAsset>& assets, double budget,
                   const std::function<bool(const Shares&)>& fits) {
  return BudgetSolver(assets, budget, fits).run();
}

}  // namespace impostor
