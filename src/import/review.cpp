#include "import/readers.h"

#include <algorithm>
#include <numeric>

#include "base/glob.h"
#include "base/text.h"
#include "import/surface_survey.h"
#include "scene/box.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

// Foliage has its normals bent on purpose: outwards from the crown, or towards the sky.
bool normalsLookWrong(const Mesh& mesh, const glm::dmat4& transform) {
  BoxOf<float> box;
  for (const glm::vec3& position : mesh.positions) box.add(position);
  const glm::vec3 sky(glm::normalize(glm::transpose(glm::dmat3(transform))[1] + 1e-30));
  float whole = 0;
  float withFaces = 0;
  float outwards = 0;
  float skywards = 0;
  forSomeTriangles(mesh, [&](glm::ivec3 triangle) {
    const glm::vec3 sum = blend(mesh.normals, triangle, glm::vec3(1));
    if (glm::length(sum) == 0) return;
    const glm::vec3 normal = glm::normalize(sum);
    const glm::vec3 face = areaVector(mesh, triangle);
    const glm::vec3 fromMiddle = blend(mesh.positions, triangle, glm::vec3(1.0F / 3)) - box.center();
    whole += glm::length(face);
    withFaces += glm::dot(normal, face);
    outwards += glm::length(face) * glm::dot(normal, fromMiddle) / (glm::length(fromMiddle) + 1e-9F);
    skywards += glm::length(face) * glm::dot(normal, sky);
  });
  const bool isInsideOut = withFaces < -0.5F * whole;
  return isInsideOut || (withFaces < 0.5F * whole && std::max(outwards, skywards) < 0.6F * whole);
}

void reviewNormals(const Scene& scene, const std::vector<Opacity>& opacities, ModelWarnings& warnings) {
  std::vector<bool> seen(scene.meshes.size());
  for (const Instance& instance : scene.instances) {
    if (seen[instance.mesh]) continue;
    seen[instance.mesh] = true;
    const Mesh& mesh = scene.meshOf(instance);
    const bool isFoliage = opacities[instance.mesh].texture || !scene.materialOf(mesh).flipsBackNormals;
    if (isFoliage || mesh.normals.empty() || !normalsLookWrong(mesh, instance.transform)) continue;
    warnings.add(code::kNormalsDisagree,
                 mesh.name + " has normals that disagree with its faces, so it will be lit wrongly",
                 "recompute the normals, or export without them");
  }
}

// As fence posts are: no gap is half of the whole, and no quarter holds most of the triangles.
bool isSpreadEvenly(std::span<const int> slices) {
  const int64_t all = std::accumulate(slices.begin(), slices.end(), int64_t{0});
  for (size_t first = 0, gap = 0; first < slices.size(); ++first) {
    gap = slices[first] == 0 ? gap + 1 : 0;
    const auto quarter = slices.subspan(first, std::min(slices.size() / 4, slices.size() - first));
    if (gap > slices.size() / 2 || 5 * std::accumulate(quarter.begin(), quarter.end(), int64_t{0}) > 3 * all)
      return false;
  }
  return true;
}

// Cuts the longest side of the bounds into slices, and looks at how many hold any surface.
void reviewStrays(const Model& model, ModelWarnings& warnings) {
  const Scene& scene = model.scene;
  const Bounds& bounds = model.bounds;
  constexpr int kSlices = 64;
  const glm::dvec3 size = bounds.max - bounds.min;
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  std::array<int, kSlices> triangles{};
  std::array<size_t, kSlices> owners{};
  std::vector<uint8_t> slices;
  for (const Instance& instance : scene.instances) {
    const Mesh& mesh = scene.meshOf(instance);
    slices.resize(mesh.positions.size());
    std::ranges::transform(mesh.positions, slices.begin(), [&](glm::vec3 position) {
      const double along =
          (transformPoint(instance.transform, position)[axis] - bounds.min[axis]) / size[axis];
      return static_cast<uint8_t>(std::clamp(along * kSlices, 0.0, kSlices - 1.0));
    });
    for (const glm::ivec3& triangle : mesh.triangles) {
      const auto [first, last] = std::minmax({slices[triangle.x], slices[triangle.y], slices[triangle.z]});
      for (int slice = first; slice <= last; ++slice) {
        ++triangles[slice];
        owners[slice] = &instance - scene.instances.data();
      }
    }
  }
  const auto used = kSlices - std::ranges::count(triangles, 0);
  if (used > kSlices / 4 || isSpreadEvenly(triangles)) return;
  const bool bulkIsLow = std::ranges::max_element(triangles) - triangles.begin() < kSlices / 2;
  const size_t stray = bulkIsLow ? owners.back() : owners.front();
  const int node = model.nodeOfInstance[stray];
  const bool standsAlone =
      node >= 0 && !model.contents.nodes[node].name.empty() &&
      node != model.nodeOfInstance[owners[std::ranges::max_element(triangles) - triangles.begin()]];
  warnings.add(
      code::kStrayPart,
      fmt::format("{} has a part far from the rest, so the model fills at most {}% of its tile's width",
                  scene.meshOf(scene.instances[stray]).name, 100 * used / kSlices),
      "remove the stray part, or " +
          (standsAlone ? "use --exclude " + asShellWord(asGlob(model.contents.nodes[node].name))
                       : "bake a part with --node"));
}

}  // namespace

void reviewModel(const Model& model, SceneBuilder& builder) {
  const std::vector<Opacity> opacities = opacityOfMeshes(model.scene);
  reviewMaterials(model.scene, opacities, builder);
  reviewNormals(model.scene, opacities, builder.warnings());
  reviewStrays(model, builder.warnings());
}

}  // namespace impostor
