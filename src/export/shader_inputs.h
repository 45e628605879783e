// What the runtime shaders read: eight vectors and six textures. docs/drawing.md lists their components.
#pragma once

#include "atlas/atlas.h"
#include "export/export_settings.h"

namespace impostor {

inline constexpr std::array<std::string_view, 8> kVectorNames{
    "impostorFrame", "impostorPivot",        "impostorGrid", "impostorRing",
    "impostorTile",  "impostorDepthChannel", "impostorMaps", "impostorStyle"};

struct ShaderInputs {
  std::array<glm::dvec4, kVectorNames.size()> vectors;
  Image<Rgba8>
      frames;  // Two texels for each view: its centre, then its size, each as two big-endian 16-bit numbers.
  int switchPixels;  // The frame's size on screen up to which the impostor is as sharp as it was made to be.
};

// `framing` is the export's, and `levels` those that keep tiles apart.
ShaderInputs shaderInputsFor(const Atlas& atlas, const Framing& framing, int levels,
                             const ExportSettings& settings);

}  // namespace impostor
