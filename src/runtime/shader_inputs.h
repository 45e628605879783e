// What the runtime shaders read, besides the maps. shaders/runtime/impostor.glsl has the table of the
// vectors.
#pragma once

#include "atlas/framing.h"
#include "runtime/shader_vectors.h"

namespace impostor {

struct AtlasDescription;

struct ShaderInputs {
  ShaderVectors vectors;
  // Two texels for each view: its centre, then its size, each as two big-endian 16-bit numbers.
  Image<Rgba8> frames;
  int switchPixels =
      0;  // The frame's size on screen up to which the impostor is as sharp as it was made to be.
};

inline glm::ivec2 sizeOfFrames(const Layout& layout) {
  return {2 * layout.columns, std::max(layout.rows, 2)};  // Bevy takes a single row for a 1D texture.
}

// The views that a frames texture stands for, to its precision. `scale` is that of the shader's vectors.
std::vector<View> viewsOfFrames(const Image<Rgba8>& frames, double scale, const Layout& layout,
                                const Sphere& frame);

// A row of a pack's table has a texel for each of these, and then one for each corner of the card.
std::vector<std::string> tableColumns();

// From all the rest of the description.
ShaderInputs shaderInputsFor(const AtlasDescription& atlas);

}  // namespace impostor
