// How a bake is made ready for a GPU.
#pragma once

#include <optional>

#include "atlas/draw_mode.h"
#include "atlas/maps.h"
#include "image/gpu_texture.h"

namespace impostor {

enum class Codec { Bc, Astc, None };
inline constexpr Names<Codec, 3> kCodecNames{{"bc", "astc", "none"}};

// How partial coverage is drawn. AsBaked leaves that to a material of the user's, and the glue tests it at a
// half.
enum class AlphaDrawing { Test, Coverage, Dither, Blend, AsBaked };
inline constexpr Names<AlphaDrawing, 4> kAlphaDrawingNames{{"test", "coverage", "dither", "blend"}};

// The defaults are those of an export for three.js.
struct RuntimeSettings {
  Codec codec = Codec::Bc;
  GpuFormat plainDepth = GpuFormat::R16Float;  // With Codec::None.
  GpuFormat astcDepth = GpuFormat::R8;
  std::optional<int> levels = {};
  bool addsFarMips = false;  // Further levels, whose blocks straddle tiles.
  bool wholeChain = false;   // Goes on past the levels that keep tiles apart, down to one texel.
  AlphaDrawing alpha = AlphaDrawing::Blend;
  double alphaCutoff = 0.5;           // For AlphaDrawing::Test.
  std::optional<DrawMode> mode = {};  // Without one, the one that the bake was fitted to, or the usual one.
  bool packsDepth = false;
  std::optional<int> cardVertices = 8;  // Without a count, the card is the frame's square.

  [[nodiscard]] bool testsAlpha() const { return alpha == AlphaDrawing::Test; }
  [[nodiscard]] bool showsCoverage() const { return !testsAlpha() && alpha != AlphaDrawing::AsBaked; }
  [[nodiscard]] int blockSide() const { return codec == Codec::None ? 1 : 4; }
  [[nodiscard]] bool usesAlpha(Map map) const {
    return kindOf(map).channels == "rgba" || (map == Map::Normal && packsDepth);
  }

  // docs/export.md has the measurements behind these choices.
  [[nodiscard]] GpuFormat formatFor(Map map) const {
    using Formats = EnumArray<Codec, GpuFormat, 3>;
    if (kindOf(map).values == MapValues::Height)
      return Formats{{GpuFormat::Bc4, astcDepth, plainDepth}}[codec];
    return Formats{
        {usesAlpha(map) ? GpuFormat::Bc3 : GpuFormat::Bc1, GpuFormat::Astc, GpuFormat::R8G8B8A8}}[codec];
  }
};

}  // namespace impostor
