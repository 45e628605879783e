// A mesh as an importer reads it, and the clean-up that makes it fit for a scene.
#pragma once

#include "base/thread_pool.h"
#include "import/model_warnings.h"
#include "scene/scene.h"

namespace impostor {

struct RawMesh {
  Mesh mesh;                          // All but its positions.
  std::vector<glm::dvec3> positions;  // Survey data and skinning need the precision.
};

// Renumbers the triangles' vertices from 0 with no gaps, keeping their order, and returns the old numbers.
std::vector<int> renumberVertices(std::vector<glm::ivec3>& triangles);

// Returns the old numbers of those that stay.
std::vector<int> dropUnusedVertices(Mesh& mesh);

// Fills in raw.mesh.positions and drops degenerate triangles. Positions are moved and scaled to where single
// precision serves them best; the result takes them back. Throws `non-finite-position`.
glm::dmat4 cleanMesh(RawMesh& raw, ModelWarnings& warnings, ThreadPool& pool);

}  // namespace impostor
