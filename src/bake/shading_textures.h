// The mip chains that each mesh is shaded with.
#pragma once

#include <vector>

#include "bake/mip_chain.h"
#include "base/thread_pool.h"
#include "scene/scene.h"

namespace impostor {

class ShadingTextures {
 public:
  ShadingTextures(const Scene& scene, ThreadPool& pool);

  // Null where the mesh's material has no such texture.
  [[nodiscard]] const MipChain* find(int mesh, Slot slot) const {
    const int chain = chainOfMesh_[mesh][slot];
    return chain < 0 ? nullptr : &chains_[chain];
  }

 private:
  std::vector<MipChain> chains_;
  std::vector<PerSlot<int>> chainOfMesh_;
};

}  // namespace impostor
