#include "export/alpha_mips.h"
#include "export/near_mesh.h"

namespace impostor {
namespace {

constexpr size_t kAlphaProbes = 60000;
constexpr int kProbeDirections = 61;

struct AlphaProbe {
  float filtered;
  bool isShown;
  double pixels;  // That its triangle covers.
};

// Points that fill a triangle evenly, from the plastic number's sequence.
glm::dvec2 pointInTriangle(size_t index) {
  const glm::dvec2 point =
      glm::fract(0.5 + static_cast<double>(index) * glm::dvec2(0.7548776662466927, 0.5698402909980532));
  return point.x + point.y > 1 ? 1.0 - point : point;
}

AlphaProbe probeAlpha(const Scene& scene, const Instance& instance, size_t triangle,
                      const glm::dmat3x2& toScreen, size_t index, const AlphaMips& prepared) {
  const Mesh& mesh = scene.meshOf(instance);
  const Material& material = scene.materialOf(mesh);
  const Texture& texture = material.textures[Slot::BaseColor];
  const glm::ivec3 corners = mesh.triangles[triangle];
  const std::vector<glm::vec2>& uvs = mesh.uvs[Slot::BaseColor];
  glm::dmat2 onScreen;
  glm::dmat2 inTexture;
  for (int edge = 0; edge < 2; ++edge) {
    onScreen[edge] = toScreen * (glm::dmat3(instance.transform) *
                                 glm::dvec3(mesh.positions[corners[edge + 1]] - mesh.positions[corners[0]]));
    inTexture[edge] = glm::dvec2(uvs[corners[edge + 1]]) - glm::dvec2(uvs[corners[0]]);
  }
  const double pixels = std::abs(glm::determinant(onScreen)) / 2;
  if (!(pixels > 1e-12)) return {};
  const glm::dvec2 uv = glm::dvec2(uvs[corners[0]]) + inTexture * pointInTriangle(index);
  const glm::dmat2 perPixel = inTexture * glm::inverse(onScreen);
  const Image<Rgba8>& source = scene.images[texture.image];
  const double texels = std::max(glm::length(perPixel[0] * glm::dvec2(source.size)),
                                 glm::length(perPixel[1] * glm::dvec2(source.size)));
  return {prepared.trilinear(uv, texels),
          AlphaMips(source, texture.sampler).magnified(uv) * material.baseColor.a >= material.alphaCutoff,
          pixels};
}

}  // namespace

// Layers of leaves are close to independent, so if each keeps its area, so does the crown.
float matchingCutoff(const Scene& scene, const std::vector<const Instance*>& instances,
                     const AlphaMips& prepared, double pixelsPerUnit) {
  std::vector<size_t> ends;
  ends.reserve(instances.size());
  for (size_t count = 0; const Instance* instance : instances)
    ends.push_back(count += scene.meshOf(*instance).triangles.size());
  const std::vector<glm::dvec3> directions = spiralOfDirections(kProbeDirections, 0, 45, 0);
  std::vector<AlphaProbe> probes(std::clamp<size_t>(300 * ends.back(), kAlphaProbes / 20, kAlphaProbes));
  double shown = 0;
  for (size_t index = 0; index < probes.size(); ++index) {
    const size_t triangle = index * ends.back() / probes.size();
    const size_t which = std::ranges::upper_bound(ends, triangle) - ends.begin();
    const View view = viewAlong(directions[index % kProbeDirections], {}, {});
    probes[index] =
        probeAlpha(scene, *instances[which], triangle - (which > 0 ? ends[which - 1] : 0),
                   glm::transpose(glm::dmat2x3(view.right, view.up)) * pixelsPerUnit, index, prepared);
    shown += probes[index].isShown ? probes[index].pixels : 0;
  }
  std::ranges::stable_sort(probes, std::greater(), &AlphaProbe::filtered);
  // Where many cut-offs serve about as well, the one nearest a half keeps outlines truest from close by.
  const auto passing = [&](double area) {
    return std::ranges::find_if(probes.begin(), probes.end() - 1,
                                [&](const AlphaProbe& probe) { return (area -= probe.pixels) < 0; })
        ->filtered;
  };
  return std::clamp(std::clamp(0.5F, passing(1.005 * shown), passing(0.995 * shown)), 0.05F, 0.95F);
}

}  // namespace impostor
