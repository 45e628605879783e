#include "optimize/optimize.h"

#include "base/error.h"
#include "base/portable_math.h"
#include "optimize/training_set.h"

namespace impostor {
namespace {

// How far the gate's directions might score below the tuning ones: the standard error of the difference if
// they were random. They are evenly spread, so the real difference is about a quarter of that. Both sets
// climb evenly in elevation, so only the scatter between neighbours counts, not the trend.
double safetyMargin(const std::vector<Errors>& errors) {
  double variance = 0;
  for (size_t index = 1; index < errors.size(); ++index) {
    const double step = std::min(std::abs(errors[index].psnr() - errors[index - 1].psnr()), 6.0);
    variance += step * step / static_cast<double>(2 * (errors.size() - 1));
  }
  return std::sqrt(variance / kCheckDirections + variance / static_cast<double>(errors.size()));
}

// By how many decibels the tighter gate is cleared. What the IoU lacks of 1 is an amplitude of error.
double decibelsToSpare(const Errors& errors, const Gates& gates) {
  const double spare = errors.psnr() - gates.minPsnr.value_or(0);
  if (!gates.minIou) return spare;
  const double ratio = (1 - *gates.minIou + 1e-9) / (1 - errors.iou() + 1e-9);
  return std::min(spare, 20 * naturalLog(ratio) / std::numbers::ln10);
}

class Optimizer {
 public:
  Optimizer(const SearchProblem& problem, const OptimizeGoal& goal, ThreadPool& pool,
            const Progress& progress)
      : problem_(problem), goal_(goal), pool_(pool), progress_(progress), search_(problem, pool, progress) {}

  Optimized run() {
    if (goal_.keepsFraming) return finish(problem_.start).result;
    const std::optional<TilingSearch::Choice> full = search_.best(goal_.settings.budget);
    if (!full) {
      const Budget& budget = goal_.settings.budget;
      throw Error(code::kUsage,
                  fmt::format("no atlas with these settings fits {} texels and sides of {}", budget.texels,
                              budget.side),
                  budget.powerOfTwo ? Cure::LargerPowerOfTwoBudget : Cure::LargerBudget);
    }
    return goal_.gates.minPsnr ? smallestReaching(*goal_.gates.minPsnr, *full) : finish(full->framing).result;
  }

 private:
  struct Finished {
    Optimized result;
    double spare;  // Decibels above the gates, less the safety margin.
  };

  Finished finish(const Framing& framing) {
    Optimized result{
        framing, bakeMaps(problem_.shaded, framing, problem_.samples, goal_.maps, pool_, progress_), {}, {}};
    if (goal_.settings.fitsTexels) {
      result.fitted = {problem_.mode, problem_.screenSize,
                       coverageOfViews(framing.tiling, result.maps.diffuse)};
      fitTexels(problem_.shaded, framing, problem_.mode, problem_.screenSize, result.maps, pool_, progress_);
    }
    const std::vector<Errors> errors = search_.judge(framing, result.maps);
    result.record = {search_.candidatesTried(), problem_.samples, sumOf(errors).psnr()};
    return {std::move(result), decibelsToSpare(sumOf(errors), goal_.gates) - safetyMargin(errors)};
  }

  // Bisects the budget on the candidates' quick scores.
  TilingSearch::Choice smallestScoring(double psnr, TilingSearch::Choice enough) {
    Budget budget = goal_.settings.budget;
    double tooFew = 256;
    for (auto most = static_cast<double>(areaOf(enough.framing.tiling.atlasSize())); most > 1.15 * tooFew;) {
      budget.texels = static_cast<int>(std::sqrt(tooFew * most));
      std::optional<TilingSearch::Choice> choice = search_.best(budget);
      if (!choice || choice->psnr < psnr) {
        tooFew = budget.texels;
        continue;
      }
      enough = std::move(*choice);
      most = static_cast<double>(areaOf(enough.framing.tiling.atlasSize()));
    }
    return enough;
  }

  // Finishing an atlas is dear, so what it adds to a quick score is guessed, and then corrected by each try.
  Optimized smallestReaching(double psnr, const TilingSearch::Choice& full) {
    constexpr int kMostTries = 4;
    constexpr double kNearEnough = 0.25;
    std::optional<Finished> passed;
    std::vector<Tiling> tried;
    double gain = 0.5;
    for (int attempt = 0; attempt < kMostTries; ++attempt) {
      const TilingSearch::Choice choice = smallestScoring(psnr - gain, full);
      const Tiling& tiling = choice.framing.tiling;
      if (std::ranges::count(tried, tiling) > 0 ||
          (passed && areaOf(tiling.atlasSize()) >= passed->result.maps.diffuse.pixels.size()))
        break;
      tried.push_back(tiling);
      Finished finished = finish(choice.framing);
      const double spare = finished.spare;
      gain = psnr + spare - choice.psnr - 0.05;
      if (spare >= 0 || tiling == full.framing.tiling) passed = std::move(finished);
      if (spare >= 0 && spare < kNearEnough) break;
    }
    return passed ? std::move(passed->result) : finish(full.framing).result;
  }

  const SearchProblem& problem_;
  const OptimizeGoal& goal_;
  ThreadPool& pool_;
  const Progress& progress_;
  TilingSearch search_;
};

}  // namespace

Optimized optimize(const SearchProblem& problem, const OptimizeGoal& goal, ThreadPool& pool,
                   const Progress& progress) {
  return Optimizer(problem, goal, pool, progress).run();
}

}  // namespace impostor
