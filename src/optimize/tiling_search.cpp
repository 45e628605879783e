#include "optimize/tiling_search.h"

#include <algorithm>

#include "atlas/view_blend.h"
#include "measure/directions.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

constexpr int kTuningDirections = 40;
constexpr size_t kUsualCandidates = 10;  // Only for showing progress.

glm::dvec2 typicalExtent(const std::vector<Box>& extents) {
  glm::dvec2 squares(0);
  for (const Box& extent : extents) squares += glm::dvec2(extent.size() * extent.size());
  return glm::sqrt(squares / static_cast<double>(extents.size()));
}

// True if the challenger took the lead.
bool keepBetter(std::optional<TilingSearch::Choice>& best, std::optional<TilingSearch::Choice> challenger) {
  if (!challenger || (best && challenger->psnr <= best->psnr)) return false;
  best = std::move(challenger);
  return true;
}

}  // namespace

TilingSearch::TilingSearch(const SearchProblem& problem, ThreadPool& pool, const Progress& progress)
    : problem_(problem),
      pool_(pool),
      progress_(progress),
      directions_(tuningDirections(usualElevations(problem.start.tiling.layout), kTuningDirections)),
      truths_(kTuningDirections) {
  pool.forEach(truths_.size(), [&](size_t index) {
    truths_[index] =
        truthOf(problem.shaded, problem.start.frame, directions_[index], index, problem.screenSize).unlit;
  });
}

std::vector<Errors> TilingSearch::judge(const Framing& framing, const Maps& maps) const {
  std::vector<Errors> errors(truths_.size());
  Manifest manifest;
  manifest.framing = framing;
  const RuntimeAtlas master = masterAtlas(manifest, maps);
  pool_.forEach(errors.size(), [&](size_t index) {
    errors[index] = compareColors(
        truths_[index], pictureOfImpostor(master, directions_[index], problem_.screenSize, problem_.mode));
  });
  return errors;
}

// Bakes only the views that the tuning directions draw from.
double TilingSearch::score(const Framing& framing) {
  for (const auto& [tiling, psnr] : scores_) {
    if (tiling == framing.tiling) return psnr;
  }
  std::vector<bool> needed(framing.views.size());
  for (const glm::dvec3& direction : directions_) {
    for (const WeightedView& entry : blendFor(framing.tiling.layout, direction)) needed[entry.view] = true;
  }
  MapSet wanted;
  wanted[Map::Diffuse] = true;
  wanted[Map::Depth] = needsDepth(problem_.mode);
  const Maps maps =
      bakeViews(problem_.shaded, framing, needed, std::min(problem_.samples, 16), wanted, pool_, {});
  scores_.emplace_back(framing.tiling, sumOf(judge(framing, maps)).psnr());
  progress_("choosing", scores_.size(), std::max(scores_.size() + 1, kUsualCandidates));
  return scores_.back().second;
}

std::optional<TilingSearch::Choice> TilingSearch::tryCandidate(const Layout& layout, FrameFit fit,
                                                               double stretch, const Budget& budget) {
  const Framing& start = problem_.start;
  std::vector<Box>& extents = extentsOfGrid_[layout.columns];
  if (extents.empty()) extents = extentsInViews(problem_.scene, layout, start.frame.center, pool_);
  const glm::dvec2 share =
      fit == FrameFit::Tight ? typicalExtent(extents) / (2 * start.frame.radius) : glm::dvec2(1);
  const glm::dvec2 pixels =
      glm::max(share * glm::dvec2(stretch, 1 / stretch) * static_cast<double>(problem_.screenSize), 1.0);

  std::optional<Tiling> tiling = Tiling{layout, start.tiling.tile, start.tiling.padding, fit};
  if (!problem_.pins.tile) tiling = withBestTile(*tiling, pixels, budget);
  if (!tiling || !budget.allows(tiling->atlasSize())) return std::nullopt;
  const Framing framing{*tiling, start.frame, start.pivot, frameViews(*tiling, start.frame, extents)};
  return Choice{framing, score(framing)};
}

// More views mean smaller tiles, so quality rises and then falls. Climbs both ways from a guess, and goes
// one step past each dip, since the scores are a little noisy.
std::optional<TilingSearch::Choice> TilingSearch::bestOfLayouts(const Budget& budget, FrameFit fit) {
  const std::vector<Layout> layouts = layoutChoices(problem_.start.tiling.layout, problem_.pins.grid, budget);
  const double guess = 0.42 * std::sqrt(std::sqrt(budget.texels));
  const ptrdiff_t first =
      std::ranges::count_if(layouts, [&](const Layout& layout) { return layout.columns < guess; });
  std::optional<Choice> best;
  for (const int step : {-1, 1}) {
    int misses = 0;
    for (ptrdiff_t index = step < 0 ? first - 1 : first;
         index >= 0 && index < std::ssize(layouts) && misses < 2; index += step) {
      misses = keepBetter(best, tryCandidate(layouts[index], fit, 1, budget)) || !best ? 0 : misses + 1;
    }
  }
  return best;
}

std::optional<TilingSearch::Choice> TilingSearch::best(const Budget& budget) {
  const FrameFit fit = problem_.pins.fit ? problem_.start.tiling.fit : FrameFit::Tight;
  std::optional<Choice> best = bestOfLayouts(budget, fit);
  if (!best) return best;
  const Layout layout = best->framing.tiling.layout;
  for (const double stretch : {0.9, 1.1}) keepBetter(best, tryCandidate(layout, fit, stretch, budget));
  if (!problem_.pins.fit) keepBetter(best, tryCandidate(layout, FrameFit::Sphere, 1, budget));
  return best;
}

}  // namespace impostor
