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

  // The mesh's material must have such a texture.
  [[nodiscard]] const MipChain& of(int mesh, Slot slot) const { return chains_[chainOfMesh_[mesh][slot]]; }

  // The factor for the mesh. Where the file gives none, a double-sided cut-out is taken for a leaf.
  [[nodiscard]] float translucencyOf(int mesh) const { return translucencies_[mesh]; }

 private:
  std::vector<float> translucencies_;
  std::vector<MipChain> chains_;
  std::vector<PerSlot<int>> chainOfMesh_;
};

}  // namespace impostor
