#include "runtime/tracer.h"

namespace impostor {
namespace {

constexpr int kCalibrationViews = 8;

// The mean mip level, and the cut-off that as many pixels pass as there is coverage. Nothing if too little is
// drawn.
std::optional<glm::dvec2> cutoffAt(const RuntimeAtlas& atlas, int size) {
  const Layout& layout = atlas.manifest.framing.tiling.layout;
  const glm::dvec2 range =
      layout.type == LayoutType::Ring ? glm::dvec2(layout.ring.elevation) : glm::dvec2(0, 60);
  std::vector<float> coverages;
  double area = 0;
  double level = 0;
  for (const glm::dvec3& direction :
       spiralOfDirections(size > 32 ? kCalibrationViews : 4 * kCalibrationViews, range[0], range[1], 47)) {
    Tracer(atlas, direction, size, atlas.mode())
        .forEachPixel(size, [&](glm::ivec2 /*at*/, const TracedPixel& traced) {
          if (traced.texel.coverage == 0) return;
          area += coverages.emplace_back(traced.texel.coverage);
          level += traced.taps[0].w;
        });
  }
  if (area < 1) return std::nullopt;
  const auto lastToPass = coverages.begin() + (static_cast<ptrdiff_t>(area) - 1);
  std::ranges::nth_element(coverages, lastToPass, std::greater());
  return glm::dvec2(level / static_cast<double>(coverages.size()), *lastToPass);
}

}  // namespace

// A least-squares line through the cut-offs of four sizes.
void calibrateCutoff(RuntimeAtlas& atlas, ThreadPool& pool) {
  std::vector<std::optional<glm::dvec2>> points(4);
  const int largest = std::clamp(atlas.inputs.switchPixels, 32, 256);
  pool.forEach(points.size(),
               [&](size_t halvings) { points[halvings] = cutoffAt(atlas, largest >> halvings); });
  std::erase(points, std::nullopt);
  if (points.empty()) return;
  glm::dvec2 mean(0);
  for (const auto& point : points) mean += *point / static_cast<double>(points.size());
  glm::dvec2 moments(0.01, 0);  // With one level only, the line is flat.
  for (const auto& point : points) moments += (*point - mean) * (point->x - mean.x);
  const double slope = moments.y / moments.x;
  atlas.inputs.vectors[ShaderVector::Maps].w = std::clamp(mean.y - slope * mean.x, 0.02, 0.98);
  atlas.inputs.vectors[ShaderVector::Pivot].w = slope;
}

}  // namespace impostor
