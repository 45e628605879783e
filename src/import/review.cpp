#include "import/readers.h"

#include <algorithm>

#include "base/text.h"
#include "scene/box.h"
#include "scene/opacity.h"

namespace impostor {
namespace {

// Enough of a mesh's triangles for a stable average.
template <class Visit>
void forSomeTriangles(const Mesh& mesh, Visit visit) {
  const size_t stride = mesh.triangles.size() / 4096 | 1;
  for (size_t index = 0; index < mesh.triangles.size(); index += stride) visit(mesh.triangles[index]);
}

template <class Value>
Value blend(const std::vector<Value>& attribute, glm::ivec3 triangle, glm::vec3 weights) {
  return attribute[triangle.x] * weights.x + attribute[triangle.y] * weights.y +
         attribute[triangle.z] * weights.z;
}

glm::vec3 areaVector(const Mesh& mesh, glm::ivec3 triangle) {
  const glm::vec3 corner = mesh.positions[triangle.x];
  return glm::cross(mesh.positions[triangle.y] - corner, mesh.positions[triangle.z] - corner);
}

// The share of the surface that lies on transparent texels. Only those count, since bark and leaves often
// share one image.
float cutOutShare(const Mesh& mesh, const Image<Rgba8>& image) {
  constexpr int kSteps = 6;
  float cutOut = 0;
  float whole = 0;
  forSomeTriangles(mesh, [&](glm::ivec3 triangle) {
    const float area = glm::length(areaVector(mesh, triangle));
    for (int second = 0; second < kSteps; ++second) {
      for (int third = 0; second + third < kSteps; ++third) {
        const glm::vec3 weights =
            (glm::vec3(kSteps - 1 - second - third, second, third) + 1.0F / 3) / float{kSteps};
        const glm::vec2 uv = glm::fract(blend(mesh.uvs[Slot::BaseColor], triangle, weights));
        whole += area;
        if (image[glm::min(glm::ivec2(uv * glm::vec2(image.size)), image.size - 1)].a < 32) cutOut += area;
      }
    }
  });
  return cutOut / whole;
}

void reviewAlpha(const Scene& scene, const std::vector<Opacity>& opacities, ModelWarnings& warnings) {
  std::vector<bool> warned(scene.materials.size());
  LowestAlphas lowestAlphas(scene);
  for (size_t index = 0; index < scene.meshes.size(); ++index) {
    const Mesh& mesh = scene.meshes[index];
    const Material& material = scene.materialOf(mesh);
    const Texture& texture = material.textures[Slot::BaseColor];
    if (!texture || warned[mesh.material]) continue;
    const std::string subject = "material " + inQuotes(material.name);
    if (material.alphaMode == AlphaMode::Mask && !opacities[index].texture &&
        !opacities[index].usesVertexAlpha && lowestAlphas.of(texture) == 255) {
      warnings.add(code::kMaskWithoutAlpha,
                   subject + " is MASK, but its texture has no alpha, so its cards will be solid",
                   "export the texture with its alpha, as PNG or WebP");
      warned[mesh.material] = true;
    } else if (material.alphaMode == AlphaMode::Opaque &&
               cutOutShare(mesh, scene.images[texture.image]) > 0.1F) {
      warnings.add(code::kOpaqueWithCutOuts, subject + " is OPAQUE, but its texture is full of cut-outs",
                   {"make it MASK, or", Cure::AlphaCutoff});
      warned[mesh.material] = true;
    }
  }
}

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

// Cuts the longest side of the bounds into slices, and looks at how many hold any surface.
void reviewStrays(const Scene& scene, const Bounds& bounds, ModelWarnings& warnings) {
  constexpr int kSlices = 64;
  const glm::dvec3 size = bounds.max - bounds.min;
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  std::array<int, kSlices> triangles{};
  std::array<int, kSlices> owners{};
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
        owners[slice] = instance.mesh;
      }
    }
  }
  const auto used = kSlices - std::ranges::count(triangles, 0);
  if (used > kSlices / 4) return;
  const bool bulkIsLow = std::ranges::max_element(triangles) - triangles.begin() < kSlices / 2;
  warnings.add(
      code::kStrayPart,
      fmt::format("{} has a part far from the rest, so the model fills at most {}% of its tile's width",
                  scene.meshes[bulkIsLow ? owners.back() : owners.front()].name, 100 * used / kSlices),
      {"remove the stray part, or", Cure::BakeAPart});
}

}  // namespace

void reviewModel(const Model& model, const ImportOptions& options, ModelWarnings& warnings) {
  const std::vector<Opacity> opacities = opacityOfMeshes(model.scene);
  if (!options.alphaCutoff) reviewAlpha(model.scene, opacities, warnings);  // With it, bark is MASK too.
  reviewNormals(model.scene, opacities, warnings);
  reviewStrays(model.scene, model.bounds, warnings);
}

}  // namespace impostor
