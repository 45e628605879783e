#include "optimize/training_set.h"

#include <atomic>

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

// The share of a picture's pixels to keep, so that memory follows the atlas and not the screen size.
double keptShare(const Framing& framing, int size, int pictures) {
  double pixels = 0;
  for (const View& view : framing.views) pixels += view.size.x * view.size.y;
  pixels *= size * size / (4 * framing.frame.radius * framing.frame.radius) * pictures /
            static_cast<double>(framing.views.size());
  return kMostPixelsPerTexel * static_cast<double>(areaOf(framing.tiling.atlasSize())) / pixels;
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

// Every texel that it touches, in both levels, lies in its own tile.
TrainingPixel::Tap tapAt(glm::vec2 uv, float weight, const Tiling& tiling, float level) {
  const glm::vec2 tile(tiling.tile >> static_cast<int>(level));
  const glm::vec2 inTiles = uv * glm::vec2(tiling.layout.columns, tiling.layout.rows);
  const float margin = level > std::floor(level) ? 1.02F : 0.52F;
  const glm::vec2 place = glm::floor(inTiles) * tile +
                          glm::clamp(glm::fract(inTiles) * tile, glm::vec2(margin), tile - margin) - 0.5F;
  return {glm::u16vec2(place), glm::fract(place) * 255.0F + 0.5F,
          static_cast<uint16_t>(weight * 65535 + 0.5F)};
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

TrainingPixel pixelOf(const Texel& truth, const TracedPixel& traced, const Tiling& tiling) {
  const Rgba8 color = glm::min(measuredChannels(truth), 1.0F) * 255.0F + 0.5F;
  TrainingPixel pixel{
      {},
      color,
      encodeNormal(truth.normal / std::max(truth.coverage, 1e-6F), std::max({color.r, color.g, color.b}))};
  for (int slot = 0; slot < kTaps; ++slot) {
    if (traced.weights[slot] > 0)
      pixel.taps[slot] = tapAt(traced.taps[slot], traced.weights[slot], tiling, traced.taps[0].w);
  }
  return pixel;
}

TrainingPicture gatherPicture(const Picture& truth, const Tracer& tracer, const Tiling& tiling, int halvings,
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
    picture.pixels.push_back(pixelOf(meanOfBox(truth, corners[index], side), traced, tiling));
  };
  tracer.forEachDrawn(points, add, true);
  picture.pixels.shrink_to_fit();
  return picture;
}

std::vector<std::vector<TrainingShot>> inRounds(
    std::vector<TrainingShot> shots, const std::vector<std::array<WeightedView, kTaps>>& viewsOfShots,
    const Layout& layout) {
  std::vector<std::vector<TrainingShot>> rounds;
  std::vector<std::vector<bool>> busy;  // By round, then by view.
  for (size_t index = 0; index < shots.size(); ++index) {
    const auto& views = viewsOfShots[index];
    const auto isFree = [&](const std::vector<bool>& taken) {
      return std::ranges::none_of(views, [&](const WeightedView& each) { return taken[each.view]; });
    };
    const size_t round = std::ranges::find_if(busy, isFree) - busy.begin();
    busy.resize(std::max(busy.size(), round + 1),
                std::vector<bool>(static_cast<size_t>(layout.columns) * layout.rows));
    rounds.resize(busy.size());
    for (const WeightedView& each : views) busy[round][each.view] = true;
    rounds[round].push_back(std::move(shots[index]));
  }
  return rounds;
}

}  // namespace

TrainingSet gatherTrainingSet(const ShadedScene& mesh, const Framing& framing, const Maps& maps,
                              const QualitySettings& quality, int count, ThreadPool& pool,
                              const Progress& progress) {
  const Tiling& tiling = framing.tiling;
  const int size = quality.screenSize;
  const std::vector<glm::dvec3> directions =
      trainingDirections(tiling.layout, quality.elevationsFor(tiling.layout), count);
  const double share = std::min(keptShare(framing, size, count), 1.0);
  // Tiles that must grow for their mips are fitted at full size only.
  const bool fitsMips = !aimsOnlyAtMaster(quality.gates) &&
                        alignedTile(tiling.tile, halvingsFor(tiling.tile), 4) == tiling.tile;
  Manifest manifest;
  manifest.framing = framing;
  const DrawableAtlas draft =
      draftAtlas(manifest, maps,
                 fitsMips ? RuntimeSettings() : RuntimeSettings{.codec = Codec::None, .levels = 1}, pool);
  std::vector<TrainingShot> shots(directions.size());
  std::vector<std::array<WeightedView, kTaps>> views(shots.size());
  std::atomic<size_t> done = 0;
  pool.forEach(shots.size(), [&](size_t index) {
    const Picture truth = unlitPictureOf(mesh, framing.frame, directions[index], size, kMeshSamples);
    const CoveredCounts covered(truth);
    for (int halvings = 0; halvings < (fitsMips ? kScreenSizes : 1); ++halvings) {
      const Tracer tracer(draft, directions[index], sizeAfter(halvings, size), quality.mode);
      views[index] = tracer.views();
      shots[index][halvings] =
          gatherPicture(truth, tracer, draft.manifest.framing.tiling, halvings,
                        cornersOfPixels(covered, halvings, static_cast<int>(index), share));
    }
    progress("sampling", ++done, shots.size());
  });
  return {static_cast<int>(draft.levels.size()), inRounds(std::move(shots), views, tiling.layout)};
}

}  // namespace impostor
