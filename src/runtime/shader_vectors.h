// Generated from shaders/runtime/impostor.glsl by scripts/generate.
// clang-format off
#pragma once

#include <glm/glm.hpp>

#include "base/names.h"

namespace impostor {

enum class ShaderVector { Frame, Pivot, Extent, Grid, Ring, Tile, DepthChannel, Maps, Finish, Emission, Cutoffs, Lighting, Underside, Sway, Foliage, Style };
inline constexpr std::array<std::string_view, 16> kVectorNames{
    "impostorFrame",
    "impostorPivot",
    "impostorExtent",
    "impostorGrid",
    "impostorRing",
    "impostorTile",
    "impostorDepthChannel",
    "impostorMaps",
    "impostorFinish",
    "impostorEmission",
    "impostorCutoffs",
    "impostorLighting",
    "impostorUnderside",
    "impostorSway",
    "impostorFoliage",
    "impostorStyle",
};
using ShaderVectors = EnumArray<ShaderVector, glm::dvec4, kVectorNames.size()>;

}  // namespace impostor
