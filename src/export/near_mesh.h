// The mesh that an engine shows before the switch, made to look as the impostor's own mesh did.
#pragma once

#include "atlas/framing.h"
#include "base/bytes.h"
#include "base/thread_pool.h"
#include "scene/scene.h"

namespace impostor {

// What a GLB file may use beyond the plainest glTF, because its reader is known to take it.
struct GlbFeatures {
  bool shortIndices = false;
  bool jpeg = false;
  bool webp = false;
  bool givenVertices = false;  // The model's own sets of coordinates, texture transforms and quantisation.
};

// Changes textures and cut-offs, so that box-filtered mipmaps keep the true colour, and the true area where a
// unit of length is `pixelsPerUnit` on screen.
void prepareCutOuts(Scene& scene, double pixelsPerUnit, ThreadPool& pool);

// Alpha that says only whether a texel shows averages to the true coverage.
Image<Rgba8> withHardAlpha(Image<Rgba8> image, float threshold);

class AlphaMips;

// The cut-off that passes as much of `prepared` on these instances as their one material truly shows.
float matchingCutoff(const Scene& scene, const std::vector<const Instance*>& instances,
                     const AlphaMips& prepared, double pixelsPerUnit);

// glTF wants both in one image, and roughness rather than glossiness. Doing it again changes nothing.
void mergeRoughnessAndMetalness(Scene& scene);

void dropGlassExtensions(Material& material);

// Its `place` is within the whole material.
struct UsedTexture : KeptTexture {
  std::vector<glm::vec2> uvs;  // With the transform applied.
};

// Those that glTF has for it, once roughness and metalness are merged.
std::vector<UsedTexture> texturesOf(const Mesh& mesh, const Material& material);

// Gives each of those the file that is to hold it, in `scene.kept.images`. That has a texel for each pixel
// where a unit of length is `pixelsPerUnit` on screen, if the image had. The scene's pixels stay as they are.
void encodeTextures(Scene& scene, double pixelsPerUnit, const GlbFeatures& features, ThreadPool& pool);

// Also brings every attribute into the range that glTF asks for.
Mesh transformedMesh(Mesh mesh, const glm::dmat4& transform);

// With every instance's transform applied, and a mesh for each material and set of attributes. The extras of
// what is joined are merged, and those of all nodes.
Scene flattened(Scene scene);

// glTF, with nothing lost that it can say. An image that has no file becomes a PNG.
// `frame` is the impostor's. With a `soleNode` the scene must
// be flattened, and becomes one mesh on a node of that name.
Bytes encodeSceneGlb(Scene scene, const Sphere& frame, const std::string& soleNode = {},
                     const GlbFeatures& features = {});

}  // namespace impostor
