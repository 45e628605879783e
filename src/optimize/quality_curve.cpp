#include "optimize/quality_curve.h"

#include "bake/frame_model.h"
#include "base/portable_math.h"
#include "runtime/prepared_levels.h"

namespace impostor {
namespace {

// Views along a side of the grid, for each texel along a side of the tile. The best is near the middle
// figure, and the curve is drawn between the others.
constexpr double kFewestViews = 0.15;
constexpr double kUsualViews = 0.2;
constexpr double kMostViews = 0.45;

// The `hemi-oct` grid whose views are as far apart.
double hemisphereGridOf(const Tiling& tiling) {
  return tiling.layout.columns / (tiling.layout.type == LayoutType::HemiOct ? 1 : std::numbers::sqrt2);
}

double viewsPerTexel(const Tiling& tiling) {
  return hemisphereGridOf(tiling) / std::sqrt(static_cast<double>(areaOf(tiling.tile)));
}

glm::dvec2 typicalExtent(const std::vector<Box>& extents) {
  glm::dvec2 squares(0);
  for (const Box& extent : extents) squares += glm::dvec2(extent.size() * extent.size());
  return glm::sqrt(squares / static_cast<double>(extents.size()));
}

}  // namespace

QualityCurve::QualityCurve(const SearchProblem& problem, ThreadPool& pool, const Progress& progress)
    : problem_(problem), pool_(pool), progress_(progress) {
  for (const ShadedScene* mesh : problem.meshes) judges_.emplace_back(problem, *mesh, pool);
}

const std::vector<Box>& QualityCurve::extentsIn(const Layout& layout) {
  const auto [entry, isNew] = extentsOfGrid_.try_emplace(layout.columns);
  for (const ShadedScene* mesh : problem_.meshes) {
    if (isNew) addExtentsInViews(mesh->scene(), layout, problem_.start.frame.center, entry->second, pool_);
  }
  return entry->second;
}

Framing QualityCurve::framingOf(const Tiling& tiling) {
  const Framing& start = problem_.start;
  if (problem_.keepsFraming) return start;
  return {tiling, start.frame, start.pivot, frameViews(tiling, start.frame, extentsIn(tiling.layout))};
}

Draft QualityCurve::at(const Tiling& tiling) {
  if (const auto known = std::ranges::find(drafts_, tiling, &Draft::tiling); known != drafts_.end())
    return *known;
  const Framing framing = framingOf(tiling);
  Draft draft{tiling, 0, 99};
  for (const Judge& judge : judges_) {
    const Judge::Figures figures = judge.figuresOf(framing);
    draft.psnr += figures.psnr / static_cast<double>(judges_.size());
    draft.spare = std::min(draft.spare, figures.spare);
  }
  drafts_.push_back(draft);
  constexpr size_t kUsualDrafts = 12;
  progress_("choosing", drafts_.size(), std::max(drafts_.size() + 1, kUsualDrafts));
  return draft;
}

// With the tile that spends the budget best. `stretch` makes it wider than the model's shape suggests.
std::optional<Tiling> QualityCurve::tilingFor(Tiling tiling, double stretch, const Budget& budget) {
  if (problem_.settings.pins.tile)
    return budget.allows(tiling.atlasSize()) ? std::optional(tiling) : std::nullopt;
  const glm::dvec2 share = tiling.fit == FrameFit::Tight
                               ? typicalExtent(extentsIn(tiling.layout)) / (2 * problem_.start.frame.radius)
                               : glm::dvec2(1);
  const glm::dvec2 pixels = glm::max(
      share * glm::dvec2(stretch, 1 / stretch) * static_cast<double>(problem_.quality.screenSize), 1.0);
  return withBestTile(tiling, pixels, !aimsOnlyAtMaster(problem_.quality.gates), budget);
}

// Those that the pins and the budget allow, from few views to many.
std::vector<Tiling> QualityCurve::everyGridOf(Tiling tiling) const {
  constexpr int kLargestGrid = 64;
  const LayoutType type = tiling.layout.type;
  std::vector<Tiling> tilings;
  if (problem_.hasFixedViews()) tilings.push_back(tiling);
  for (int grid = type == LayoutType::HemiOct ? 2 : 3; grid <= kLargestGrid && !problem_.hasFixedViews();
       ++grid) {
    tiling.layout = {type, grid, grid};
    if (type != LayoutType::AzEl || grid % 2 != 0) tilings.push_back(tiling);
  }
  std::erase_if(tilings,
                [&](const Tiling& each) { return !problem_.settings.budget.allows(each.atlasSize()); });
  return tilings;
}

// From small tiles to large, each shaped like the model. Few tiles export without growing, so steps often
// give the same.
std::vector<std::vector<Tiling>> QualityCurve::tilingsByTile() {
  const Budget& most = problem_.settings.budget;
  Tiling sample = problem_.start.tiling;
  if (!problem_.settings.pins.fit) sample.fit = FrameFit::Tight;
  const int grid = sample.layout.type == LayoutType::AzEl ? 3 : 4;
  if (!problem_.hasFixedViews()) sample.layout = {sample.layout.type, grid, grid};
  std::vector<std::vector<Tiling>> byTile;
  const auto add = [&](const Tiling& tiling) {
    const bool isNew =
        std::ranges::none_of(byTile, [&](const auto& known) { return known[0].tile == tiling.tile; });
    if (std::vector<Tiling> grids = everyGridOf(tiling); isNew && !grids.empty())
      byTile.push_back(std::move(grids));
  };
  if (problem_.settings.pins.tile) add(sample);
  const int64_t cells = int64_t{sample.layout.columns} * sample.layout.rows;
  constexpr int64_t kDoublingUpTo = 256;  // Texels in a tile. Larger ones grow by a quarter.
  for (int64_t area = 64, texels = 0; texels < most.texels && !problem_.settings.pins.tile;
       area += area < kDoublingUpTo ? area : area / 4) {
    texels = std::min<int64_t>(area * cells, most.texels);
    if (const std::optional<Tiling> tiling =
            tilingFor(sample, 1, {static_cast<int>(texels), most.side, most.powerOfTwo}))
      add(*tiling);
  }
  sample.layout = {sample.layout.type, 2, 2};  // For a budget that holds no more.
  if (byTile.empty() && !problem_.hasFixedViews()) add(tilingFor(sample, 1, most).value_or(sample));
  return byTile;
}

// With one tile, quality is smooth in the angle between views. So a few grids are drafted, and those between
// follow.
void QualityCurve::addGrids(const std::vector<Tiling>& tilings, std::vector<Draft>& curve) {
  for (auto first = tilings.begin(); first != tilings.end();) {
    const Draft from = curve.emplace_back(at(*first));
    if (first + 1 == tilings.end()) return;
    const auto last = std::find_if(first + 1, tilings.end() - 1, [&](const Tiling& each) {
      return 2 * each.layout.rows >= 3 * first->layout.rows;
    });
    const Draft to = at(*last);
    const auto angleOf = [](const Tiling& each) { return 1.0 / each.layout.rows; };
    while (++first != last) {
      const double share =
          (angleOf(*first) - angleOf(from.tiling)) / (angleOf(to.tiling) - angleOf(from.tiling));
      curve.push_back({*first, glm::mix(from.psnr, to.psnr, share), glm::mix(from.spare, to.spare, share)});
    }
  }
}

// Those of one tile's grids that could be the best for their texels.
std::vector<Tiling> QualityCurve::worthwhile(const std::vector<std::vector<Tiling>>& byTile,
                                             size_t tile) const {
  constexpr int kSmallGrid = 5;  // Worth trying with any tile.
  std::vector<Tiling> tilings = byTile[tile];
  // Past a texel to a pixel, only more views help.
  const bool isNearlyLargest = 3 * areaOf(tilings[0].tile) >= areaOf(byTile.back()[0].tile);
  std::erase_if(tilings, [&](const Tiling& each) {
    const double views = viewsPerTexel(each);
    const double withOneMore = views * (each.layout.rows + 1) / each.layout.rows;
    return !problem_.hasFixedViews() &&
           ((withOneMore <= kFewestViews && tile > 0) ||
            (views > kMostViews && !isNearlyLargest && each.layout.rows > kSmallGrid));
  });
  return tilings;
}

std::vector<Draft> QualityCurve::whole() {
  if (problem_.keepsFraming) return {at(problem_.start.tiling)};
  std::vector<Draft> curve;
  const std::vector<std::vector<Tiling>> byTile = tilingsByTile();
  for (size_t tile = 0; tile < byTile.size(); ++tile) addGrids(worthwhile(byTile, tile), curve);
  std::ranges::stable_sort(curve, {}, &Draft::texels);
  return curve;
}

// The squared error is close to a sum: of blur, which follows from the tile, and of ghosting, which falls
// with a power of the grid. So each tile is drafted with one grid, and one tile with several. On the
// reference models, what this chooses is within 0.1 dB of the best, on average.
std::vector<Draft> QualityCurve::predicted() {
  constexpr double kGhostingPower = -2.5;
  constexpr double kLeastShare = 0.4;  // Of a draft's error, that more views are taken to leave.
  constexpr double kUsualGrid = 12;
  constexpr size_t kLargeTile = 4096;  // Texels.
  const std::vector<std::vector<Tiling>> byTile = tilingsByTile();
  if (problem_.keepsFraming || byTile.empty()) return whole();
  const auto withGrid = [](const std::vector<Tiling>& tilings, double grid) {
    return std::ranges::min(tilings, {},
                            [&](const Tiling& each) { return std::abs(hemisphereGridOf(each) - grid); });
  };
  const auto errorOf = [&](const Tiling& tiling) { return power(10, -at(tiling).psnr / 10); };
  const auto ghostingOf = [](const Tiling& tiling) { return power(tiling.layout.rows, kGhostingPower); };

  const std::vector<Tiling>& middle =
      *std::ranges::min_element(byTile, {}, [&](const std::vector<Tiling>& tilings) {
        return std::abs(viewsPerTexel(withGrid(tilings, kUsualGrid)) - 0.35) -
               withGrid(tilings, kUsualGrid).layout.rows;
      });
  const Tiling many = withGrid(middle, kUsualGrid);
  glm::dvec2 rises(0);  // Of the error and of the ghosting.
  for (const double share : {0.42, 0.5, 0.58, 0.67}) {
    const Tiling few = withGrid(middle, share * hemisphereGridOf(many));
    rises += glm::dvec2(errorOf(few) - errorOf(many), ghostingOf(few) - ghostingOf(many));
  }
  const double slope = rises.x > 0 && rises.y > 0 ? rises.x / rises.y : 0;

  std::vector<Draft> curve;
  glm::ivec2 last(0);
  for (size_t tile = 0; tile < byTile.size(); ++tile) {
    const std::vector<Tiling> tilings = worthwhile(byTile, tile);
    // Large tiles are dear to draft, and differ little unless one has more mip levels.
    const glm::ivec2 own = byTile[tile][0].tile;
    const bool isLikeLast = areaOf(own) > kLargeTile && 2 * areaOf(own) < 3 * areaOf(last) &&
                            freeHalvings(own, 4) <= freeHalvings(last, 4);
    if (tilings.empty() || isLikeLast) continue;
    last = own;
    const Tiling drafted = withGrid(byTile[tile], kUsualGrid);
    for (const Tiling& tiling : tilings) {
      const double error = std::max(errorOf(drafted) + slope * (ghostingOf(tiling) - ghostingOf(drafted)),
                                    kLeastShare * errorOf(drafted));
      curve.push_back({tiling, -10 * naturalLog(error) / std::numbers::ln10});
    }
  }
  std::ranges::stable_sort(curve, {}, &Draft::texels);
  return curve;
}

// Drafts are not fitted, and a fit adds more to a larger tile: 0.15 to 0.25 dB for each doubling, on foliage.
double QualityCurve::scoreOf(const Draft& draft) const {
  constexpr double kGainPerDoubling = 0.15;
  const double doublings = naturalLog(static_cast<double>(areaOf(draft.tiling.tile))) / std::numbers::ln2;
  return (problem_.seeksSmallest() ? draft.spare : draft.psnr) +
         (problem_.settings.fitsTexels ? kGainPerDoubling * doublings : 0);
}

// Each tile takes as many views as fit. Quality then rises and falls with the tile, so this climbs both ways
// from a guess, until it has clearly fallen.
std::vector<Draft> QualityCurve::leaders() {
  const std::vector<std::vector<Tiling>> byTile = tilingsByTile();
  if (byTile.empty()) return {};
  const auto guess = std::ranges::min_element(
      byTile, {}, [](const auto& tilings) { return std::abs(viewsPerTexel(tilings.back()) - kUsualViews); });
  const ptrdiff_t first = problem_.hasFixedViews() ? std::ssize(byTile) - 1 : guess - byTile.begin();
  Draft best = at(byTile[first].back());
  const auto isClose = [&](const std::optional<Tiling>& tiling) {
    if (tiling && scoreOf(at(*tiling)) > scoreOf(best)) best = at(*tiling);
    return tiling && scoreOf(at(*tiling)) > scoreOf(best) - 2 * kDraftNoise;
  };
  for (const int step : {-1, 1}) {
    for (ptrdiff_t index = first + step;
         index >= 0 && index < std::ssize(byTile) && isClose(byTile[index].back());)
      index += step;
  }
  // Tiles with few mip levels make dips in that curve, and there may be a second peak beyond one.
  // Two thirds as many rows leave room for a tile of twice the area.
  const std::vector<Tiling> byGrid = everyGridOf(best.tiling);
  if (!problem_.hasFixedViews())
    isClose(tilingFor(byGrid[2 * (byGrid.size() - 1) / 3], 1, problem_.settings.budget));
  // Thin models can do better from fewer views, if those line up with their faces.
  const std::vector<Tiling> grids = everyGridOf(best.tiling);
  constexpr size_t kNearbyGrids = 4;
  for (const Tiling& tiling : std::span(grids).last(std::min(grids.size(), kNearbyGrids))) isClose(tiling);
  // A whole number of views leaves some of the budget over, which another shape of tile may use.
  Tiling near = best.tiling;
  for (const double stretch : {0.9, 1.0, 1.1}) isClose(tilingFor(near, stretch, problem_.settings.budget));
  near.fit = FrameFit::Sphere;
  if (!problem_.settings.pins.fit) isClose(tilingFor(near, 1, problem_.settings.budget));

  std::vector<Draft> found = drafts_;
  std::erase_if(found, [&](const Draft& each) { return scoreOf(each) < scoreOf(best) - kDraftNoise; });
  std::ranges::stable_sort(found, std::greater(), [&](const Draft& each) { return scoreOf(each); });
  return found;
}

}  // namespace impostor
