// Depth maps of a scene from all round, which tell from where the sky is open to a point.
#pragma once

#include <vector>

#include "atlas/framing.h"
#include "base/thread_pool.h"
#include "image/image.h"

namespace impostor {

class ShadedScene;

struct SkyMaps {
  // Two opposite directions, which share a projection and so a fetch.
  struct Axis {
    glm::vec3 right, up, direction;
    // The nearest surface's encodeHeight() along `direction` in the low half, and against it in the high one.
    Image<int32_t> heights;
  };

  Sphere frame;
  int side = 0;
  std::vector<Axis> axes;
};

// Fine enough for pictures of `size` pixels. Every triangle blocks light from both sides, but for its
// cut-outs.
SkyMaps drawSkyMaps(const ShadedScene& shaded, const Sphere& bounds, int size, ThreadPool& pool);

}  // namespace impostor
