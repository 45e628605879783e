#include "import/needed_finish.h"

#include <set>

#include "image/color.h"
#include "import/surface_survey.h"

namespace impostor {
namespace {

// A number's mean and spread over the surface, by area.
class Spread {
 public:
  void add(double value, double area) {
    area_ += area;
    sum_ += area * value;
    squares_ += area * value * value;
  }

  [[nodiscard]] double mean(double fallback = 0) const { return area_ > 0 ? sum_ / area_ : fallback; }
  [[nodiscard]] double deviation() const {
    return area_ > 0 ? std::sqrt(std::max(squares_ / area_ - mean() * mean(), 0.0)) : 0;
  }

 private:
  double area_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

struct OrmSurvey {
  Spread roughness;
  Spread gloss;  // How much of a highlight it has. Bark and leaves differ in roughness, but hardly in this.
  Spread metalness;
  Spread occlusion;
};

// For each mesh, its instances' area in the world for each unit of its own.
std::vector<double> areaScalesOf(const Scene& scene) {
  std::vector<double> scales(scene.meshes.size());
  for (const Instance& instance : scene.instances) {
    const glm::dmat3 areas = cofactors(instance.transform);
    scales[instance.mesh] += (glm::length(areas[0]) + glm::length(areas[1]) + glm::length(areas[2])) / 3;
  }
  return scales;
}

void surveyMesh(const Scene& scene, const Mesh& mesh, double areaScale, OrmSurvey& survey) {
  const Material& material = scene.materialOf(mesh);
  const bool isTextured = material.textures[Slot::Roughness] || material.textures[Slot::Metalness] ||
                          material.textures[Slot::Occlusion];
  // A wall of two triangles may have its windows in a texture.
  constexpr double kPoints = 2048;
  const auto triangles = static_cast<double>(mesh.triangles.size());
  const int steps = isTextured ? 1 + static_cast<int>(std::sqrt(2 * kPoints / triangles)) : 2;
  const double pointsPerTriangle = steps * (steps + 1) / 2.0;
  const double weight = areaScale * static_cast<double>(strideOverTriangles(mesh)) / pointsPerTriangle;
  forSomeTriangles(mesh, [&](glm::ivec3 triangle) {
    const double whole = weight * glm::length(areaVector(mesh, triangle));
    forPointsOfTriangle(steps, [&](glm::vec3 weights) {
      const auto texel = [&](Slot slot) {
        return glm::dvec4(texelAt(scene, mesh, slot, triangle, weights)) / 255.0;
      };
      const double area = material.alphaMode == AlphaMode::Opaque
                              ? whole
                              : whole * texel(Slot::BaseColor).a * material.baseColor.a;
      const double stored = texel(Slot::Roughness).g * material.roughness;
      const double smoothness = material.isGlossiness ? stored : 1 - stored;
      survey.roughness.add(1 - smoothness, area);
      survey.gloss.add(smoothness * smoothness * smoothness * smoothness, area);
      survey.metalness.add(texel(Slot::Metalness).b * material.metalness, area);
      survey.occlusion.add((1 - texel(Slot::Occlusion).r) * material.occlusionStrength, area);
    });
  });
}

void chooseOrm(const Scene& scene, NeededFinish& needed) {
  OrmSurvey survey;
  const std::vector<double> areaScales = areaScalesOf(scene);
  for (size_t index = 0; index < scene.meshes.size(); ++index) {
    const Mesh& mesh = scene.meshes[index];
    if (!scene.materialOf(mesh).isUnlit) surveyMesh(scene, mesh, areaScales[index], survey);
  }
  constexpr double kMetalShows = 0.05;  // As a quarter of a percent of bare metal does.
  constexpr double kGlossShows = 0.1;   // As two percent of windows do.
  constexpr double kOcclusionShows = 0.15;
  needed.maps[Map::Orm] = survey.metalness.deviation() > kMetalShows ||
                          survey.gloss.deviation() > kGlossShows ||
                          survey.occlusion.mean() + survey.occlusion.deviation() > kOcclusionShows;
  if (needed.maps[Map::Orm]) return;
  const auto rounded = [](double share) { return std::round(share * 1000) / 1000; };
  needed.numbers.roughness = rounded(survey.roughness.mean(1));
  needed.numbers.metalness = rounded(survey.metalness.mean());
}

// Nothing if it varies. The smallest lamp shows at night, so every texel counts.
std::optional<glm::vec3> emissionOf(const Scene& scene, const Material& material) {
  const Texture& texture = material.textures[Slot::Emissive];
  if (material.isUnlit) return std::nullopt;
  if (!texture || material.emission == glm::vec3(0)) return material.emission;
  const auto& texels = scene.images[texture.image].pixels;
  const bool isEven =
      std::ranges::all_of(texels, [&](Rgba8 texel) { return glm::u8vec3(texel) == glm::u8vec3(texels[0]); });
  return isEven ? std::optional(material.emission * SrgbTables::get().decode(texels[0])) : std::nullopt;
}

void chooseEmission(const Scene& scene, const std::set<int>& used, NeededFinish& needed) {
  const auto emissionAt = [&](int material) { return emissionOf(scene, scene.materials[material]); };
  const std::optional<glm::vec3> first = emissionAt(*used.begin());
  needed.maps[Map::Emissive] =
      !first || !std::ranges::all_of(used, [&](int material) { return emissionAt(material) == first; });
  if (first && !needed.maps[Map::Emissive]) needed.numbers.emission = *first;
}

}  // namespace

NeededFinish neededFinishOf(const Scene& scene) {
  std::set<int> used;
  for (const Instance& instance : scene.instances) used.insert(scene.meshOf(instance).material);
  NeededFinish needed;
  needed.numbers.isUnlit =
      std::ranges::all_of(used, [&](int material) { return scene.materials[material].isUnlit; });
  if (needed.numbers.isUnlit) return needed;
  chooseOrm(scene, needed);
  chooseEmission(scene, used, needed);
  return needed;
}

}  // namespace impostor
