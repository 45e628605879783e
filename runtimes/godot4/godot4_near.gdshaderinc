// Stands in for the StandardMaterial3D of a near mesh, with wind and the hooks. It has what the glTF importer uses,
// each name after `own_`. impostor_effects.gd includes it in a shader that defines the features of one material.

uniform vec4 impostorFrame;
uniform vec4 impostorSway;
uniform vec4 impostorFoliage;
// Between this mesh's space and that of its whole model.
uniform mat4 to_model = mat4(1.0);
uniform mat4 from_model = mat4(1.0);

uniform vec4 own_albedo_color : source_color = vec4(1.0);
uniform sampler2D own_albedo_texture : source_color, SAMPLING;
uniform vec3 own_uv1_scale = vec3(1.0);
uniform vec3 own_uv1_offset = vec3(0.0);
uniform float own_alpha_scissor_threshold = 0.5;
uniform float own_roughness = 1.0;
uniform sampler2D own_roughness_texture : SAMPLING;
uniform vec4 own_roughness_channel;
uniform float own_metallic = 0.0;
uniform float own_metallic_specular = 0.5;
uniform sampler2D own_metallic_texture : SAMPLING;
uniform vec4 own_metallic_channel;
uniform float own_normal_scale = 1.0;
uniform sampler2D own_normal_texture : hint_normal, SAMPLING;
uniform sampler2D own_ao_texture : SAMPLING;
uniform vec4 own_ao_channel;
uniform float own_ao_light_affect = 0.0;
uniform vec4 own_emission : source_color = vec4(0.0);
uniform float own_emission_energy_multiplier = 1.0;
uniform sampler2D own_emission_texture : source_color, hint_default_black, SAMPLING;

varying flat vec4 tint_and_value;

@@effects@@
void vertex() {
  tint_and_value = vec4(vec3(1.0), rounded_value(instance_value + INSTANCE_CUSTOM.z));
#ifdef TINTED  // Not by COLOR, since foliage is told by the colour without the tint.
  tint_and_value.rgb = INSTANCE_CUSTOM.xyw;
#endif
#if defined(SRGB_VERTEX_COLORS) && CURRENT_RENDERER != RENDERER_COMPATIBILITY
  COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
#elif !defined(SRGB_VERTEX_COLORS)
  COLOR.rgb = albedo_of(COLOR.rgb);  // Compatibility's own material omits this, and is darker than the model for it.
#endif
  UV = UV * own_uv1_scale.xy + own_uv1_offset.xy;
  vec4 weather = vec4(impostor_wind, IMPOSTOR_CLOCK, tint_and_value.w);
  vec3 offset = impostorOffset((to_model * vec4(VERTEX, 1.0)).xyz, MODEL_MATRIX * from_model, impostorFrame, impostorSway, weather);
  VERTEX += inverse(mat3(MODEL_MATRIX)) * offset;
}

void fragment() {
  vec4 sampled = own_albedo_color * texture(own_albedo_texture, UV);
#ifdef VERTEX_COLORS
  sampled *= COLOR;
#endif
#if defined(CUTS) || defined(BLENDS)
  ALPHA = sampled.a;
#endif
#ifdef CUTS
  ALPHA_SCISSOR_THRESHOLD = own_alpha_scissor_threshold;
#endif
  METALLIC = own_metallic * dot(texture(own_metallic_texture, UV), own_metallic_channel);
  SPECULAR = own_metallic_specular;
  vec3 facing = NORMAL;
#ifdef BUMPY  // Godot applies the map only after this function, so the hook needs it applied here too.
  NORMAL_MAP = texture(own_normal_texture, UV).rgb;
  NORMAL_MAP_DEPTH = own_normal_scale;
  vec2 slope = NORMAL_MAP.xy * 2.0 - 1.0;
  facing = mix(NORMAL, TANGENT * slope.x + BINORMAL * slope.y + NORMAL * sqrt(max(1.0 - dot(slope, slope), 0.0)), own_normal_scale);
#endif
#ifdef OCCLUDED
  AO = dot(texture(own_ao_texture, AO_UV), own_ao_channel);
  AO_LIGHT_AFFECT = own_ao_light_affect;
#endif
#if defined(GLOWS) && defined(MULTIPLIES_EMISSION)
  EMISSION = own_emission.rgb * texture(own_emission_texture, EMISSION_UV).rgb * own_emission_energy_multiplier;
#elif defined(GLOWS)
  EMISSION = (own_emission.rgb + texture(own_emission_texture, EMISSION_UV).rgb) * own_emission_energy_multiplier;
#endif
  vec3 untinted = linear_of(sampled.rgb);
  vec4 hooked = impostorSurface((INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz, normalize(mat3(INV_VIEW_MATRIX) * facing),
                                untinted * tint_and_value.rgb, own_roughness * dot(texture(own_roughness_texture, UV), own_roughness_channel),
                                impostorFoliageOf(untinted, impostorFoliage), tint_and_value.w);
  ALBEDO = albedo_of(hooked.rgb);
  ROUGHNESS = hooked.w;
}
