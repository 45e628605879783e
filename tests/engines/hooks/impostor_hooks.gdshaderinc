// The hooks of tests/test_effects_in_engines.py: the samples' snow, a shift along x by the instance's value, and red foliage.
uniform vec4 custom = vec4(0.0);

vec3 impostorDisplacement(vec3 position, vec3 root, float height, float value, float time) {
  return vec3(custom.y * value, 0.0, 0.0);
}

vec4 impostorSurface(vec3 position, vec3 normal, vec3 color, float roughness, float foliage, float value) {
  vec3 turned = mix(color, vec3(0.5, 0.0, 0.0), custom.z * value * foliage);
  float cover = custom.x * smoothstep(-0.2, 1.0, normal.y) * mix(0.6, 0.9, foliage);
  return mix(vec4(turned, roughness), vec4(0.85, 0.88, 0.92, 1.0), cover);
}
