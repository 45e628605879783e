// The layers of glass in front of each sample of a piece, and how much light they let through.
#pragma once

#include "bake/fragments.h"

namespace impostor {

class GlassStack {
 public:
  // A window seen through another, each with two faces. Any more glass goes by the thresholds.
  static constexpr size_t kExactLayers = 4;

  void reset() { depth_ = 0; }
  [[nodiscard]] GlassLayers layers() const {
    return {std::span(layers_).first(depth_), depth_ == kExactLayers};
  }

  // Makes `visible` show nothing where an earlier layer was solid or empty.
  void dropFinished(VisibleTriangles& visible) const;

  // Replaces `shares` with the light that reaches the camera from each fragment.
  void findShares(std::span<const Fragment> fragments, std::vector<float>& shares) const;

  // Adds a layer whose fragments have these alphas, 1 if they are solid. False if nothing shows through it.
  bool push(const VisibleTriangles& visible, std::span<const Fragment> fragments,
            std::span<const float> alphas);

 private:
  std::array<VisibleTriangles, kExactLayers> layers_;
  size_t depth_ = 0;
  std::vector<float> passing_;  // By sample, once there is a layer.
};

}  // namespace impostor
