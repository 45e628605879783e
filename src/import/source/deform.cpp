#include "import/source/deform.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "scene/scene.h"

namespace impostor {
namespace {

template <class Change>
void changeNormals(PolygonMesh& mesh, Change change) {
  if (mesh.normals.values.empty()) return;
  CornerValues<glm::vec3> changed;
  for (size_t corner = 0; const int point : mesh.corners) {
    const glm::vec3* normal = mesh.normals.find(corner, point);
    const glm::dvec3 turned = normal == nullptr ? glm::dvec3(0) : change(point, glm::dvec3(*normal));
    const double length = glm::length(turned);
    changed.values.emplace_back(length > 0 ? turned / length : glm::dvec3(0));
    changed.indices.push_back(static_cast<int>(corner++));
  }
  mesh.normals = std::move(changed);
}

// A scale and then a rigid motion (Kavan and others, "Skinning with Dual Quaternions", 2007).
struct RigidMotion {
  glm::dquat real{0, 0, 0, 0};
  glm::dquat dual{0, 0, 0, 0};
  glm::dvec3 scale{0};

  static RigidMotion of(const glm::dmat4& matrix) {
    glm::dmat3 axes(matrix);
    const glm::dvec3 scale =
        glm::dvec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])) * handedness(matrix);
    for (int axis = 0; axis < 3; ++axis) axes[axis] /= scale[axis];
    const glm::dquat real = glm::normalize(glm::quat_cast(axes));
    return {real, glm::dquat(0, glm::dvec3(matrix[3])) * real * 0.5, scale};
  }

  void add(const RigidMotion& other, double weight) {
    const double signedWeight = glm::dot(real, other.real) < 0 ? -weight : weight;
    real += other.real * signedWeight;
    dual += other.dual * signedWeight;
    scale += other.scale * weight;
  }

  [[nodiscard]] glm::dmat4 matrix(double weights) const {
    const glm::dquat shift = dual * glm::conjugate(real) * (2 / glm::dot(real, real));
    glm::dmat4 result = glm::scale(glm::mat4_cast(glm::normalize(real)), scale / weights);
    result[3] = {shift.x, shift.y, shift.z, 1};
    return result;
  }
};

std::vector<glm::dmat4> transformsOfPoints(const Skin& skin, const glm::dmat4& meshToWorld, size_t points) {
  std::vector<glm::dmat4> sums(points, glm::dmat4(0));
  std::vector<RigidMotion> motions(std::min(skin.rigidShares.size(), points));
  for (const auto& [point, joint, weight] : skin.influences) {
    if (point < 0 || point >= std::ssize(sums) || joint < 0 || joint >= std::ssize(skin.joints)) continue;
    sums[point] += skin.joints[joint] * weight;
    if (point < std::ssize(motions)) motions[point].add(RigidMotion::of(skin.joints[joint]), weight);
  }
  for (size_t point = 0; glm::dmat4 & sum : sums) {
    const double weights = sum[3].w;
    sum = weights == 0 ? meshToWorld : sum / weights;
    if (weights != 0 && point < motions.size() && skin.rigidShares[point] > 0)
      sum += (motions[point].matrix(weights) - sum) * skin.rigidShares[point];
    ++point;
  }
  return sums;
}

}  // namespace

glm::dmat4 applySkin(const Skin& skin, const glm::dmat4& meshToWorld, PolygonMesh& mesh) {
  // A mirror stays in the transform, where it decides which side of a face is the front.
  const glm::dmat4 mirror = glm::scale(glm::dmat4(1), {handedness(meshToWorld), 1, 1});
  std::vector<glm::dmat4> transforms = transformsOfPoints(skin, meshToWorld, mesh.points.size());
  for (size_t point = 0; glm::dmat4 & transform : transforms) {
    transform = mirror * transform;
    mesh.points[point] = transformPoint(transform, mesh.points[point]);
    ++point;
  }
  changeNormals(mesh, [&](int point, glm::dvec3 normal) {
    return cofactors(transforms[point]) * normal * handedness(transforms[point]);
  });
  return mirror;
}

void offsetNormals(std::span<const glm::dvec3> offsets, PolygonMesh& mesh) {
  changeNormals(mesh, [&](int point, glm::dvec3 normal) { return normal + offsets[point]; });
}

}  // namespace impostor
