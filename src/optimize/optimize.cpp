#include "optimize/optimize.h"

#include "bake/bake_maps.h"
#include "base/error.h"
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

// Fills in the manifest's `fitted` and `brightness`.
Maps bakeAndFit(const SearchProblem& problem, const ShadedScene& mesh, int samples, bool fitsTexels,
                Manifest& manifest, ThreadPool& pool, const Progress& progress) {
  const QualitySettings& quality = problem.quality;
  const Framing& framing = manifest.framing;
  Maps maps = bakeMaps(mesh, framing, samples, problem.maps, pool, progress);
  // Even with plain texels, this is how an export learns of another mode.
  if (fitsTexels || (problem.settings.fitsTexels && quality.mode != usualMode(problem.maps[Map::Depth])))
    manifest.fitted = {quality.mode, quality.screenSize, coverageOfViews(framing.tiling, maps.diffuse)};
  if (fitsTexels) fitTexels(mesh, framing, quality, problem.settings.isQuick, maps, pool, progress);
  manifest.brightness = brightnessOf(mesh, framing, maps, pool);
  return maps;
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
  Optimizer(const SearchProblem& problem, bool seeksSmallest, ThreadPool& pool, const Progress& progress)
      : problem_(problem),
        seeksSmallest_(seeksSmallest),
        pool_(pool),
        progress_(progress),
        curve_(problem, pool, progress) {}

  Optimized run() {
    Optimized result = std::move(search().result);
    if (result.record) result.record->candidates = curve_.draftCount();
    return result;
  }

  std::vector<Draft> risingCurve() {
    const std::vector<Draft> drafts = problem_.trustsPrediction() ? curve_.predicted() : curve_.whole();
    if (drafts.empty()) throw noTiling();
    Draft floor = drafts.front();
    if (seeksSmallest_) {
      const Finished& passed = search();
      floor = curve_.at(passed.result.framing.tiling);
      if (passed.spare < 0) {
        throw Error(code::kGateFailed,
                    fmt::format("no share of any budget meets its gates: the best, {}, is {:.2f} dB short",
                                describeTiling(floor.tiling), -passed.spare),
                    "lower the gate, or raise the job's max-texels");
      }
    }
    std::vector<Draft> curve{floor};
    for (const Draft& draft : drafts) {
      if (draft.texels() >= floor.texels() && draft.psnr > curve.back().psnr &&
          (!seeksSmallest_ || draft.spare >= floor.spare + kDraftNoise))
        curve.push_back(draft);
    }
    return curve;
  }

  Framing likelyBest() { return curve_.framingOf(risingCurve().back().tiling); }

 private:
  static constexpr int kPlainSamples = 16;

  [[nodiscard]] Error noTiling() const {
    const Budget& budget = problem_.settings.budget;
    return {
        code::kUsage,
        fmt::format("no atlas with these settings fits {} texels and sides of {}", budget.texels,
                    budget.side),
        fmt::format("raise --max-texels or --max-size, or leave the grid and the tile to the optimiser{}",
                    budget.powerOfTwo ? "; --pot needs columns, rows and tiles that are powers of two" : "")};
  }

  Finished& search() {
    if (problem_.keepsFraming) {
      attempt(problem_.start, problem_.samples, problem_.settings.fitsTexels);
      attempt(problem_.start, kPlainSamples, false);
    } else {
      if (seeksSmallest_) searchSmallest();
      if (!best_ || best_->safeSpare < 0) searchBest();
    }
    if (!best_) throw emptiness_ ? Error(*emptiness_) : noTiling();
    return *best_;
  }

  Finished finish(const Framing& framing, int samples, bool fitsTexels) {
    const QualitySettings& quality = problem_.quality;
    samples = std::min(samples, problem_.samples);
    Finished finished;
    for (size_t index = 0; index < problem_.meshes.size(); ++index) {
      const ShadedScene& mesh = *problem_.meshes[index];
      Manifest manifest;
      manifest.framing = framing;
      Maps maps = bakeAndFit(problem_, mesh, samples, fitsTexels, manifest, pool_, progress_);
      Measurement found = measureBake(mesh, manifest, maps, quality, pool_);
      const std::vector<Errors> tuning = curve_.judge(index).unlitErrors(framing, maps);
      const Gates unlitGates{quality.gates.minPsnr, quality.gates.minIou, {}, {}};
      finished.spare = std::min(
          finished.spare, decibelsToSpare(quality.gates, found.total, found.screen.value_or(ScreenScore())));
      finished.safeSpare = std::min({finished.safeSpare, finished.spare,
                                     decibelsToSpare(unlitGates, sumOf(tuning), {}) - safetyMargin(tuning)});
      finished.psnr += (found.screen ? found.screen->psnr : found.total.psnr()) /
                       static_cast<double>(problem_.meshes.size());
      finished.result = {framing,         std::move(maps),     Optimization{0, samples, sumOf(tuning).psnr()},
                         manifest.fitted, manifest.brightness, std::move(found)};
    }
    return finished;
  }

  // Returns its safe decibels to spare.
  double tryTiling(const Tiling& tiling) {
    finishedTilings_.push_back(tiling);
    return attempt(curve_.framingOf(tiling), problem_.samples, problem_.settings.fitsTexels);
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
      if (!seeksSmallest_) return std::pair(1, each.psnr);
      return each.safeSpare < 0 || problem_.keepsFraming ? std::pair(1, each.safeSpare)
                                                         : std::pair(2, -static_cast<double>(each.texels()));
    };
    const double spare = finished.safeSpare;
    if (!best_ || rank(finished) > rank(*best_)) best_ = std::move(finished);
    return spare;
  }

  // Drafts cannot tell close candidates apart, so the cheaper these are, the more of them are finished.
  void searchBest() {
    constexpr int kMostFinalists = 3;
    size_t texels = 0;
    const std::vector<Draft> leaders = curve_.leaders();
    for (int count = 0; const Draft& draft : leaders) {
      texels += draft.texels();
      if (++count > kMostFinalists || (count > 1 && texels > static_cast<size_t>(Budget().texels))) break;
      if (!isFinished(draft)) tryTiling(draft.tiling);
    }
    for (const Tiling& tiling :
         plainTilings(problem_.start.tiling, problem_.settings.pins.tile, problem_.settings.budget)) {
      const bool isBeaten = best_ && !leaders.empty() && !problem_.quality.gates.any() &&
                            curve_.at(tiling).psnr < leaders.front().psnr - 3 * kDraftNoise;
      if (!isBeaten) attempt(curve_.framingOf(tiling), kPlainSamples, false);
    }
  }

  [[nodiscard]] bool isFinished(const Draft& draft) const {
    return std::ranges::count(finishedTilings_, draft.tiling) > 0;
  }

  // Finishing an atlas is dear, so what it adds to a draft is guessed, and then corrected by each try.
  void searchSmallest() {
    constexpr int kEnoughTries = 4;
    const std::vector<Draft> drafts = curve_.whole();
    double gain = 0.6;  // Decibels; about what fitting the texels adds.
    size_t smallestPassed = SIZE_MAX;
    for (int tries = 0; smallestPassed == SIZE_MAX || tries < kEnoughTries; ++tries) {
      const auto next = std::ranges::find_if(drafts, [&](const Draft& each) {
        return each.spare + gain + kDraftNoise >= 0 && !isFinished(each);
      });
      if (next == drafts.end() || next->texels() >= smallestPassed) return;
      const double spare = tryTiling(next->tiling);
      if (spare >= 0) smallestPassed = next->texels();
      // One draft may have been lucky, so the largest gain so far counts.
      gain = tries == 0 ? spare - next->spare : std::max(gain, spare - next->spare);
    }
  }

  const SearchProblem& problem_;
  bool seeksSmallest_;
  ThreadPool& pool_;
  const Progress& progress_;
  QualityCurve curve_;
  std::vector<Tiling> finishedTilings_;
  std::optional<Finished> best_;
  std::optional<Diagnostic> emptiness_;
};

}  // namespace

Framing optimizeFraming(const SearchProblem& problem, ThreadPool& pool, const Progress& progress) {
  if (problem.keepsFraming) return problem.start;
  Optimizer optimizer(problem, problem.seeksSmallest(), pool, progress);
  return problem.trustsPrediction() ? optimizer.likelyBest() : optimizer.run().framing;
}

Optimized optimizeAtlas(const SearchProblem& problem, ThreadPool& pool, const Progress& progress) {
  if (!problem.trustsPrediction()) return Optimizer(problem, problem.seeksSmallest(), pool, progress).run();
  Manifest manifest;
  manifest.framing = optimizeFraming(problem, pool, progress);
  Maps maps = bakeAndFit(problem, *problem.meshes.back(), problem.samples, problem.settings.fitsTexels,
                         manifest, pool, progress);
  return {manifest.framing, std::move(maps),     std::nullopt,
          manifest.fitted,  manifest.brightness, std::nullopt};
}

std::vector<Draft> measureCurve(const SearchProblem& problem, ThreadPool& pool) {
  return Optimizer(problem, problem.quality.gates.any(), pool, {}).risingCurve();
}

}  // namespace impostor
