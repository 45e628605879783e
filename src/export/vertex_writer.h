// A mesh's vertices and triangles, as accessors of a GLB file.
#pragma once

#include <set>

#include "export/near_mesh.h"
#include "scene/glb_builder.h"

namespace impostor {

// Returns a primitive that has no material yet, and points each of `textures` at the set that it wrote for
// it. `required` gains the extensions without which that cannot be read.
OrderedJson writeVertices(const Mesh& mesh, std::vector<UsedTexture>& textures, const GlbFeatures& features,
                          GlbBuilder& glb, std::set<std::string>& required);

}  // namespace impostor
