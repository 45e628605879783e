// A view as the renderers see it.
//
// Sample space: x runs right and y down over the whole tile, with one sample at every pair of integers, so a
// texel holds a regular grid of them. z is nearness: 0.25 at the back of the frame and 0.75 at its front.
#pragma once

#include "atlas/framing.h"

namespace impostor {

struct Camera {
  glm::dmat4 worldToSamples;
  int texelShift;          // A texel is 2^texelShift samples wide.
  int subsampleBits;       // Vertices snap to 2^-subsampleBits of a sample.
  bool seesBacks = false;  // Of single-sided triangles too.
};

// `samples` per texel is 1, 4, 16 or 64.
int texelShiftFor(int samples);
Camera cameraFor(const View& view, const Sphere& frame, glm::ivec2 tile, int samples);

// Height towards the camera, in frame radii, is (z - kMiddleZ) * kRadiiPerZ.
inline constexpr float kMiddleZ = 0.5F;
inline constexpr float kRadiiPerZ = 4;

// One instance through one camera. It is composed in double precision, so distance from the origin costs
// nothing.
struct Projection {
  glm::mat3 linear;
  glm::vec3 offset;
  glm::mat4 planes;  // Takes a plane from mesh space to sample space.
  bool mirrored;

  Projection(const Camera& camera, const glm::dmat4& meshToWorld);
};

// (n, c), where n.p = c on the triangle. Depth comes from this and not from the snapped vertices, so that
// coplanar triangles tie exactly. The order of the vertices changes at most its sign.
glm::vec4 planeOf(glm::vec3 a, glm::vec3 b, glm::vec3 c);

// A triangle whose z changes by more than this per sample is edge-on, and is not drawn.
inline constexpr float kSteepestSlope = 1000;

}  // namespace impostor
