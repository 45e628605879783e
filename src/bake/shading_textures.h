// The mip chains that each mesh is shaded with.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "bake/mip_chain.h"
#include "base/thread_pool.h"
#include "scene/opacity.h"

namespace impostor {

class ShadingTextures {
 public:
  ShadingTextures(const Scene& scene, ThreadPool& pool);

  // The mesh's material must have such a texture.
  [[nodiscard]] const MipChain& of(int mesh, Slot slot) const { return chains_[chainOfMesh_[mesh][slot]]; }

  // The factor for the mesh. Where the file gives none, a double-sided cut-out is taken for a leaf.
  [[nodiscard]] float translucencyOf(int mesh) const { return translucencies_[mesh]; }

  // Null unless the mesh is glass. Its alpha is `factor` times the chain, if it has one.
  struct Glass {
    float factor;
    std::shared_ptr<const MipChain> alpha;
  };
  [[nodiscard]] const Glass* glassOf(int mesh) const {
    const auto found = glass_.find(mesh);
    return found == glass_.end() ? nullptr : &found->second;
  }
  [[nodiscard]] bool hasGlass() const { return !glass_.empty(); }

 private:
  void addGlass(const Scene& scene, const std::vector<Opacity>& opacities, ThreadPool& pool);

  std::map<int, Glass> glass_;
  std::vector<float> translucencies_;
  std::vector<MipChain> chains_;
  std::vector<PerSlot<int>> chainOfMesh_;
};

}  // namespace impostor
