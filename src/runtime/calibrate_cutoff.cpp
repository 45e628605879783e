#include "base/portable_math.h"
#include "runtime/tracer.h"

namespace impostor {
namespace {

constexpr int kCalibrationViews = 12;
constexpr int kPointsAcrossCard = 40;

// In square radii. Under an alpha test, it is the share of the first level that passes that is true.
double testedAreaOf(const DrawableAtlas& atlas, int view) {
  const Framing& framing = atlas.manifest.framing;
  const Rect tile = framing.tiling.rectOf(view);
  ptrdiff_t passing = 0;
  for (int row = 0; row < tile.size.y; ++row) {
    passing += std::ranges::count_if(
        std::span(&atlas.levels[0].diffuse[tile.origin + glm::ivec2(0, row)], tile.size.x),
        [&](Rgba8 texel) { return texel.a >= 255 * atlas.settings.alphaCutoff; });
  }
  const glm::dvec2 size = framing.views[view].size / framing.frame.radius;
  return size.x * size.y * static_cast<double>(passing) / static_cast<double>(areaOf(tile.size));
}

// A grid over the box round the card. A small card falls anywhere between pixels, so these are not their
// centres.
std::vector<glm::vec2> pointsOver(const Tracer& tracer, glm::vec2 phase, double& areaOfEach) {
  glm::vec2 low(0);
  glm::vec2 high(0);
  for (const glm::vec2 corner : tracer.outline()) {
    low = glm::min(low, corner);
    high = glm::max(high, corner);
  }
  const glm::vec2 step = (high - low) / static_cast<float>(kPointsAcrossCard);
  areaOfEach = step.x * step.y;
  std::vector<glm::vec2> points(size_t{kPointsAcrossCard} * kPointsAcrossCard);
  for (int index = 0; glm::vec2 & point : points) {
    point =
        low + (glm::vec2(glm::ivec2(index % kPointsAcrossCard, index / kPointsAcrossCard)) + phase) * step;
    ++index;
  }
  return points;
}

// The cut-off that as much of the card passes as the model covers, where the shader reads this mip level.
std::optional<double> cutoffAt(const DrawableAtlas& atlas, double level) {
  const Layout& layout = atlas.manifest.framing.tiling.layout;
  const glm::dvec2 range =
      layout.type == LayoutType::Ring ? glm::dvec2(layout.ring.elevation) : glm::dvec2(0, 60);
  std::vector<float> coverages;
  double covered = 0;  // In points.
  glm::vec2 phase(0.5);
  for (const glm::dvec3& direction : spiralOfDirections(kCalibrationViews, range[0], range[1], 47)) {
    const Tracer tracer = Tracer::atLevel(atlas, direction, level);
    phase = glm::fract(phase + glm::vec2(0.7549, 0.5698));  // Roberts's R2 sequence.
    double areaOfEach = 0;
    tracer.forEachDrawn(pointsOver(tracer, phase, areaOfEach),
                        [&](size_t /*index*/, const TracedPixel& traced) {
                          coverages.push_back(traced.texel.coverage);
                          if (!atlas.settings.testsAlpha()) covered += traced.texel.coverage;
                        });
    for (const auto& [view, weight] : tracer.views()) {
      if (atlas.settings.testsAlpha()) covered += weight * testedAreaOf(atlas, view) / areaOfEach;
    }
  }
  if (covered < 1 || coverages.empty()) return std::nullopt;
  const auto last = coverages.begin() + std::min(static_cast<ptrdiff_t>(covered), std::ssize(coverages)) - 1;
  std::ranges::nth_element(coverages, last, std::greater());
  return std::clamp<double>(*last, 0.01, 0.98);
}

}  // namespace

void calibrateCutoffs(DrawableAtlas& atlas, ThreadPool& pool) {
  glm::dvec4 cutoffs = atlas.inputs.vectors[ShaderVector::Cutoffs];
  pool.forEach(4, [&](size_t index) {
    const auto third = static_cast<int>(index);
    cutoffs[third] =
        cutoffAt(atlas, atlas.inputs.vectors[ShaderVector::Tile].z * third / 3).value_or(cutoffs[third]);
  });
  atlas.inputs.vectors[ShaderVector::Cutoffs] = cutoffs;
}

}  // namespace impostor
