#include "optimize/training_set.h"

#include <atomic>

#include "atlas/view_blend.h"
#include "measure/directions.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

constexpr int kPicturesPerView = 5;
constexpr int kFewestPictures = 96;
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

TrainingPicture gatherPicture(const Picture& truth, const Tracer& tracer, const Image<Rgba8>& diffuse,
                              double share) {
  TrainingPicture pixels;
  double due = 0;
  tracer.forEachPixel(truth.size.x, [&](glm::ivec2 at, const TracedPixel& traced) {
    if (traced.texel.coverage == 0) return;
    TrainingPixel pixel{{}, glm::min(measuredChannels(truth[at]), 1.0F) * 255.0F + 0.5F};
    for (int slot = 0; slot < 4; ++slot) {
      // A spare tap points into the first one's tile, so that it touches no other picture's views.
      const glm::vec2 place = glm::clamp(
          glm::vec2(traced.taps[traced.weights[slot] > 0 ? slot : 0]) * glm::vec2(diffuse.size) - 0.501F,
          glm::vec2(0), glm::vec2(diffuse.size) - 1.01F);
      const glm::ivec2 corner(place);
      pixel.taps[slot] = {corner.y * diffuse.size.x + corner.x, (place - glm::vec2(corner)) * 255.0F + 0.5F,
                          static_cast<uint16_t>(traced.weights[slot] * 65535 + 0.5F)};
    }
    if ((due += share) < 1) return;
    due -= 1;
    pixels.push_back(pixel);
  });
  pixels.shrink_to_fit();
  return pixels;
}

TrainingRounds inRounds(std::vector<TrainingPicture> pictures, const std::vector<glm::dvec3>& directions,
                        const Layout& layout) {
  TrainingRounds rounds;
  std::vector<std::vector<bool>> busy;  // By round, then by view.
  for (size_t index = 0; index < pictures.size(); ++index) {
    const ViewBlend blend = blendFor(layout, directions[index]);
    const auto isFree = [&](const std::vector<bool>& views) {
      return std::ranges::none_of(blend, [&](WeightedView entry) { return views[entry.view]; });
    };
    const size_t round = std::ranges::find_if(busy, isFree) - busy.begin();
    busy.resize(std::max(busy.size(), round + 1), std::vector<bool>(layout.viewCount()));
    rounds.resize(busy.size());
    for (const WeightedView& entry : blend) busy[round][entry.view] = true;
    rounds[round].push_back(std::move(pictures[index]));
  }
  return rounds;
}

}  // namespace

TrainingRounds gatherTrainingSet(const ShadedScene& mesh, const Framing& framing, const Maps& maps,
                                 DrawMode mode, int size, ThreadPool& pool, const Progress& progress) {
  const Layout& layout = framing.tiling.layout;
  const int count = std::max(kFewestPictures, kPicturesPerView * layout.viewCount());
  const std::vector<glm::dvec3> directions = trainingDirections(layout, count);
  const double share = std::min(keptShare(framing, size, count), 1.0);
  std::vector<TrainingPicture> pictures(count);
  Manifest manifest;
  manifest.framing = framing;
  const RuntimeAtlas master = masterAtlas(manifest, maps);
  std::atomic<size_t> done = 0;
  pool.forEach(count, [&](size_t index) {
    pictures[index] =
        gatherPicture(truthOf(mesh, framing.frame, directions[index], index, size, kMeshSamples).unlit,
                      Tracer(master, directions[index], size, mode), maps.diffuse, share);
    progress("sampling", ++done, count);
  });
  return inRounds(std::move(pictures), directions, layout);
}

}  // namespace impostor
