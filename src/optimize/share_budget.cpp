#include "optimize/share_budget.h"

#include <algorithm>
#include <numbers>

#include "base/portable_math.h"

namespace impostor {
namespace {

// Decibels, up to a soft knee. Beyond it, what is left of the error is too faint to see: four samples of the
// true mesh to a pixel, as multisampling takes, give 31 dB.
double worthOf(double psnr) {
  constexpr double kKnee = 31;
  constexpr double kSharpness = 0.3;
  return -naturalLog(power(10, -kSharpness * psnr) + power(10, -kSharpness * kKnee)) /
         (kSharpness * std::numbers::ln10);
}

struct Change {
  size_t bidder;
  size_t offer;
  double worth;  // These are what it adds.
  double bytes;
};

class Auction {
 public:
  Auction(const std::vector<Bidder>& bidders, double budget, const std::function<bool(const Shares&)>& fits)
      : bidders_(bidders), budget_(budget), fits_(fits), shares_(bidders.size()) {
    for (const Bidder& bidder : bidders) {
      std::vector<double>& worths = worths_.emplace_back();
      for (const Offer& offer : bidder.offers) worths.push_back(bidder.weight * worthOf(offer.psnr));
    }
  }

  Shares run() {
    findPrice();
    while (triesLeft_ > 0 && improve()) {
    }
    return shares_;
  }

 private:
  // Each buys what is worth its price for a byte. This bisects for the lowest price at which all fit.
  void findPrice() {
    double tooLow = 1e-20;
    double enough = 1e10;
    for (int step = 0; step < 20; ++step) {
      const double price = std::sqrt(tooLow * enough);
      Shares shares(bidders_.size());
      for (const Change& change : changesFrom(shares)) {
        const size_t held = shares[change.bidder];
        const std::vector<Offer>& offers = bidders_[change.bidder].offers;
        if (worths_[change.bidder][change.offer] - worths_[change.bidder][held] >
            price * (offers[change.offer].bytes - offers[held].bytes))
          shares[change.bidder] = change.offer;
      }
      const bool fits = bytesOf(shares) <= budget_ && fits_(shares);
      (fits ? enough : tooLow) = price;
      if (fits) shares_ = shares;
    }
  }

  // A few large rectangles pack unevenly, so the room that is left goes to the best change that packs: of one
  // share, or in a small pack of several.
  bool improve() {
    constexpr size_t kFarthest = 4;  // In offers from the one that is held.
    std::vector<Change> changes = changesFrom(shares_);
    std::erase_if(changes, [&](const Change& change) {
      const size_t held = shares_[change.bidder];
      return std::max(held, change.offer) - std::min(held, change.offer) > kFarthest;
    });
    const double room = budget_ - bytesOf(shares_);
    std::vector<std::pair<double, std::vector<size_t>>> moves;
    const int most = changes.size() <= 48 ? 6 : changes.size() <= 150 ? 3 : changes.size() <= 1000 ? 2 : 1;
    std::vector<size_t> move;
    const std::function<void(double, double)> extend = [&](double worth, double bytes) {
      if (worth > 1e-9 && bytes <= room) moves.emplace_back(worth, move);
      for (size_t next = move.empty() ? 0 : move.back() + 1; std::ssize(move) < most && next < changes.size();
           ++next) {
        if (!move.empty() && changes[next].bidder == changes[move.back()].bidder) continue;
        move.push_back(next);
        extend(worth + changes[next].worth, bytes + changes[next].bytes);
        move.pop_back();
      }
    };
    extend(0, 0);
    std::ranges::sort(moves, std::greater());
    for (const auto& [worth, chosen] : moves) {
      Shares shares = shares_;
      for (const size_t index : chosen) shares[changes[index].bidder] = changes[index].offer;
      if (--triesLeft_ < 0) return false;
      if (!fits_(shares)) continue;
      shares_ = shares;
      return true;
    }
    return false;
  }

  [[nodiscard]] std::vector<Change> changesFrom(const Shares& shares) const {
    std::vector<Change> changes;
    for (size_t bidder = 0; bidder < shares.size(); ++bidder) {
      const std::vector<Offer>& offers = bidders_[bidder].offers;
      for (size_t offer = 0, held = shares[bidder]; offer < offers.size(); ++offer) {
        if (offer != held)
          changes.push_back({bidder, offer, worths_[bidder][offer] - worths_[bidder][held],
                             offers[offer].bytes - offers[held].bytes});
      }
    }
    return changes;
  }

  [[nodiscard]] double bytesOf(const Shares& shares) const {
    double bytes = 0;
    for (size_t bidder = 0; bidder < shares.size(); ++bidder)
      bytes += bidders_[bidder].offers[shares[bidder]].bytes;
    return bytes;
  }

  const std::vector<Bidder>& bidders_;
  double budget_;
  const std::function<bool(const Shares&)>& fits_;
  std::vector<std::vector<double>> worths_;
  Shares shares_;
  // The more bidders, the dearer a try, and the less is left over.
  ptrdiff_t triesLeft_ = 2'000'000 / (std::ssize(bidders_) * std::ssize(bidders_));
};

}  // namespace

Shares shareBudget(const std::vector<Bidder>& bidders, double budget,
                   const std::function<bool(const Shares&)>& fits) {
  return Auction(bidders, budget, fits).run();
}

}  // namespace impostor
