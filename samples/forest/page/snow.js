// Snow, as a hook for impostors and their near meshes. It lies on what faces up, and more thickly on leaves.

export const SNOW = {
  uniforms: { snowDepth: { value: 1 } },
  glsl: `
    uniform float snowDepth;
    vec4 impostorSurface(vec3 position, vec3 normal, vec3 color, float roughness, float foliage, float value) {
      float shaken = value;  // A game raises an instance's value to shake its snow off.
      float snow = snowDepth * (1.0 - shaken) * smoothstep(-0.2, 1.0, normal.y) * mix(0.6, 0.9, foliage);
      return vec4(mix(color, vec3(0.85, 0.88, 0.92), snow), mix(roughness, 1.0, snow));
    }`,
};
