#include <map>

#include "export/near_mesh.h"

namespace impostor {
namespace {

glm::vec3 unitOrUp(glm::dvec3 vector) {
  const double length = glm::length(vector);
  return length > 0 && std::isfinite(length) ? vector / length : glm::dvec3(0, 1, 0);
}

void appendMesh(Mesh& whole, const Mesh& part) {
  const auto extend = [](auto& items, const auto& more) {
    items.insert(items.end(), more.begin(), more.end());
  };
  for (const glm::ivec3& corners : part.triangles)
    whole.triangles.push_back(corners + static_cast<int>(whole.positions.size()));
  extend(whole.positions, part.positions);
  extend(whole.normals, part.normals);
  extend(whole.tangents, part.tangents);
  extend(whole.colors, part.colors);
  for (const Slot slot : kAllSlots) extend(whole.uvs[slot], part.uvs[slot]);
}

}  // namespace

Mesh transformedMesh(Mesh mesh, const glm::dmat4& transform) {
  const double side = handedness(transform);
  const glm::dmat3 normalTransform = cofactors(transform) * side;
  for (glm::vec3& position : mesh.positions) position = transformPoint(transform, position);
  for (glm::vec3& normal : mesh.normals) normal = unitOrUp(normalTransform * glm::dvec3(normal));
  for (glm::vec4& tangent : mesh.tangents)
    tangent = {unitOrUp(glm::dmat3(transform) * glm::dvec3(tangent)), std::copysign(1.0, tangent.w) * side};
  for (glm::vec4& color : mesh.colors) color = glm::clamp(color, 0.0F, 1.0F);
  for (glm::ivec3& corners : mesh.triangles)
    corners = side < 0 ? glm::ivec3(corners.x, corners.z, corners.y) : corners;
  return mesh;
}

Scene flattened(Scene scene) {
  std::map<std::tuple<int, bool, bool, bool>, Mesh> byKind;
  for (const Instance& instance : scene.instances) {
    const Mesh& mesh = scene.meshOf(instance);
    Mesh& whole = byKind[{mesh.material, mesh.normals.empty(), mesh.tangents.empty(), mesh.colors.empty()}];
    whole.material = mesh.material;
    appendMesh(whole, transformedMesh(mesh, instance.transform));
  }
  scene.meshes.clear();
  scene.instances.clear();
  for (int triangles = 0; auto& [kind, mesh] : byKind) {
    scene.instances.push_back({static_cast<int>(scene.meshes.size()), glm::dmat4(1), triangles});
    triangles += static_cast<int>(scene.meshes.emplace_back(std::move(mesh)).triangles.size());
  }
  return scene;
}

}  // namespace impostor
