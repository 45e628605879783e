#pragma once

#include "base/names.h"

namespace impostor {

// Ways to draw an atlas, from the cheapest to the best. docs/drawing.md defines them.
enum class DrawMode { Nearest, Blend, Parallax, March };
inline constexpr Names<DrawMode, 4> kDrawModeNames{{"nearest", "blend", "parallax", "march"}};

inline bool needsDepth(DrawMode mode) {
  return mode == DrawMode::Parallax || mode == DrawMode::March;
}

inline DrawMode usualMode(bool hasDepth) {
  return hasDepth ? DrawMode::Parallax : DrawMode::Blend;
}

}  // namespace impostor
