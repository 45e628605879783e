// Your game's own effects, for impostors and their near meshes alike. An export writes this only where it is missing.
// Positions and directions are in the world, and `value` is what you gave the instance, from 0 to 1.

// How far to move a point, on top of the wind. `root` is the middle of the instance's foot, and `time` is in seconds.
float3 impostorDisplacement(float3 position, float3 root, float height, float value, float time) {
  return (float3)0.0;
}

// The surface's linear colour, and in w its roughness. `foliage` is 1 on leaves, and 0 on wood and stone.
float4 impostorSurface(float3 position, float3 normal, float3 color, float roughness, float foliage, float value) {
  return float4(color, roughness);
}
