#version 330 core
// Projects a triangle into one piece of a tile. src/raster/camera.h defines sample space.

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 plane;
layout(location = 2) in vec3 uvAndAlpha;

uniform mat3 linear;
uniform vec3 offset;
uniform mat4 planes;
uniform int firstTriangle;
uniform ivec2 pieceOrigin;
uniform float viewportSide;
uniform float snapScale;
uniform float steepestSlope;

out vec3 surface;
flat out vec3 nearness;  // z = dot(nearness, (x, y, 1))
flat out int triangle;

void main() {
  vec4 projected = planes * plane;
  nearness = vec3(-projected.xy, projected.w) * (1.0 / projected.z);
  surface = uvAndAlpha;
  triangle = firstTriangle + gl_VertexID / 3;

  vec2 snapped = roundEven((linear * position + offset).xy * snapScale) / snapScale;
  vec2 window = snapped - vec2(pieceOrigin) + 0.5;
  bool edgeOn = abs(projected.x) + abs(projected.y) >= steepestSlope * abs(projected.z);
  gl_Position = vec4(edgeOn ? vec2(0.0) : window * (2.0 / viewportSide) - 1.0, 0.0, 1.0);
}
