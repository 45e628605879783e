// Skins and blend shapes, applied once to a mesh's points.
#pragma once

#include "import/source/polygon_mesh.h"

namespace impostor {

struct Influence {
  int point;
  int joint;
  double weight;
};

struct Skin {
  std::vector<glm::dmat4> joints;  // From the mesh's space to the world, as posed.
  std::vector<Influence> influences;
  // By point: the share that follows dual quaternions, which keep a bent limb's volume. Empty for none.
  std::vector<double> rigidShares;
};

// Poses the mesh, and returns its new transform to the world. A point with no weights follows `meshToWorld`.
// Influences that are out of range are left out.
glm::dmat4 applySkin(const Skin& skin, const glm::dmat4& meshToWorld, PolygonMesh& mesh);

// Adds an offset, given by point, to the normals of that point's corners.
void offsetNormals(std::span<const glm::dvec3> offsets, PolygonMesh& mesh);

}  // namespace impostor
