#include "optimize/optimize.h"

#include "bake/bake_maps.h"
#include "base/error.h"
#include "optimize/tiling_search.h"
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

// An atlas as `check` will see it.
struct Finished {
  Optimized result;
  double spare = std::numeric_limits<double>::infinity();  // Decibels above the gates, for the worst mesh.
  double safeSpare = spare;                                // The same, less the unlit gates' safety margin.
  double psnr = 0;                                         // On screen; the meshes' mean.

  [[nodiscard]] size_t texels() const { return areaOf(result.framing.tiling.atlasSize()); }
};

class Optimizer {
 public:
  Optimizer(const SearchProblem& problem, ThreadPool& pool, const Progress& progress)
      : problem_(problem), pool_(pool), progress_(progress), search_(problem, judges_, pool, progress) {
    for (const ShadedScene* mesh : problem.meshes) judges_.emplace_back(problem, *mesh, pool);
  }

  Optimized run() {
    if (problem_.keepsFraming) {
      attempt(problem_.start, problem_.samples, problem_.settings.fitsTexels);
      attempt(problem_.start, kPlainSamples, false);
    } else {
      if (problem_.seeksSmallest()) searchSmallest();
      if (!best_ || best_->safeSpare < 0) searchBest();
    }
    if (!best_ && emptiness_) throw Error(*emptiness_);
    if (!best_) {
      const Budget& budget = problem_.settings.budget;
      throw Error(code::kUsage,
                  fmt::format("no atlas with these settings fits {} texels and sides of {}", budget.texels,
                              budget.side),
                  budget.powerOfTwo ? Cure::LargerPowerOfTwoBudget : Cure::LargerBudget);
    }
    best_->result.record.candidates = search_.candidatesTried();
    best_->result.spare = best_->spare;
    return std::move(best_->result);
  }

 private:
  static constexpr int kPlainSamples = 16;

  Finished finish(const Framing& framing, int samples, bool fitsTexels) {
    const QualitySettings& quality = problem_.quality;
    samples = std::min(samples, problem_.samples);
    Finished finished;
    for (size_t index = 0; index < judges_.size(); ++index) {
      const ShadedScene& mesh = *problem_.meshes[index];
      Maps maps = bakeMaps(mesh, framing, samples, problem_.maps, pool_, progress_);
      Manifest manifest;
      manifest.framing = framing;
      // Even with plain texels, this is how an export learns of another mode.
      if (fitsTexels ||
          (problem_.settings.fitsTexels && quality.mode != usualMode(problem_.maps[Map::Depth])))
        manifest.fitted = {quality.mode, quality.screenSize, coverageOfViews(framing.tiling, maps.diffuse)};
      if (fitsTexels) fitTexels(mesh, framing, quality, maps, pool_, progress_);
      manifest.brightness = brightnessOf(mesh, framing, maps, pool_);
      Measurement found = measureBake(mesh, manifest, maps, quality, pool_);
      const std::vector<Errors> tuning = judges_[index].unlitErrors(framing, maps);
      const Gates unlitGates{quality.gates.minPsnr, quality.gates.minIou, {}, {}};
      finished.spare = std::min(
          finished.spare, decibelsToSpare(quality.gates, found.total, found.screen.value_or(ScreenScore())));
      finished.safeSpare = std::min({finished.safeSpare, finished.spare,
                                     decibelsToSpare(unlitGates, sumOf(tuning), {}) - safetyMargin(tuning)});
      finished.psnr +=
          (found.screen ? found.screen->psnr : found.total.psnr()) / static_cast<double>(judges_.size());
      finished.result = {
          framing, std::move(maps), {0, samples, sumOf(tuning).psnr()}, manifest.fitted, std::move(found)};
    }
    return finished;
  }

  // Returns its safe decibels to spare.
  double tryTiling(const Tiling& tiling) {
    finishedTilings_.push_back(tiling);
    return attempt(search_.framingOf(tiling), problem_.samples, problem_.settings.fitsTexels);
  }

  // Likewise. A few views may all miss a flat model that others show.
  double attempt(const Framing& framing, int samples, bool fitsTexels) {
    try {
      return consider(finish(framing, samples, fitsTexels));
    } catch (const Error& error) {
      if (error.diagnostic.code.name != code::kNothingVisible.name) throw;
      emptiness_ = error.diagnostic;
      return -1;
    }
  }

  double consider(Finished finished) {
    const auto rank = [&](const Finished& each) {
      if (each.spare < 0) return std::pair(0, each.spare);
      if (!problem_.seeksSmallest()) return std::pair(1, each.psnr);
      return each.safeSpare < 0 || problem_.keepsFraming ? std::pair(1, each.safeSpare)
                                                         : std::pair(2, -static_cast<double>(each.texels()));
    };
    const double spare = finished.safeSpare;
    if (!best_ || rank(finished) > rank(*best_)) best_ = std::move(finished);
    return spare;
  }

  // Quick merits cannot tell close candidates apart, so the cheaper these are, the more of them are finished.
  void searchBest() {
    constexpr int kMostFinalists = 3;
    size_t texels = 0;
    const std::vector<TilingSearch::Choice> leaders = search_.leaders(problem_.settings.budget);
    for (int count = 0; const TilingSearch::Choice& choice : leaders) {
      texels += areaOf(choice.tiling.atlasSize());
      if (++count > kMostFinalists || (count > 1 && texels > static_cast<size_t>(Budget().texels))) break;
      if (std::ranges::count(finishedTilings_, choice.tiling) == 0) tryTiling(choice.tiling);
    }
    for (const Tiling& tiling :
         plainTilings(problem_.start.tiling, problem_.settings.pins.tile, problem_.settings.budget)) {
      if (!isSurelyBeaten(tiling, leaders)) attempt(search_.framingOf(tiling), kPlainSamples, false);
    }
  }

  bool isSurelyBeaten(const Tiling& tiling, const std::vector<TilingSearch::Choice>& leaders) {
    constexpr double kSureLead = 0.4;  // Decibels; well past the noise of a merit.
    if (!best_ || leaders.empty() || problem_.quality.gates.any()) return false;
    return search_.judged(tiling).merit < leaders.front().merit - kSureLead;
  }

  // Finishing an atlas is dear, so what it adds to a quick merit is guessed, and then corrected by each try.
  void searchSmallest() {
    constexpr int kMostTries = 4;
    constexpr double kNearEnough = 0.15;
    const std::optional<TilingSearch::Choice> full = search_.best(problem_.settings.budget);
    double gain = 0.5;
    for (int tries = 0; full && tries < kMostTries; ++tries) {
      const TilingSearch::Choice choice = search_.smallestWith(-gain, *full);
      const bool hasSmaller =
          best_ && best_->safeSpare >= 0 && best_->texels() <= areaOf(choice.tiling.atlasSize());
      if (hasSmaller || std::ranges::count(finishedTilings_, choice.tiling) > 0) break;
      const double spare = tryTiling(choice.tiling);
      if (spare >= 0 && spare < kNearEnough) break;
      gain = spare - choice.merit - 0.05;
    }
  }

  const SearchProblem& problem_;
  ThreadPool& pool_;
  const Progress& progress_;
  std::vector<Judge> judges_;
  TilingSearch search_;
  std::vector<Tiling> finishedTilings_;
  std::optional<Finished> best_;
  std::optional<Diagnostic> emptiness_;
};

}  // namespace

Optimized optimizeAtlas(const SearchProblem& problem, ThreadPool& pool, const Progress& progress) {
  return Optimizer(problem, pool, progress).run();
}

}  // namespace impostor
