// SketchUp gives a face a material on each side by writing it twice, back to back. Drawn from both sides, the
// two would fight.
#include <unordered_map>

#include "import/material_hints.h"
#include "import/raw_mesh.h"
#include "import/surface_survey.h"

namespace impostor {
namespace {

using Corners = std::array<glm::dvec3, 3>;

struct Triangle {
  int mesh;
  int index;
};

glm::dvec3 normalOf(const Corners& corners) {
  return glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
}

// For each triangle of a mesh, a bit for each of its corners near which another lies back to back with it.
using Backing = std::vector<uint8_t>;
constexpr uint8_t kWhollyBacked = 0b111;

// The two share a corner. The sides of a polygon need not be cut into triangles alike, so it may take several
// to back one.
uint8_t backedCorners(const Corners& back, const Corners& front) {
  const glm::dvec3 normal = normalOf(back);
  if (!(glm::dot(normal, normalOf(front)) < -0.99999)) return 0;
  const double slack = -1e-6 * glm::length(glm::cross(back[1] - back[0], back[2] - back[0]));
  uint8_t bits = 0;
  for (int corner = 0; corner < 3; ++corner) {
    const glm::dvec3 probe = 0.7 * front[corner] + 0.1 * (front[0] + front[1] + front[2]);
    const auto isInside = [&](int edge) {
      return glm::dot(normal, glm::cross(back[(edge + 1) % 3] - back[edge], probe - back[edge])) >= slack;
    };
    if (isInside(0) && isInside(1) && isInside(2)) bits |= 1 << corner;
  }
  return bits;
}

// Of `count` triangles from `first`, the one that shows most, so that a sample misses no wall among leaves.
int largestOf(const Mesh& mesh, size_t first, size_t count) {
  size_t largest = first;
  float most = 0;
  for (size_t index = first; index < std::min(first + count, mesh.triangles.size()); ++index) {
    const glm::vec3 area = areaVector(mesh, mesh.triangles[index]);
    if (glm::dot(area, area) <= most) continue;
    most = glm::dot(area, area);
    largest = index;
  }
  return static_cast<int>(largest);
}

// Each mesh is looked at where its first instance is.
class DoubledFaceSearch {
 public:
  DoubledFaceSearch(const Model& model, const std::vector<MaterialHints>& hints)
      : scene_(model.scene), frame_(model.bounds.sphere), uses_(scene_.meshes.size()) {
    for (const Instance& instance : scene_.instances) {
      const Mesh& mesh = scene_.meshOf(instance);
      if (uses_[instance.mesh]++ > 0 || !hints[mesh.material].assumesBothSides ||
          !scene_.materialOf(mesh).doubleSided)
        continue;
      firsts_[instance.mesh] = &instance;
      triangleCount_ += mesh.triangles.size();
    }
  }

  // By mesh and triangle. Most models have none, which a sample of their triangles shows.
  [[nodiscard]] std::map<int, Backing> find() const {
    constexpr size_t kSample = 4096;
    const size_t stride = triangleCount_ / kSample | 1;
    std::map<int, Backing> doubled = search(stride);
    return doubled.empty() || stride == 1 ? doubled : search(1);
  }

 private:
  [[nodiscard]] Corners cornersOf(Triangle triangle) const {
    const Instance& instance = *firsts_.at(triangle.mesh);
    const Mesh& mesh = scene_.meshOf(instance);
    Corners corners;
    for (int corner = 0; corner < 3; ++corner)
      corners[corner] =
          transformPoint(instance.transform, mesh.positions[mesh.triangles[triangle.index][corner]]);
    if (handedness(instance.transform) < 0) std::swap(corners[1], corners[2]);
    return corners;
  }

  // Its cell in a grid of a million along the model's width.
  [[nodiscard]] uint64_t cellOf(glm::dvec3 point) const {
    const glm::u64vec3 cell((point - frame_.center) / frame_.radius * 5e5 + 1e6);
    return cell.x << 42 | cell.y << 21 | cell.z;
  }

  [[nodiscard]] std::unordered_map<uint64_t, std::vector<Triangle>> sampleByCorner(size_t stride) const {
    constexpr size_t kMostAtACorner = 64;
    std::unordered_map<uint64_t, std::vector<Triangle>> byCorner;
    for (const auto& [mesh, instance] : firsts_) {
      for (size_t first = 0; first < scene_.meshes[mesh].triangles.size(); first += stride) {
        const Triangle triangle{mesh, largestOf(scene_.meshes[mesh], first, stride)};
        for (const glm::dvec3& corner : cornersOf(triangle)) {
          std::vector<Triangle>& here = byCorner[cellOf(corner)];
          if (here.size() < kMostAtACorner) here.push_back(triangle);
        }
      }
    }
    return byCorner;
  }

  [[nodiscard]] std::map<int, Backing> search(size_t stride) const {
    const std::unordered_map<uint64_t, std::vector<Triangle>> byCorner = sampleByCorner(stride);
    std::map<int, Backing> doubled;
    std::vector<const std::vector<Triangle>*> atVertex;
    for (const auto& [number, instance] : firsts_) {
      const Mesh& mesh = scene_.meshes[number];
      atVertex.clear();
      for (const glm::vec3& position : mesh.positions) {
        const auto here = byCorner.find(cellOf(transformPoint(instance->transform, position)));
        atVertex.push_back(here == byCorner.end() ? nullptr : &here->second);
      }
      for (int index = 0; index < std::ssize(mesh.triangles); ++index) {
        for (int corner = 0; corner < 3; ++corner) {
          if (const auto* fronts = atVertex[mesh.triangles[index][corner]])
            markBacked({number, index}, *fronts, doubled);
        }
      }
    }
    std::erase_if(doubled,
                  [](const auto& entry) { return std::ranges::count(entry.second, kWhollyBacked) == 0; });
    return doubled;
  }

  // Meshes with unequal numbers of instances only happen to touch.
  void markBacked(Triangle back, const std::vector<Triangle>& fronts, std::map<int, Backing>& doubled) const {
    const Corners corners = cornersOf(back);
    for (const Triangle front : fronts) {
      const uint8_t bits =
          uses_[front.mesh] == uses_[back.mesh] ? backedCorners(corners, cornersOf(front)) : 0;
      if (bits == 0) continue;
      Backing& marks = doubled[front.mesh];
      marks.resize(scene_.meshes[front.mesh].triangles.size());
      marks[front.index] |= bits;
    }
  }

  const Scene& scene_;
  Sphere frame_;
  std::vector<int> uses_;
  std::map<int, const Instance*> firsts_;
  size_t triangleCount_ = 0;
};

Mesh partOf(Mesh mesh, const Backing& marks, bool isBacked) {
  std::vector<glm::ivec3> kept;
  for (size_t index = 0; index < marks.size(); ++index) {
    if ((marks[index] == kWhollyBacked) == isBacked) kept.push_back(mesh.triangles[index]);
  }
  mesh.triangles = std::move(kept);
  dropUnusedVertices(mesh);
  return mesh;
}

// Each instance of a mesh that was split is followed by one of its other part.
void addInstancesOfParts(Model& model, const std::map<int, int>& otherParts) {
  const std::vector<Instance> instances = std::exchange(model.scene.instances, {});
  const std::vector<int> nodes = std::exchange(model.nodeOfInstance, {});
  int firstTriangle = 0;
  const auto add = [&](int mesh, size_t from) {
    model.scene.instances.push_back({mesh, instances[from].transform, firstTriangle});
    model.nodeOfInstance.push_back(nodes[from]);
    firstTriangle += static_cast<int>(model.scene.meshes[mesh].triangles.size());
  };
  for (size_t index = 0; index < instances.size(); ++index) {
    add(instances[index].mesh, index);
    if (const auto other = otherParts.find(instances[index].mesh); other != otherParts.end())
      add(other->second, index);
  }
}

}  // namespace

void separateDoubledFaces(Model& model, const std::vector<MaterialHints>& hints, ModelWarnings& warnings) {
  Scene& scene = model.scene;
  const std::map<int, Backing> doubled = DoubledFaceSearch(model, hints).find();
  if (doubled.empty()) return;
  std::map<int, int> otherParts;
  size_t triangles = 0;
  for (const auto& [mesh, marks] : doubled) {
    const size_t count = std::ranges::count(marks, kWhollyBacked);
    triangles += count;
    if (count < marks.size()) {
      otherParts[mesh] = static_cast<int>(scene.meshes.size());
      scene.meshes.push_back(partOf(scene.meshes[mesh], marks, false));
      scene.meshes[mesh] = partOf(std::move(scene.meshes[mesh]), marks, true);
    }
  }
  addInstancesOfParts(model, otherParts);

  std::vector<bool> hasOtherUse(scene.materials.size());
  for (int mesh = 0; mesh < std::ssize(scene.meshes); ++mesh) {
    if (!doubled.contains(mesh)) hasOtherUse[scene.meshes[mesh].material] = true;
  }
  std::map<int, int> copies;
  for (const auto& [mesh, marks] : doubled) {
    int& material = scene.meshes[mesh].material;
    if (hasOtherUse[material]) {
      const auto [copy, isNew] = copies.try_emplace(material, scene.materials.size());
      if (isNew) scene.materials.push_back(scene.materials[material]);
      material = copy->second;
    }
    scene.materials[material].doubleSided = false;
  }
  warnings.add(
      code::kDoubledFaces,
      fmt::format("{} triangles lie back to back with others, so each shows only its front", triangles),
      "to draw both sides of each, use --material '*:double-sided=true'");
}

}  // namespace impostor
