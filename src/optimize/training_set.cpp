#include "optimize/training_set.h"

#include <atomic>
#include <set>

#include "base/portable_math.h"
#include "measure/directions.h"
#include "optimize/problem.h"
#include "runtime/tracer.h"

namespace impostor {
namespace {

// The score is a mean of decibels, so a size counts by the inverse of its error, which falls by about this
// much with each halving.
constexpr double kWeightGainPerHalving = 1.6;
constexpr int kMeshSamples = 16;  // Their noise has no bias, so more directions serve as well.
constexpr double kMostPixelsPerTexel = 8;

// Of the mean view's rectangle, in a picture of that size.
double pixelsOfView(const Framing& framing, int size) {
  double area = 0;
  for (const View& view : framing.views) area += view.size.x * view.size.y;
  return area * size * size / (4 * framing.frame.radius * framing.frame.radius) /
         static_cast<double>(framing.views.size());
}

// The share of a picture's pixels to keep, so that memory follows the atlas and not the screen size.
double keptShare(const Framing& framing, int size, int pictures) {
  return std::min(kMostPixelsPerTexel * static_cast<double>(areaOf(framing.tiling.atlasSize())) /
                      (pixelsOfView(framing, size) * pictures),
                  1.0);
}

// Shots between two bands are solved with both, so there are as few as memory allows.
int rowsInBand(const Tiling& tiling, double pixels) {
  constexpr double kMostBytes = 170e6;
  constexpr double kBytesPerTexel = 92;  // The solver's three pyramids, its texels, and a copy of the maps.
  constexpr double kAllSizes = 1.42;     // Pixels, for each one of the full size.
  const int rows = tiling.layout.rows;
  const double bytes = pixels * kAllSizes * sizeof(TrainingPixel) +
                       kBytesPerTexel * static_cast<double>(areaOf(tiling.atlasSize()));
  // Every shot of a ring draws from its last view.
  if (bytes <= kMostBytes || tiling.layout.type == LayoutType::Ring) return rows;
  // Its shots take one more row, and its texels two.
  const int most = std::max(static_cast<int>(kMostBytes / bytes * rows - 1.5), 2);
  const int bands = (rows + most - 1) / most;
  return (rows + bands - 1) / bands;
}

Texel meanOfBox(const Picture& truth, glm::ivec2 corner, int side) {
  const float share = 1 / static_cast<float>(side * side);
  Texel mean{};
  for (glm::ivec2 at = glm::max(corner, 0); at.y < std::min(corner.y + side, truth.size.y); ++at.y) {
    for (at.x = std::max(corner.x, 0); at.x < std::min(corner.x + side, truth.size.x); ++at.x) {
      mean.color += truth[at].color * share;
      mean.coverage += truth[at].coverage * share;
      mean.normal += truth[at].normal * share;
    }
  }
  return mean;
}

// Tells at once whether a box of a picture holds anything.
class CoveredCounts {
 public:
  explicit CoveredCounts(const Picture& truth) : sums_(truth.size + 1) {
    for (int y = 0; y < truth.size.y; ++y) {
      for (int x = 0, inRow = 0; x < truth.size.x; ++x) {
        inRow += truth[{x, y}].coverage > 0 ? 1 : 0;
        sums_[{x + 1, y + 1}] = sums_[{x + 1, y}] + inRow;
      }
    }
  }

  [[nodiscard]] bool anyIn(glm::ivec2 corner, int side) const {
    const glm::ivec2 first = glm::max(corner, 0);
    const glm::ivec2 end = glm::min(corner + side, sums_.size - 1);
    return sums_[end] + sums_[first] > sums_[{first.x, end.y}] + sums_[{end.x, first.y}];
  }

  [[nodiscard]] int size() const { return sums_.size.x - 1; }

 private:
  Image<int> sums_;
};

// Smaller sizes have pixels that overlap, which gives them enough, and keeps any one grid from being learnt.
std::vector<glm::ivec2> cornersOfPixels(const CoveredCounts& covered, int halvings, int phase, double share) {
  const int side = 1 << halvings;
  const int stride = halvings + 1;
  std::vector<glm::ivec2> corners;
  double due = 0;
  for (glm::ivec2 corner(0, phase / stride % stride - side / 2); corner.y + side / 2 < covered.size();
       corner.y += stride) {
    for (corner.x = phase % stride - side / 2; corner.x + side / 2 < covered.size(); corner.x += stride) {
      // Far from the mesh nothing is drawn, and tracing is dear.
      if (!covered.anyIn(corner - 2, side + 4) || (due += share) < 1) continue;
      due -= 1;
      corners.push_back(corner);
    }
  }
  return corners;
}

TrainingPixel pixelOf(const Texel& truth, const TracedPixel& traced, const Layout& layout) {
  const Rgba8 color = glm::min(measuredChannels(truth), 1.0F) * 255.0F + 0.5F;
  const auto inTiles = [&](int axis, int tiles) {
    return glm::vec3(traced.taps[0][axis], traced.taps[1][axis], traced.taps[2][axis]) *
           static_cast<float>(tiles);
  };
  const auto packed = [](glm::vec3 fractions) { return glm::u16vec3(fractions * 65535.0F + 0.5F); };
  // The shader keeps taps within their tiles.
  const auto fractionOf = [](glm::vec3 place) { return place - glm::vec3(glm::ivec3(place)); };
  return {
      packed(fractionOf(inTiles(0, layout.columns))), packed(fractionOf(inTiles(1, layout.rows))),
      packed(traced.weights), color,
      encodeNormal(truth.normal / std::max(truth.coverage, 1e-6F), std::max({color.r, color.g, color.b}))};
}

TrainingPicture gatherPicture(const Picture& truth, const Tracer& tracer, const Layout& layout, int halvings,
                              const std::vector<glm::ivec2>& corners) {
  const int side = 1 << halvings;
  const auto area = static_cast<float>((halvings + 1) * (halvings + 1));
  TrainingPicture picture{0, area * static_cast<float>(power(kWeightGainPerHalving, halvings)), {}};
  std::vector<glm::vec2> points(corners.size());
  std::ranges::transform(corners, points.begin(), [&](glm::vec2 corner) {
    const glm::vec2 middle = (corner + static_cast<float>(side) / 2) / glm::vec2(truth.size);
    return (2.0F * middle - 1.0F) * glm::vec2(1, -1);
  });
  picture.pixels.reserve(points.size());
  const auto add = [&](size_t index, const TracedPixel& traced) {
    picture.level = traced.taps[0].w;
    picture.pixels.push_back(pixelOf(meanOfBox(truth, corners[index], side), traced, layout));
  };
  tracer.forEachDrawn(points, add, true);
  picture.pixels.shrink_to_fit();
  return picture;
}

void addToRounds(const TrainingShot& shot, TrainingSet& set, std::vector<std::set<int>>& viewsOfRounds) {
  const auto isFree = [&](const std::set<int>& taken) {
    return std::ranges::none_of(shot.views, [&](int view) { return taken.contains(view); });
  };
  const size_t round = std::ranges::find_if(viewsOfRounds, isFree) - viewsOfRounds.begin();
  viewsOfRounds.resize(std::max(viewsOfRounds.size(), round + 1));
  set.rounds.resize(viewsOfRounds.size());
  viewsOfRounds[round].insert(shot.views.begin(), shot.views.end());
  set.rounds[round].push_back(&shot);
}

TrainingSet setOfBand(const std::vector<TrainingShot>& shots, int levels, int firstView, int endView) {
  TrainingSet set{levels, firstView, endView, {}, {}};
  std::vector<std::set<int>> viewsOfRounds;
  std::set<int> views;
  for (const TrainingShot& shot : shots) {
    if (std::ranges::none_of(shot.views, [&](int view) { return view >= firstView && view < endView; }))
      continue;
    addToRounds(shot, set, viewsOfRounds);
    views.insert(shot.views.begin(), shot.views.end());
  }
  set.views.assign(views.begin(), views.end());
  return set;
}

}  // namespace

void forEachTrainingSet(const ShadedScene& mesh, const Framing& framing, const Maps& maps,
                        const QualitySettings& quality, int count, ThreadPool& pool, const Progress& progress,
                        const std::function<void(const TrainingSet&)>& visit) {
  const Tiling& tiling = framing.tiling;
  const Layout& layout = tiling.layout;
  const int size = quality.screenSize;
  const std::vector<glm::dvec3> directions = trainingDirections(layout, quality.elevationsFor(layout), count);
  const double share = keptShare(framing, size, count);
  // Tiles that must grow for their mips are fitted at full size only.
  const bool fitsMips = !aimsOnlyAtMaster(quality.gates) &&
                        alignedTile(tiling.tile, halvingsFor(tiling.tile), 4) == tiling.tile;
  Manifest manifest;
  manifest.framing = framing;
  // No other map has a say in where a ray lands.
  MapSupply supply = supplyOf(maps, pool);
  for (const Map map : kAllMaps) supply.has[map] &= map == Map::Diffuse || map == Map::Depth;
  DrawableAtlas draft =
      draftAtlas(manifest, supply,
                 fitsMips ? RuntimeSettings() : RuntimeSettings{.codec = Codec::None, .levels = 1}, pool);

  std::vector<TrainingShot> shots(directions.size());
  pool.forEach(shots.size(), [&](size_t index) {
    std::ranges::transform(Tracer(draft, directions[index], size, quality.mode).views(),
                           shots[index].views.begin(), &WeightedView::view);
  });
  std::atomic<size_t> done = 0;
  const auto takePictures = [&](size_t index) {
    const Picture truth = unlitPictureOf(mesh, framing.frame, directions[index], size, kMeshSamples);
    const CoveredCounts covered(truth);
    for (int halvings = 0; halvings < (fitsMips ? kScreenSizes : 1); ++halvings) {
      const Tracer tracer(draft, directions[index], sizeAfter(halvings, size), quality.mode);
      shots[index].pictures[halvings] =
          gatherPicture(truth, tracer, layout, halvings,
                        cornersOfPixels(covered, halvings, static_cast<int>(index), share));
    }
    progress("fitting", ++done, shots.size());
  };

  const int band = layout.columns * rowsInBand(tiling, pixelsOfView(framing, size) * share * count);
  for (int first = 0; first < layout.viewCount(); first += band) {
    const int end = first + band;
    std::vector<size_t> due;
    for (size_t index = 0; index < shots.size(); ++index) {
      const auto [least, most] = std::ranges::minmax(shots[index].views);
      if (most < first) shots[index].pictures = {};
      if (least >= first && least < end) due.push_back(index);
    }
    pool.forEach(due.size(), [&](size_t place) { takePictures(due[place]); });
    const TrainingSet set = setOfBand(shots, static_cast<int>(draft.levels.size()), first, end);
    if (end >= layout.viewCount()) draft.levels.clear();
    if (!set.views.empty()) visit(set);
  }
}

}  // namespace impostor
