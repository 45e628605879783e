// What the runtime shaders read, besides the maps. shaders/runtime/impostor.glsl has the table of the
// vectors.
#pragma once

#include "image/image.h"
#include "runtime/shader_vectors.h"

namespace impostor {

struct RuntimeAtlas;

struct ShaderInputs {
  ShaderVectors vectors;
  // Two texels for each view: its centre, then its size, each as two big-endian 16-bit numbers.
  Image<Rgba8> frames;
  int switchPixels =
      0;  // The frame's size on screen up to which the impostor is as sharp as it was made to be.
};

// From its manifest, settings and levels.
ShaderInputs shaderInputsFor(const RuntimeAtlas& atlas);

}  // namespace impostor
