// The sample's own effects, for its impostors and their near meshes alike. An export leaves this file as it is.

// From 0 for none to 1. weather.gd sets it.
uniform float snow = 0.0;

vec3 impostorDisplacement(vec3 position, vec3 root, float height, float value, float time) {
  return vec3(0.0);
}

// Snow lies on what faces up, and leaves hold more of it than wood does.
vec4 impostorSurface(vec3 position, vec3 normal, vec3 color, float roughness, float foliage, float value) {
  float cover = snow * smoothstep(-0.2, 1.0, normal.y) * mix(0.6, 0.9, foliage);
  return mix(vec4(color, roughness), vec4(0.85, 0.88, 0.92, 1.0), cover);
}
