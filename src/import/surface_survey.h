// Averages over a mesh's surface, from enough of its triangles to be stable.
#pragma once

#include <map>
#include <span>

#include "scene/scene.h"

namespace impostor {

inline size_t strideOverTriangles(const Mesh& mesh) {
  return mesh.triangles.size() / 4096 | 1;
}

template <class Visit>
void forSomeTriangles(const Mesh& mesh, Visit visit) {
  const size_t stride = strideOverTriangles(mesh);
  for (size_t index = 0; index < mesh.triangles.size(); index += stride) visit(mesh.triangles[index]);
}

template <class Value>
Value blend(const std::vector<Value>& attribute, glm::ivec3 triangle, glm::vec3 weights) {
  return attribute[triangle.x] * weights.x + attribute[triangle.y] * weights.y +
         attribute[triangle.z] * weights.z;
}

inline glm::vec3 areaVector(const Mesh& mesh, glm::ivec3 triangle) {
  const glm::vec3 corner = mesh.positions[triangle.x];
  return glm::cross(mesh.positions[triangle.y] - corner, mesh.positions[triangle.z] - corner);
}

// The material's texel at a point of a triangle. White without a texture.
inline Rgba8 texelAt(const Scene& scene, const Mesh& mesh, Slot slot, glm::ivec3 triangle,
                     glm::vec3 weights) {
  const Texture& texture = scene.materialOf(mesh).textures[slot];
  if (!texture) return Rgba8(255);
  const Image<Rgba8>& image = scene.images[texture.image];
  const glm::vec2 uv = glm::fract(blend(mesh.uvs[slot], triangle, weights));
  return image[glm::min(glm::ivec2(uv * glm::vec2(image.size)), image.size - 1)];
}

// Calls visit(weights) for steps x (steps + 1) / 2 points, spread evenly over a triangle.
template <class Visit>
void forPointsOfTriangle(int steps, Visit visit) {
  for (int second = 0; second < steps; ++second) {
    for (int third = 0; second + third < steps; ++third)
      visit((glm::vec3(steps - 1 - second - third, second, third) + 1.0F / 3) / static_cast<float>(steps));
  }
}

// The mean by area of measure(texel, vertex colour), where the base colour's texel is white without a
// texture. Only what lies on the mesh counts, since bark and leaves often share one image.
template <class Measure>
auto meanOverSurface(const Scene& scene, const Mesh& mesh, Measure measure) {
  constexpr int kSteps = 6;
  decltype(measure(Rgba8(), glm::vec4())) sum(0);
  float whole = 1e-30F;
  forSomeTriangles(mesh, [&](glm::ivec3 triangle) {
    const float area = glm::length(areaVector(mesh, triangle));
    forPointsOfTriangle(kSteps, [&](glm::vec3 weights) {
      whole += area;
      sum += area * measure(texelAt(scene, mesh, Slot::BaseColor, triangle, weights),
                            mesh.colors.empty() ? glm::vec4(1) : blend(mesh.colors, triangle, weights));
    });
  });
  return sum / whole;
}

// The share of edges that only one triangle has: 0 for a solid, a half for a short tube, and four fifths for
// loose cards.
inline float openShare(const Mesh& mesh) {
  constexpr size_t kEnough = 20000;
  std::map<std::array<float, 3>, int> uses;  // By the edge's middle, since vertices are split at seams.
  for (const glm::ivec3& triangle :
       std::span(mesh.triangles).first(std::min(mesh.triangles.size(), kEnough))) {
    for (int corner = 0; corner < 3; ++corner) {
      const glm::vec3 sum = mesh.positions[triangle[corner]] + mesh.positions[triangle[(corner + 1) % 3]];
      ++uses[{sum.x, sum.y, sum.z}];
    }
  }
  return static_cast<float>(std::ranges::count_if(uses, [](const auto& edge) { return edge.second == 1; })) /
         static_cast<float>(uses.size());
}

// The share of the surface that lies on transparent texels.
inline float cutOutShare(const Scene& scene, const Mesh& mesh) {
  return meanOverSurface(scene, mesh,
                         [](Rgba8 texel, glm::vec4 /*color*/) { return texel.a < 32 ? 1.0F : 0.0F; });
}

}  // namespace impostor
