// Averages over a mesh's surface, from enough of its triangles to be stable.
#pragma once

#include "scene/scene.h"

namespace impostor {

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

inline glm::vec3 areaVector(const Mesh& mesh, glm::ivec3 triangle) {
  const glm::vec3 corner = mesh.positions[triangle.x];
  return glm::cross(mesh.positions[triangle.y] - corner, mesh.positions[triangle.z] - corner);
}

// The mean by area of measure(texel, vertex colour), where the base colour's texel is white without a
// texture. Only what lies on the mesh counts, since bark and leaves often share one image.
template <class Measure>
auto meanOverSurface(const Scene& scene, const Mesh& mesh, Measure measure) {
  constexpr int kSteps = 6;
  const Texture& texture = scene.materialOf(mesh).textures[Slot::BaseColor];
  const auto texelAt = [&](glm::ivec3 triangle, glm::vec3 weights) {
    if (!texture) return Rgba8(255);
    const Image<Rgba8>& image = scene.images[texture.image];
    const glm::vec2 uv = glm::fract(blend(mesh.uvs[Slot::BaseColor], triangle, weights));
    return image[glm::min(glm::ivec2(uv * glm::vec2(image.size)), image.size - 1)];
  };
  decltype(measure(Rgba8(), glm::vec4())) sum(0);
  float whole = 1e-30F;
  forSomeTriangles(mesh, [&](glm::ivec3 triangle) {
    const float area = glm::length(areaVector(mesh, triangle));
    for (int second = 0; second < kSteps; ++second) {
      for (int third = 0; second + third < kSteps; ++third) {
        const glm::vec3 weights =
            (glm::vec3(kSteps - 1 - second - third, second, third) + 1.0F / 3) / float{kSteps};
        whole += area;
        sum += area * measure(texelAt(triangle, weights),
                              mesh.colors.empty() ? glm::vec4(1) : blend(mesh.colors, triangle, weights));
      }
    }
  });
  return sum / whole;
}

// The share of the surface that lies on transparent texels.
inline float cutOutShare(const Scene& scene, const Mesh& mesh) {
  return meanOverSurface(scene, mesh,
                         [](Rgba8 texel, glm::vec4 /*color*/) { return texel.a < 32 ? 1.0F : 0.0F; });
}

}  // namespace impostor
