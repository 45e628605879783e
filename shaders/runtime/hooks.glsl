// Your game's own effects, for impostors and their near meshes alike. An export writes this only where it is missing.
// Positions and directions are in the world, and `value` is what you gave the instance, from 0 to 1.

// How far to move a point, on top of the wind. `root` is the middle of the instance's foot, and `time` is in seconds.
vec3 impostorDisplacement(vec3 position, vec3 root, float height, float value, float time) {
  return vec3(0.0);
}

// The surface's linear colour, and in w its roughness. `foliage` is 1 on leaves, and 0 on wood and stone.
vec4 impostorSurface(vec3 position, vec3 normal, vec3 color, float roughness, float foliage, float value) {
  return vec4(color, roughness);
}
