#include "measure/measure.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "measure/directions.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

constexpr int kOrbitSteps = 90;  // Of one degree. The other three quarters cross the same kinds of boundary.
constexpr int kStepsPerTask = 10;
constexpr size_t kSuspects = 3;

double changeBetween(const Picture& first, const Picture& second) {
  const Errors errors = compareColors(first, second);
  return std::sqrt(errors.squared / std::max(errors.meshPixels, 1.0));
}

// A master's card is the whole square, of which most is empty.
std::optional<Rect> windowOfCard(const DrawableAtlas* shipped, int size) {
  if (shipped == nullptr) return std::nullopt;
  glm::dvec2 first(size);
  glm::dvec2 last(0);
  for (const glm::dvec2& corner : shipped->card.outline) {
    const glm::dvec2 pixel =
        (corner * glm::dvec2(1, -1) / shipped->manifest.framing.frame.radius + 1.0) * (size / 2.0);
    first = glm::min(first, glm::max(glm::floor(pixel), 0.0));
    last = glm::max(last, glm::min(glm::ceil(pixel), static_cast<double>(size)));
  }
  return Rect{first, last - first};
}

}  // namespace

Truth Subjects::meshFrom(glm::dvec3 direction, size_t index) const {
  return truthOf(mesh, atlas.manifest.framing.frame, direction, index, size);
}

Picture Subjects::impostorFrom(glm::dvec3 direction) const {
  return pictureOfImpostor(atlas, direction, size, mode);
}

size_t Measurement::worst() const {
  return std::ranges::min_element(byDirection, {}, &Errors::psnr) - byDirection.begin();
}

std::optional<Score> Measurement::score() const {
  if (!screen) return std::nullopt;
  return Score{screen->psnr, screen->worstPsnr, screen->area, screen->light, size, bytes, switchPixels, mode};
}

Measurement measure(const Subjects& subjects, int directions, ThreadPool& pool) {
  Measurement result{subjects.mode,
                     subjects.size,
                     checkDirections(subjects.elevations, directions),
                     std::vector<Errors>(directions),
                     {},
                     {},
                     {},
                     0};
  std::vector<ScreenErrors> onScreen(directions);
  pool.forEach(directions, [&](size_t index) {
    const Truth truth = subjects.meshFrom(result.directions[index], index);
    result.byDirection[index] =
        compareAll(truth.unlit, subjects.impostorFrom(truth.direction), truth.direction);
    if (subjects.shipped != nullptr)
      onScreen[index] = compareOnScreen(truth, drawOnScreen(*subjects.shipped, truth, subjects.mode));
  });
  if (subjects.shipped != nullptr) {
    result.screen = scoreOf(onScreen);
    for (const ScreenErrors& errors : onScreen) result.screenByDirection.push_back(errors.psnr());
    result.bytes = subjects.shipped->bytes();
    result.switchPixels = subjects.shipped->inputs.switchPixels;
  }
  result.total = sumOf(result.byDirection);
  if (subjects.atlas.has(Map::Normal)) result.normalDegrees = result.total.meanNormalDegrees();
  if (subjects.atlas.has(Map::Depth)) result.depthPixels = result.total.meanHeightRadii() * subjects.size / 2;
  const AlignedVector<Rgba8>& texels = subjects.atlas.levels[0].diffuse.pixels;
  result.texelsUsed =
      static_cast<double>(std::ranges::count_if(texels, [](Rgba8 texel) { return texel.a > 0; })) /
      static_cast<double>(texels.size());
  return result;
}

// The mesh is dear to draw and changes evenly, so it is drawn only where the impostor changes most.
Popping measurePopping(const Subjects& subjects, ThreadPool& pool) {
  const Layout& layout = subjects.atlas.manifest.framing.tiling.layout;
  const double elevation = layout.type == LayoutType::Ring ? layout.ring.elevation : 15;
  const auto directionOf = [&](size_t step) {
    return directionAt(static_cast<double>(step) + 0.3, elevation);
  };

  const Staging staging{.window = windowOfCard(subjects.shipped, subjects.size)};
  const auto pictureAt = [&](size_t step) {
    return pictureOfImpostor(subjects.atlas, directionOf(step), subjects.size, subjects.mode, staging);
  };

  std::vector<double> changes(kOrbitSteps);
  pool.forEach(kOrbitSteps / kStepsPerTask, [&](size_t task) {
    Picture previous = pictureAt(task * kStepsPerTask);
    for (size_t step = task * kStepsPerTask; step < (task + 1) * kStepsPerTask; ++step) {
      Picture next = pictureAt(step + 1);
      changes[step] = changeBetween(previous, next);
      previous = std::move(next);
    }
  });
  std::vector<size_t> steps(kOrbitSteps);
  std::iota(steps.begin(), steps.end(), 0);
  std::ranges::stable_sort(steps, std::greater(), [&](size_t step) { return changes[step]; });

  std::vector<Popping> suspects(kSuspects);
  pool.forEach(kSuspects, [&](size_t rank) {
    const size_t step = steps[rank];
    const double own = changeBetween(subjects.meshFrom(directionOf(step)).unlit,
                                     subjects.meshFrom(directionOf(step + 1)).unlit);
    suspects[rank] = {std::max(changes[step] - own, 0.0), directionOf(step)};
  });
  return std::ranges::max(suspects, {}, &Popping::amount);
}

}  // namespace impostor
