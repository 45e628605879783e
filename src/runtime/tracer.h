// Runs the shader core for one direction, as a GPU would for an orthographic camera.
#pragma once

#include <memory>

#include "atlas/view_blend.h"
#include "runtime/runtime_atlas.h"
#include "runtime/trace_pixels.h"

namespace impostor {

namespace glsl {
struct ShaderCore;
}

class Tracer {
 public:
  // For pictures of `size` pixels. A master, or a size of 0, is drawn as if it were endlessly large.
  Tracer(const DrawableAtlas& atlas, glm::dvec3 direction, int size, DrawMode mode);
  ~Tracer();

  // For an alpha test in the atlas's own mode, at the size that reads this mip level.
  static Tracer atLevel(const DrawableAtlas& atlas, glm::dvec3 direction, double level);

  // Calls visit(index, traced) for each point at which something is drawn. See tracePixels().
  template <class Visit>
  void forEachDrawn(std::span<const glm::vec2> points, Visit visit, bool findsWeights = false) const {
    std::array<TracedPixel, 64> traced;
    for (size_t first = 0; first < points.size(); first += traced.size()) {
      const size_t count = std::min(traced.size(), points.size() - first);
      tracePixels(rays_, points.subspan(first, count), findsWeights, traced.data());
      for (size_t index = 0; index < count; ++index) {
        if (traced[index].texel.coverage != 0) visit(first + index, traced[index]);
      }
    }
  }

  // Calls visit(pixel, traced) likewise, for the pixels inside the card and any window.
  template <class Visit>
  void forEachPixel(int size, Visit visit, std::optional<Rect> window = {}) const {
    const Rect area = window.value_or(Rect{glm::ivec2(0), glm::ivec2(size)});
    std::vector<glm::ivec2> pixels;
    std::vector<glm::vec2> points;
    for (glm::ivec2 pixel = area.origin; pixel.y < area.end().y; ++pixel.y) {
      const glm::ivec2 columns = glm::clamp(columnsOnCard(pixel.y, size), area.origin.x, area.end().x);
      for (pixel.x = columns[0]; pixel.x < columns[1]; ++pixel.x) {
        pixels.push_back(pixel);
        points.push_back(((glm::vec2(pixel) + 0.5F) * (2.0F / static_cast<float>(size)) - 1.0F) *
                         glm::vec2(1, -1));
      }
      if (points.size() < 1024 && pixel.y + 1 < area.end().y) continue;
      forEachDrawn(points, [&](size_t index, const TracedPixel& traced) { visit(pixels[index], traced); });
      pixels.clear();
      points.clear();
    }
  }

  // Those that it draws from.
  [[nodiscard]] std::array<WeightedView, kTaps> views() const;

  // The card's corners, in frame radii. A small card has grown.
  [[nodiscard]] const std::vector<glm::vec2>& outline() const { return outline_; }

  // The share of a pixel that the shader covers, on a target with so many samples.
  [[nodiscard]] float alphaOf(const TracedPixel& traced, glm::ivec2 pixel, int samples) const;

  // The mean of max(n . sun, 0) over the normals that a mean one stands for.
  [[nodiscard]] float facing(glm::vec3 meanNormal, glm::vec3 sun) const;

 private:
  Tracer(const DrawableAtlas& atlas, glm::dvec3 direction, const ShaderVectors& vectors, float pixelSize);

  [[nodiscard]] glm::ivec2 columnsOnCard(int row, int size) const;

  const DrawableAtlas& atlas_;
  std::unique_ptr<glsl::ShaderCore> core_;
  PictureRays rays_{};
  std::vector<glm::vec2> outline_;
};

}  // namespace impostor
