// The same as impostor_hooks.gdshaderinc, for both versions of Bevy.
@group(3) @binding(99) var<uniform> custom: vec4f;

fn impostorDisplacement(position: vec3f, root: vec3f, height: f32, value: f32, time: f32) -> vec3f {
  return vec3f(custom.y * value, 0.0, 0.0);
}

fn impostorSurface(position: vec3f, normal: vec3f, color: vec3f, roughness: f32, foliage: f32, value: f32) -> vec4f {
  let turned = mix(color, vec3f(0.5, 0.0, 0.0), custom.z * value * foliage);
  let cover = custom.x * smoothstep(-0.2, 1.0, normal.y) * mix(0.6, 0.9, foliage);
  return mix(vec4f(turned, roughness), vec4f(0.85, 0.88, 0.92, 1.0), cover);
}
