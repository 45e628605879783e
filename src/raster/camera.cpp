#include "raster/camera.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "scene/scene.h"

namespace impostor {
namespace {

glm::dvec4 axisRow(glm::dvec3 axis, glm::dvec3 origin, double valueAtOrigin) {
  return {axis, valueAtOrigin - glm::dot(axis, origin)};
}

bool comesBefore(glm::vec3 a, glm::vec3 b) {
  return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
}

}  // namespace

int texelShiftFor(int samples) {
  return std::countr_zero(static_cast<unsigned>(samples)) / 2;
}

Camera cameraFor(const View& view, const Sphere& frame, glm::ivec2 tile, int samples) {
  const int texelShift = texelShiftFor(samples);
  const glm::ivec2 grid = tile << texelShift;
  const glm::dvec2 scale = glm::dvec2(grid) / view.size;
  const glm::dvec2 middle = glm::dvec2(grid - 1) / 2.0;
  const glm::dmat4 rows(axisRow(view.right * scale.x, view.center, middle.x),
                        axisRow(-view.up * scale.y, view.center, middle.y),
                        axisRow(view.direction / (kRadiiPerZ * frame.radius), frame.center, kMiddleZ),
                        glm::dvec4(0, 0, 0, 1));
  // Eight bits, as GPUs have, unless snapped coordinates would pass 2^20.
  const auto gridBits = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(grid.x, grid.y) - 1)));
  return {glm::transpose(rows), texelShift, std::min(8, 20 - gridBits)};
}

Projection::Projection(const Camera& camera, const glm::dmat4& meshToWorld)
    : mirrored(handedness(meshToWorld) < 0) {
  const glm::dmat4 toSamples = camera.worldToSamples * meshToWorld;
  const glm::dmat3 exactLinear(toSamples);
  const glm::dvec3 exactOffset(toSamples[3]);
  linear = exactLinear;
  offset = exactOffset;

  const glm::dmat3 normals = cofactors(exactLinear);
  glm::dmat4 exactPlanes(0);
  for (int axis = 0; axis < 3; ++axis)
    exactPlanes[axis] = {normals[axis], glm::dot(normals[axis], exactOffset)};
  exactPlanes[3].w = glm::determinant(exactLinear);
  planes = exactPlanes / largestEntry(normals);
}

glm::vec4 planeOf(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
  if (comesBefore(b, a)) std::swap(a, b);
  if (comesBefore(c, a)) std::swap(a, c);
  const glm::dvec3 corner(a);
  glm::dvec3 normal = glm::cross(glm::dvec3(b) - corner, glm::dvec3(c) - corner);
  normal /= glm::length(normal);
  return {normal, glm::dot(normal, corner)};
}

}  // namespace impostor
