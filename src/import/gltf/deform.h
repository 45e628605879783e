// Morph targets and skins, applied once to a mesh's vertices.
#pragma once

#include <span>

#include "import/gltf/primitive.h"
#include "import/raw_mesh.h"

namespace impostor::gltf {

void applyMorphs(PrimitiveReader& primitive, std::span<const double> weights, RawMesh& raw);

// From bind space to the world, for each joint of the skin.
std::vector<glm::dmat4> jointMatrices(Document& document, int skin, const std::vector<glm::dmat4>& toWorld);

// Leaves the mesh in world space. A vertex with no weights follows `nodeToWorld`, which also sets the
// winding.
void applySkin(PrimitiveReader& primitive, const std::vector<glm::dmat4>& joints,
               const glm::dmat4& nodeToWorld, RawMesh& raw);

}  // namespace impostor::gltf
