#include <map>

#include "export/near_mesh.h"

namespace impostor {
namespace {

// Rounding errors are dropped, so that a model has the same normals at any scale, and a pack stores them
// once.
glm::vec3 unitOrUp(glm::dvec3 vector) {
  constexpr double kSteps = 1 << 30;
  const double length = glm::length(vector);
  if (!(length > 0 && std::isfinite(length))) return {0, 1, 0};
  return glm::round(vector / length * kSteps) / kSteps + 0.0;
}

// To one that holds both.
void widenFormat(VertexFormat& format, VertexFormat other) {
  if (format != other) format = {std::max(format.components, other.components)};
}

// They have the same attributes.
void appendKept(KeptMesh& whole, const KeptMesh& part) {
  whole.appliedScale = part.appliedScale;
  widenFormat(whole.normalFormat, part.normalFormat);
  widenFormat(whole.tangentFormat, part.tangentFormat);
  widenFormat(whole.colorFormat, part.colorFormat);
  for (auto& [name, attribute] : whole.attributes) {
    const KeptAttribute& more = part.attributes.at(name);
    widenFormat(attribute.format, more.format);
    attribute.values.insert(attribute.values.end(), more.values.begin(), more.values.end());
  }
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
  appendKept(whole.kept, part.kept);
}

// Meshes that have the same are joined.
auto joiningKeyOf(const Mesh& mesh) {
  std::vector<std::string> names;
  names.reserve(mesh.kept.attributes.size());
  for (const auto& attribute : mesh.kept.attributes) names.push_back(attribute.first);
  return std::tuple(mesh.material, mesh.normals.empty(), mesh.tangents.empty(), mesh.colors.empty(), names);
}

// A node's own come before its ancestors'.
KeptJson extrasOfAllNodes(const KeptScene& kept) {
  std::vector<KeptJson> extras;
  std::vector<bool> isTaken(kept.nodes.size());
  for (std::vector<int> nodes = kept.nodeOfInstance; !nodes.empty();) {
    std::vector<int> parents;
    for (const int node : nodes) {
      if (node < 0 || isTaken[node]) continue;
      isTaken[node] = true;
      extras.push_back(kept.nodes[node].extras);
      parents.push_back(kept.nodes[node].parent);
    }
    nodes = std::move(parents);
  }
  return mergedExtras(extras);
}

}  // namespace

Mesh transformedMesh(Mesh mesh, const glm::dmat4& transform) {
  const double side = handedness(transform);
  mesh.kept.appliedScale *=
      (glm::length(transform[0]) + glm::length(transform[1]) + glm::length(transform[2])) / 3;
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
  struct Joined {
    Mesh mesh;
    std::vector<KeptJson> extras;
    std::vector<KeptJson> primitiveExtras;
  };
  std::map<decltype(joiningKeyOf(Mesh())), Joined> byKind;
  for (const Instance& instance : scene.instances) {
    Mesh part = transformedMesh(scene.meshOf(instance), instance.transform);
    Joined& whole = byKind[joiningKeyOf(part)];
    whole.extras.push_back(part.kept.extras);
    whole.primitiveExtras.push_back(part.kept.primitiveExtras);
    if (whole.mesh.triangles.empty()) {
      whole.mesh = std::move(part);
    } else {
      appendMesh(whole.mesh, part);
    }
  }
  scene.meshes.clear();
  scene.instances.clear();
  for (int triangles = 0; auto& [kind, whole] : byKind) {
    whole.mesh.kept.extras = mergedExtras(whole.extras);
    whole.mesh.kept.primitiveExtras = mergedExtras(whole.primitiveExtras);
    scene.instances.push_back({static_cast<int>(scene.meshes.size()), glm::dmat4(1), triangles});
    triangles += static_cast<int>(scene.meshes.emplace_back(std::move(whole.mesh)).triangles.size());
  }
  scene.kept.nodes = {{{}, extrasOfAllNodes(scene.kept)}};
  scene.kept.nodeOfInstance.assign(scene.instances.size(), 0);
  return scene;
}

}  // namespace impostor
