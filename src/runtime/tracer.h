// Runs the shader core for one direction, as a GPU would for an orthographic camera.
#pragma once

#include <memory>

#include "bake/texel.h"
#include "runtime/runtime_atlas.h"

namespace impostor {

namespace glsl {
struct ShaderCore;
}

struct TracedPixel {
  Texel texel;     // Its coverage is soft, and its normal is the mean.
  glm::mat4 taps;  // For each view: atlas coordinates, weight times alpha, and mip level.
  glm::vec4 weights;
};

class Tracer {
 public:
  // For pictures of `size` pixels. A master, or a size of 0, is drawn as if it were endlessly large.
  Tracer(const RuntimeAtlas& atlas, glm::dvec3 direction, int size, DrawMode mode);
  ~Tracer();

  // `at` is in frame radii, along the picture's right and up.
  [[nodiscard]] TracedPixel trace(glm::vec2 at) const;

  // Calls visit(pixel, traced) for each pixel inside the card and any window.
  template <class Visit>
  void forEachPixel(int size, Visit visit, std::optional<Rect> window = {}) const {
    const Rect area = window.value_or(Rect{glm::ivec2(0), glm::ivec2(size)});
    for (glm::ivec2 pixel = area.origin; pixel.y < area.end().y; ++pixel.y) {
      const glm::ivec2 columns = glm::clamp(columnsOnCard(pixel.y, size), area.origin.x, area.end().x);
      for (pixel.x = columns[0]; pixel.x < columns[1]; ++pixel.x)
        visit(pixel, trace(((glm::vec2(pixel) + 0.5F) * (2.0F / static_cast<float>(size)) - 1.0F) *
                           glm::vec2(1, -1)));
    }
  }

  // What each view's alpha was multiplied by. It is less than the view's weight at the edge of its tile.
  [[nodiscard]] glm::vec4 weightsOfAlphas(const TracedPixel& traced) const;

  // The share of a pixel that the shader covers, on a target with so many samples.
  [[nodiscard]] float alphaOf(const TracedPixel& traced, glm::ivec2 pixel, int samples) const;

  // The mean of max(n . sun, 0) over the normals that a mean one stands for.
  [[nodiscard]] float facing(glm::vec3 meanNormal, glm::vec3 sun) const;

 private:
  [[nodiscard]] glm::ivec2 columnsOnCard(int row, int size) const;

  const RuntimeAtlas& atlas_;
  std::unique_ptr<glsl::ShaderCore> core_;
  glm::mat3 axes_;  // Right, up and direction.
  float pixelSize_;
  glm::mat4 starts_, startsByX_, startsByY_,
      rates_;  // The vertex stage's results, which are linear over the card.
};

}  // namespace impostor
