// A scene made ready to be pictured from any direction: visibility from a renderer, then shading.
#pragma once

#include <memory>

#include "atlas/framing.h"
#include "bake/shading_textures.h"
#include "bake/sky_maps.h"
#include "bake/texel.h"
#include "raster/renderers.h"
#include "scene/box.h"

namespace impostor {

class ShadedScene {
 public:
  // The scene must outlive this, but for its images.
  ShadedScene(const Scene& scene, const Bounds& bounds, RendererKind renderer, ThreadPool& pool);

  // From now on, `orm` holds the geometry's own occlusion too, as fine as pictures of `size` pixels need.
  void addOcclusion(const Sphere& bounds, int size, ThreadPool& pool) {
    sky_ = drawSkyMaps(*this, bounds, size, pool);
  }

  // Cuts a tile into pieces of bounded memory. They are in texels.
  [[nodiscard]] std::vector<Rect> piecesOf(glm::ivec2 tile, int samples) const;

  // The part of a piece that the scene's box may touch. Its size is 0 if there is none.
  [[nodiscard]] Rect trimmed(const Camera& camera, Rect piece) const;

  // The result may be larger than the piece, and lasts until this thread's next call.
  [[nodiscard]] const Image<Texel>& shadePiece(const Camera& camera, Rect piece,
                                               const Extras& extras = {}) const;

  [[nodiscard]] const Scene& scene() const { return scene_; }

 private:
  const Scene& scene_;
  Box box_;
  std::unique_ptr<Renderer> renderer_;
  std::unique_ptr<ShadingTextures> textures_;
  SkyMaps sky_;
  std::vector<int> firstTriangles_;  // Of each instance, and then the scene's count.
};

}  // namespace impostor
