// The same as impostor_hooks.gdshaderinc, for both versions of Bevy.
@group(3) @binding(99) var<uniform> custom: vec4f;

fn impostorDisplacement(position: vec3f, root: vec3f, height: f32, value: f32, time: f32) -> vec3f {
  return vec3f(custom.y * value, 0.0, 0.0);
}

fn impostorSurface(position: vec3f, normal: vec3f, color: vec3f, roughness: f32, foliage: f32, value: f32) -> vec4f {
  let turned = mix(color, vec3f(0.5, 0.0, 0.0), custom.z * value * foliage);
  return mix(vec4f(turned, roughness), vec4f(0.8, 0.8, 0.85, 1.0), custom.x * smoothstep(0.1, 0.7, normal.y));
}
