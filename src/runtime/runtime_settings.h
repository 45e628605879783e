// How a bake is made ready for a GPU.
#pragma once

#include <optional>

#include "image/gpu_texture.h"

namespace impostor {

enum class Codec { Bc, Astc, None };
inline constexpr Names<Codec, 3> kCodecNames{{"bc", "astc", "none"}};

struct RuntimeSettings {
  Codec codec = Codec::Bc;
  GpuFormat plainDepth = GpuFormat::R16Float;  // With Codec::None.
  std::optional<int> levels = {};
  bool wholeChain = false;  // Goes on past the levels that keep tiles apart, down to one texel.
  std::optional<double> alphaCutoff = 0.5;  // Without one, alpha stays plain coverage.
  bool packsDepth = false;
  std::optional<int> cardVertices = 8;  // Without a count, the card is the frame's square.
};

}  // namespace impostor
