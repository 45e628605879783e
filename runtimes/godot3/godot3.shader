// An impostor for Godot 3.2 or newer, with the GLES3 renderer. Godot 3 lights a surface at its vertices' position,
// which here is the card's, so the impostor casts shadows but does not receive them.
shader_type spatial;
render_mode cull_disabled, shadows_disabled@@modes@@;

// The impostor dithers in between these two distances from the camera.
uniform vec2 fade_range = vec2(-2.0, -1.0);
// The share of the light behind it that a fully translucent texel passes on.
uniform float translucency : hint_range(0.0, 1.0) = 0.5;
@@vectors@@
uniform sampler2D impostorDiffuse : hint_albedo;
uniform sampler2D impostorNormal;
uniform sampler2D impostorDepth;
uniform sampler2D impostorFrames;
uniform sampler2D impostorOrm;
uniform sampler2D impostorEmissive : hint_albedo;
uniform sampler2D impostorTranslucency;

varying vec3 card_point;
varying flat vec4 card_eye;
varying mat4 ray_starts;
varying mat4 ray_rates;
varying flat mat4 to_view;
varying flat float instance_seed;

@@core@@
@@gloss@@
void vertex() {
  to_view = MODELVIEW_MATRIX;
  instance_seed = impostorSeed(WORLD_MATRIX[3].xyz);
  mat4 from_view = inverse(MODELVIEW_MATRIX);
  card_eye = impostorEye(from_view[3].xyz, from_view[2].xyz, PROJECTION_MATRIX[3][3] == 1.0);
  card_point = impostorCardPoint(UV, card_eye);
  mat4 starts;
  mat4 rates;
  impostorCardRays(card_point, card_eye, starts, rates);
  ray_starts = starts;
  ray_rates = rates;
  VERTEX = card_point;
  NORMAL = normalize(card_eye.xyz - card_point * card_eye.w);  // The shadow pass's bias needs one.
}

void fragment() {
  vec4 surface_color;
  vec3 mean_normal;
  vec3 surface_position;
  float pixel_size = max(length(dFdx(card_point)), length(dFdy(card_point)));
  mat4 taps = impostorFind(card_point, card_eye, ray_starts, ray_rates, pixel_size, to_view, surface_color, mean_normal, surface_position);
  float noise = impostorNoise(FRAGCOORD.xy, PROJECTION_MATRIX[2].xy, instance_seed);
  float alpha = impostorAlpha(surface_color.a, taps, 1.0, noise);
  float fade = PROJECTION_MATRIX[3][3] == 1.0 ? 1.0 : (length((to_view * vec4(impostorFrame.xyz, 1.0)).xyz) - fade_range.x) / (fade_range.y - fade_range.x);
  if (alpha <= 0.0 || impostorDither(FRAGCOORD.xy) >= fade) discard;

  vec3 orm = impostorMaps.y > 0.0 ? impostorSample(impostorOrm, taps) : impostorFinish.xyz;
  orm.b = max(orm.b, impostorFinish.w);  // What is unlit is a black metal, which reflects nothing, and glows in its colour.
  ALBEDO = surface_color.rgb * (1.0 - impostorFinish.w);
@@alpha@@  NORMAL = normalize(mean_normal);
  AO = orm.r;
  ROUGHNESS = orm.g;
  METALLIC = orm.b;
  float passing = impostorMaps.w > 0.0 ? impostorSample(impostorTranslucency, taps).g * translucency : 0.0;
  TRANSMISSION = vec3(length(mean_normal), orm.b, passing);  // The only way to light() in Godot 3.2.
  EMISSION = impostorSample(impostorEmissive, taps) * impostorMaps.z + impostorEmission.rgb + surface_color.rgb * impostorFinish.w;
  vec4 clip = PROJECTION_MATRIX * vec4(surface_position, 1.0);
  DEPTH = 0.5 * clip.z / clip.w + 0.5;
}

void light() {
  vec3 normal = impostorLitNormal(NORMAL * TRANSMISSION.x, LIGHT);
  vec3 arriving = LIGHT_COLOR * ATTENUATION * (2.0 * max(dot(normal, LIGHT), 0.0) / IMPOSTOR_TURN);
  float behind = TRANSMISSION.z * impostorFacing(-NORMAL * TRANSMISSION.x, LIGHT);
  DIFFUSE_LIGHT += ALBEDO * (arriving + LIGHT_COLOR * ATTENUATION * (2.0 * behind / IMPOSTOR_TURN));
  SPECULAR_LIGHT += gloss(normal, LIGHT, VIEW, ROUGHNESS, mix(vec3(0.04), ALBEDO, TRANSMISSION.y)) * arriving;
}
