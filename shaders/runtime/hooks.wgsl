// Your game's own effects, for impostors and their near meshes alike. An export writes this only where it is missing.
// Positions and directions are in the world, and `value` is what you gave the instance, from 0 to 1.

// How far to move a point, on top of the wind. `root` is the middle of the instance's foot, and `time` is in seconds.
fn impostorDisplacement(position: vec3f, root: vec3f, height: f32, value: f32, time: f32) -> vec3f {
  return vec3f(0.0);
}

// The surface's linear colour, and in w its roughness. `foliage` is 1 on leaves, and 0 on wood and stone.
fn impostorSurface(position: vec3f, normal: vec3f, color: vec3f, roughness: f32, foliage: f32, value: f32) -> vec4f {
  return vec4f(color, roughness);
}
