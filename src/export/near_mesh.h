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

class AlphaMips;

// The cut-off that passes as much of `prepared` on these instances as their one material truly shows.
float matchingCutoff(const Scene& scene, const std::vector<const Instance*>& instances,
                     const AlphaMips& prepared, double pixelsPerUnit);

// Core glTF, with nothing lost that it can say. `frame` is the impostor's.
Bytes encodeSceneGlb(Scene scene, const Sphere& frame);

}  // namespace impostor
