// Generated from shaders/runtime/impostor.glsl by scripts/generate.
// clang-format off
#pragma once

#include <glm/glm.hpp>

#include "base/names.h"

namespace impostor {

enum class ShaderVector { Frame, Pivot, Grid, Ring, Tile, DepthChannel, Maps, Style };
inline constexpr std::array<std::string_view, 8> kVectorNames{
    "impostorFrame",
    "impostorPivot",
    "impostorGrid",
    "impostorRing",
    "impostorTile",
    "impostorDepthChannel",
    "impostorMaps",
    "impostorStyle",
};
using ShaderVectors = EnumArray<ShaderVector, glm::dvec4, kVectorNames.size()>;

}  // namespace impostor
