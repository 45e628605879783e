// Where it blows to, in the world's x and z. A length of 1 is a fresh breeze.
uniform vec2 impostor_wind = vec2(0.0);
// For the hooks. An instance of a MultiMesh adds the blue of its custom data.
uniform float instance_value : hint_range(0.0, 1.0) = 0.0;

// Godot lets a uniform capture an earlier local of its name, and refuses only a later one. So the hooks come after our
// uniforms, and before our functions.
#include "@@hooks@@"

@@effects@@
// The hooks may define a clock of their own.
#ifndef IMPOSTOR_CLOCK
#define IMPOSTOR_CLOCK TIME
#endif

// In 255ths, so that it is the same number on both sides of the swap, however it got there.
float rounded_value(float value) {
  return round(255.0 * clamp(value, 0.0, 1.0)) / 255.0;
}

// The Compatibility renderer keeps colours in sRGB, and the hooks take linear ones.
vec3 linear_of(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  return mix(color / 12.92, pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
#else
  return color;
#endif
}

vec3 albedo_of(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  return mix(color * 12.92, 1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
#else
  return color;
#endif
}
