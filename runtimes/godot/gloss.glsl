// A light() function replaces all of Godot's own shading, so this puts the highlight back: GGX, with Hammon's
// visibility and Schlick's Fresnel term.
vec3 gloss(vec3 normal, vec3 to_light, vec3 to_eye, float roughness, vec3 reflectance) {
  vec3 halfway = normalize(to_light + to_eye);
  float width = max(roughness * roughness, 0.002);
  float lit = max(dot(normal, to_light), 0.0001);
  float seen = max(dot(normal, to_eye), 0.0001);
  float aligned = max(dot(normal, halfway), 0.0);
  float lobe = width / (aligned * aligned * (width * width - 1.0) + 1.0);
  vec3 fresnel = mix(reflectance, vec3(1.0), pow(1.0 - clamp(dot(to_light, halfway), 0.0, 1.0), 5.0));
  return fresnel * (lobe * lobe * 0.5 / mix(2.0 * lit * seen, lit + seen, width));
}
