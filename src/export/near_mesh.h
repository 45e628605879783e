// The mesh that an engine shows before the switch, made to look as the impostor's own mesh did.
#pragma once

#include "atlas/framing.h"
#include "base/bytes.h"
#include "base/thread_pool.h"
#include "scene/scene.h"

namespace impostor {

// Changes textures and cut-offs, so that box-filtered mipmaps keep the true colour, and the true area where a
// unit of length is `pixelsPerUnit` on screen.
void prepareCutOuts(Scene& scene, double pixelsPerUnit, ThreadPool& pool);

// Alpha that says only whether a texel shows averages to the true coverage.
Image<Rgba8> withHardAlpha(Image<Rgba8> image, float threshold);

class AlphaMips;

// The cut-off that passes as much of `prepared` on these instances as their one material truly shows.
float matchingCutoff(const Scene& scene, const std::vector<const Instance*>& instances,
                     const AlphaMips& prepared, double pixelsPerUnit);

// Also brings every attribute into the range that glTF asks for.
Mesh transformedMesh(Mesh mesh, const glm::dmat4& transform);

// With every instance's transform applied, and a mesh for each material and set of attributes.
Scene flattened(Scene scene);

// Core glTF, with nothing lost that it can say. `frame` is the impostor's. With a `soleNode` the scene must
// be flattened, and becomes one mesh on a node of that name.
Bytes encodeSceneGlb(Scene scene, const Sphere& frame, const std::string& soleNode = {});

}  // namespace impostor
