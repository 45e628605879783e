// An impostor for Godot 4.5 or newer.
// The Compatibility renderer looks shadows up on the flat card, so there an impostor that casts one darkens itself.
shader_type spatial;
render_mode cull_disabled@@modes@@;

// The impostor dithers in between these two distances from the camera. impostor_card.gd sets them.
uniform vec2 fade_range = vec2(-2.0, -1.0);
// Of the viewport. impostor_card.gd sets it, with the shader that can cover some of them.
uniform float samples = 1.0;
// The share of the light behind it that a fully translucent texel passes on.
uniform float translucency : hint_range(0.0, 1.0) = 0.5;
@@vectors@@
uniform sampler2D impostorDiffuse : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorNormal : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorDepth : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorFrames : filter_nearest, repeat_disable;
uniform sampler2D impostorOrm : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorEmissive : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorTranslucency : filter_linear_mipmap, repeat_disable;

varying vec3 card_point;
varying flat vec4 card_eye;
varying mat4 ray_starts;
varying mat4 ray_rates;
varying flat float fade;
varying vec4 for_light;  // The mean normal, and the metalness.

@@core@@
@@gloss@@
// Godot ties a sampler argument to one uniform's hints, so each colour space needs a function of its own.
vec3 emission_at(vec4 tap) {
  return textureLod(impostorEmissive, tap.xy, tap.w).rgb * tap.z;
}

void vertex() {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  vec3 eye_shift = vec3(0.0);
#else
  vec3 eye_shift = EYE_OFFSET;
#endif
  mat4 from_view = inverse(MODELVIEW_MATRIX);
  card_eye = impostorEye((from_view * vec4(eye_shift, 1.0)).xyz, from_view[2].xyz, PROJECTION_MATRIX[3][3] == 1.0);
  card_point = impostorCardPoint(UV, card_eye);
  float range = distance(MAIN_CAM_INV_VIEW_MATRIX[3].xyz, (MODEL_MATRIX * vec4(impostorFrame.xyz, 1.0)).xyz);
  fade = (range - fade_range.x) / (fade_range.y - fade_range.x);
  mat4 starts;
  mat4 rates;
  impostorCardRays(card_point, card_eye, starts, rates);
  ray_starts = starts;
  ray_rates = rates;
  VERTEX = card_point;
}

void fragment() {
  mat4 to_view = VIEW_MATRIX * MODEL_MATRIX;
  vec4 surface_color;
  vec3 mean_normal;
  vec3 surface_position;
  float pixel_size = max(length(dFdx(card_point)), length(dFdy(card_point)));
  mat4 taps = impostorFind(card_point, card_eye, ray_starts, ray_rates, pixel_size, to_view, surface_color, mean_normal, surface_position);
  float noise = impostorDither(FRAGCOORD.yx + 99991.0 * PROJECTION_MATRIX[2].xy);
  float alpha = impostorAlpha(surface_color.a, taps, IN_SHADOW_PASS ? 0.0 : samples, noise);
  if (alpha <= 0.0 || impostorDither(FRAGCOORD.xy) >= fade) {
    discard;
  }

  vec3 orm = impostorMaps.y > 0.0 ? impostorSample(impostorOrm, taps) : vec3(1.0, 1.0, 0.0);
  ALBEDO = surface_color.rgb;
@@alpha@@  NORMAL = normalize(mean_normal);
  AO = orm.r;
  ROUGHNESS = orm.g;
  METALLIC = orm.b;
  BACKLIGHT = impostorGrid.w > 0.0 ? impostorSample(impostorTranslucency, taps) * translucency : vec3(0.0);
  for_light = vec4(mean_normal, orm.b);
  vec3 emission = emission_at(taps[0]) + emission_at(taps[1]) + emission_at(taps[2]) + emission_at(taps[3]);
  EMISSION = emission * (impostorMaps.z / surface_color.a);
  if (IN_SHADOW_PASS) {
    surface_position.z -= impostorStandBack(mean_normal) * length(to_view[1].xyz);
  }
  LIGHT_VERTEX = surface_position;
  vec4 clip = PROJECTION_MATRIX * vec4(surface_position, 1.0);
  // Clamped, so that casters before the light's near plane still cast.
  DEPTH = clamp((clip.z / clip.w - CLIP_SPACE_FAR) / (1.0 - CLIP_SPACE_FAR), 0.0, 1.0);
}

void light() {
  vec3 normal = impostorLitNormal(for_light.xyz, LIGHT);
  vec3 arriving = LIGHT_COLOR * (ATTENUATION * max(dot(normal, LIGHT), 0.0) / PI);
  DIFFUSE_LIGHT += arriving + LIGHT_COLOR * BACKLIGHT * (ATTENUATION * impostorFacing(-for_light.xyz, LIGHT) / PI);
  SPECULAR_LIGHT += gloss(normal, LIGHT, VIEW, ROUGHNESS, mix(vec3(0.04), ALBEDO, for_light.w)) * arriving * SPECULAR_AMOUNT;
}
