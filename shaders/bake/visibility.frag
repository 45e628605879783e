#version 330 core
// Writes the number of the triangle that a sample sees. src/raster/cpu/alpha_test-inl.h is its twin.

const int OPAQUE = 0;
const int MASK = 1;

uniform int alphaMode;
uniform float alphaFactor;
uniform float alphaCutoff;
uniform bool hasAlphaTexture;
uniform sampler2D alphaTexture;
uniform ivec2 pieceOrigin;
uniform int texelShift;

in vec3 surface;  // u, v and vertex alpha
flat in vec3 nearness;
flat in int triangle;

layout(location = 0) out int visibleTriangle;

uint hashOf(uvec2 texel) {
  uint hash = uint(triangle) * 0x1E3779B1u + texel.x * 0x05EBCA77u + texel.y * 0x42B2AE3Du;
  hash = (hash ^ (hash >> 16)) * 0x21F0AAADu;
  hash = (hash ^ (hash >> 15)) * 0x735A2D97u;
  return hash ^ (hash >> 15);
}

// Each sample of a texel takes a different stratum of (0, 1), and a random place within it.
float blendThreshold(uvec2 at) {
  uint hash = hashOf(at >> texelShift);
  uint strata = 1u << (2 * texelShift);
  uvec2 inTexel = at & ((1u << texelShift) - 1u);
  uint stratum = inTexel.x + (inTexel.y << texelShift);
  stratum = ((stratum ^ hash) * ((hash >> 6) | 1u)) & (strata - 1u);
  stratum ^= stratum >> texelShift;
  stratum = (stratum * ((hash >> 11) | 1u) + (hash >> 16)) & (strata - 1u);
  return (float(stratum) + (float(hash >> 22) + 0.5) / 1024.0) / float(strata);
}

bool exists(ivec2 at) {
  if (alphaMode == OPAQUE) return true;
  float alpha = alphaFactor * surface.z;
  if (hasAlphaTexture) alpha *= textureLod(alphaTexture, surface.xy, 0.0).r;
  return alphaMode == MASK ? alpha >= alphaCutoff : alpha > blendThreshold(uvec2(at));
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy) + pieceOrigin;
  if (!exists(at)) discard;
  visibleTriangle = triangle;
  gl_FragDepth = nearness.x * float(at.x) + (nearness.y * float(at.y) + nearness.z);
}
