// The seam between renderers and shading: a renderer only decides which triangle each sample sees.
#pragma once

#include <memory>
#include <span>

#include "base/aligned_vector.h"
#include "base/thread_pool.h"
#include "raster/camera.h"
#include "scene/scene.h"

namespace impostor {

// The number of the triangle that each sample of a piece of a tile sees. Samples are stored in 4x4 blocks, so
// that a vector covers a compact patch, and a texel lies in few cache lines.
class VisibleTriangles {
 public:
  static constexpr int32_t kNone = -1;
  static constexpr int kBlockSide = 4;
  static constexpr int kBlockArea = kBlockSide * kBlockSide;

  // Rounds the size up to whole blocks, and sees nothing.
  void reset(glm::ivec2 size) {
    blocks_ = (size + (kBlockSide - 1)) / kBlockSide;
    ids_.assign(areaOf(blocks_) * kBlockArea, kNone);
  }

  [[nodiscard]] glm::ivec2 blocks() const { return blocks_; }
  [[nodiscard]] size_t size() const { return ids_.size(); }
  [[nodiscard]] const int32_t* ids() const { return ids_.data(); }
  int32_t* ids() { return ids_.data(); }

  [[nodiscard]] int indexOf(int x, int y) const {
    return ((y >> 2) * blocks_.x + (x >> 2)) * kBlockArea + (y & 3) * kBlockSide + (x & 3);
  }

 private:
  glm::ivec2 blocks_{0};
  AlignedVector<int32_t> ids_;
};

// Glass can be drawn a layer at a time, front to back, and composited exactly. A sample of glass then exists
// wherever it has any alpha, unless an earlier layer saw its triangle there.
struct GlassLayers {
  std::span<const VisibleTriangles> earlier;
  bool isLast = false;  // Then all glass that is left goes by the thresholds.
};

// Every renderer keeps these rules, so that they differ only by rounding:
// - Vertices snap as the camera says, and a sample on an edge belongs to the triangle right of or below it.
// - The nearest triangle wins. At equal depth, the one with the higher number wins.
// - A sample exists or not as scene/opacity.h says. The thresholds for BLEND within one texel are evenly
//   spread over (0, 1), and shuffled by a hash of the texel and the triangle, so that layers are independent.
class Renderer {
 public:
  virtual ~Renderer() = default;

  // The longest side of a piece, in samples.
  [[nodiscard]] virtual int pieceSide() const = 0;

  // `piece` is in samples, and starts on a block. Any number of threads may call this at once.
  virtual void draw(const Camera& camera, Rect piece, VisibleTriangles& visible) const = 0;

  // False, with nothing drawn, from a renderer that has only the thresholds for glass.
  virtual bool drawLayer(const Camera& /*camera*/, Rect /*piece*/, const GlassLayers& /*layers*/,
                         VisibleTriangles& /*visible*/) const {
    return false;
  }
};

// The default renderer: a tile rasteriser whose output does not depend on the machine.
std::unique_ptr<Renderer> makeCpuRenderer(const Scene& scene, ThreadPool& pool);

}  // namespace impostor
