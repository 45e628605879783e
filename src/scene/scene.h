// A model as plain, checked data: indices are in range, numbers are finite, and no triangle is degenerate.
#pragma once

#include <algorithm>
#include <glm/glm.hpp>
#include <string>
#include <utility>
#include <vector>

#include "image/image.h"
#include "scene/kept.h"
#include "scene/material.h"

namespace impostor {

// Triangles of one material, anticlockwise from the front. Every vertex is used. Each attribute but
// `positions` may be empty.
struct Mesh {
  std::string name;
  int material = 0;
  std::vector<glm::ivec3> triangles;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec4> tangents;
  std::vector<glm::vec4> colors;
  PerSlot<std::vector<glm::vec2>>
      uvs;  // Texture transforms applied. Present wherever the material has a texture.
  KeptMesh kept;
};

struct Instance {
  int mesh = 0;
  glm::dmat4 transform{1};  // Mesh to world.
  // Triangles are numbered across the scene in drawing order. This is the number of the instance's first.
  int firstTriangle = 0;
};

struct Scene {
  std::vector<Image<Rgba8>> images;
  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<Instance> instances;
  int triangleCount = 0;  // After instancing.
  KeptScene kept;

  [[nodiscard]] const Mesh& meshOf(const Instance& instance) const { return meshes[instance.mesh]; }
  [[nodiscard]] const Material& materialOf(const Mesh& mesh) const { return materials[mesh.material]; }
};

// They then tint nothing, but a game's own shader can still read them as `_COLOR_0`.
inline void setColorsAside(Mesh& mesh) {
  if (!mesh.colors.empty())
    mesh.kept.attributes["COLOR_0"] = {mesh.kept.colorFormat, std::exchange(mesh.colors, {})};
}

// What the emissive map's white stands for: the brightest emission, and at least 1.
inline float emissiveStrengthOf(const Scene& scene) {
  float strength = 1;
  for (const Material& material : scene.materials)
    strength = std::max({strength, material.emission.r, material.emission.g, material.emission.b});
  return strength;
}

inline glm::dvec3 transformPoint(const glm::dmat4& transform, glm::dvec3 point) {
  return transform * glm::dvec4(point, 1);
}

// The inverse transpose times the determinant. Unlike the inverse, it exists for flattening transforms.
inline glm::dmat3 cofactors(const glm::dmat3& matrix) {
  return {glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
          glm::cross(matrix[0], matrix[1])};
}

inline double largestEntry(const glm::dmat3& matrix) {
  const glm::dvec3 largest =
      glm::max(glm::abs(matrix[0]), glm::max(glm::abs(matrix[1]), glm::abs(matrix[2])));
  return glm::max(largest.x, glm::max(largest.y, largest.z));
}

// -1 for a transform that mirrors, and so swaps the winding of front and back; else 1.
inline double handedness(const glm::dmat4& transform) {
  return glm::determinant(glm::dmat3(transform)) < 0 ? -1 : 1;
}

}  // namespace impostor
