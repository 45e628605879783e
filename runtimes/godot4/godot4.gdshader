// An impostor for Godot 4.5 or newer. Its mode and its maps are constants, and so is which of these passes it is:
//   BLENDS  lights and blends, and writes no depth
//   SOLIDS  writes the depth of what is solid before that, and casts the shadows
//   TESTS   draws a pixel whole or not at all
//   COVERS  covers a share of a pixel's samples
shader_type spatial;
@@defines@@#if defined(TESTS)
render_mode cull_disabled;
#elif defined(SOLIDS)
render_mode cull_disabled, unshaded;
#elif defined(BLENDS)
render_mode cull_disabled, depth_draw_never;
#elif CURRENT_RENDERER == RENDERER_COMPATIBILITY  // It has no alpha-to-coverage.
render_mode cull_disabled, depth_draw_always;
#else
render_mode cull_disabled, depth_draw_always, alpha_to_coverage;
#endif

// The impostor dithers in between these two distances from the camera. impostor_card.gd sets them.
uniform vec2 fade_range = vec2(-2.0, -1.0);
// Of the viewport. impostor_card.gd sets it, with the shader that can cover some of them.
uniform float sample_count = 1.0;
// For the pass that impostor_card.gd adds to that shader.
uniform bool only_casts = false;
// 0 spherical, 1 screen-aligned, 2 cylindrical, 3 snapped.
uniform int card : hint_range(0, 3) = 0;
// The share of the light behind it that a fully translucent texel passes on.
uniform float translucency : hint_range(0.0, 1.0) = 0.5;
#ifdef LEVEL
// impostor_level.gd sets these: where the viewer is, with the pixels that a unit has at a distance of 1, and the
// distances between which instances fade out.
uniform vec4 viewer = vec4(0.0);
uniform vec2 far_range = vec2(1e30, 2e30);
#endif
@@vectors@@
uniform sampler2D impostorDiffuse : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorNormal : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorDepth : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorFrames : filter_nearest, repeat_disable;
uniform sampler2D impostorOrm : filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorEmissive : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D impostorTranslucency : filter_linear_mipmap, repeat_disable;

// Adreno and Intel leave a shader 13 varyings. The surface lies at origin + height * ray, in view space. The halves
// hold the normal's three axes with its correction, and the tint with the fade. The slot's fraction is the hooks' value.
varying vec4 start_a;
varying vec4 start_b;
varying vec4 start_c;
varying vec4 rate_a;
varying vec4 rate_b;
varying vec4 rate_c;
varying flat vec4 weights_and_level;
varying flat vec4 tap_window;
varying vec4 origin_and_slot;
varying vec4 ray_and_seed;
varying flat uvec4 halves_a;
varying flat uvec4 halves_b;
varying vec4 for_light;  // The mean normal, and the metalness.

@@effects@@
#define impostorStyle vec4(MODE, float(card), FOUR_TAPS, ALPHA_STYLE)
#ifdef PACK
uniform sampler2D impostorTable : filter_nearest, repeat_disable;

vec4 table_at(int column) {
  return texelFetch(impostorTable, ivec2(column, int(origin_and_slot.w)), 0);
}

@@table@@#define PLACED(taps, place) impostorPlacedTaps(taps, place)
#else
#define PLACED(taps, place) taps
#endif

@@core@@
@@gloss@@
// Godot ties a sampler argument to one uniform's hints, so each colour space needs a function of its own.
vec3 emission_at(vec4 tap) {
  return textureLod(impostorEmissive, tap.xy, tap.w).rgb * tap.z;
}

// Godot also blends the samples that alpha-to-coverage keeps, and few drivers can turn that off. So this is an alpha
// that keeps a sure number of samples, and whose product with their share is near the coverage.
float alpha_applied_twice(float coverage) {
  float share = max(floor(sqrt(coverage) * sample_count + 0.58), 1.0) / sample_count;
  return clamp(coverage / share, share - 0.4 / sample_count, share);
}

float depth_of(vec3 position, mat4 projection, float far_end) {
  vec4 clip = projection * vec4(position, 1.0);
  return (clip.z / clip.w - far_end) / (1.0 - far_end);
}

uvec4 halves_of(vec4 first, vec4 second) {
  return uvec4(packHalf2x16(first.xy), packHalf2x16(first.zw), packHalf2x16(second.xy), packHalf2x16(second.zw));
}

vec4 wholes_of(uvec2 halves) {
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

void vertex() {
  vec4 weather = vec4(impostor_wind, IMPOSTOR_CLOCK, rounded_value(instance_value + INSTANCE_CUSTOM.z));
  origin_and_slot.w = 0.25 + 0.5 * weather.w;
#ifdef PACK
  // The Compatibility renderer keeps custom data in half floats, so a slot takes two. In a level, the second also holds
  // 16 times the rank, the last holds the group together with the colour's alpha, and UV.y is the grain.
  float rank = floor(INSTANCE_CUSTOM.y / 16.0);
  origin_and_slot.w += INSTANCE_CUSTOM.x + 1024.0 * (INSTANCE_CUSTOM.y - 16.0 * rank);
#ifndef LEVEL
  origin_and_slot.w += UV.y;
#endif
  vec2 corner = table_at(FIRST_CORNER + int(UV.x)).xy;
  vec2 fade_ends = fade_range * impostorSwitch.x;
  vec3 tint = COLOR.rgb;
#else
  vec2 corner = UV;
  vec2 fade_ends = fade_range;
  vec3 tint = vec3(1.0);
#endif
  mat4 axes = impostorNormalAxes(MODELVIEW_MATRIX);
  MODELVIEW_MATRIX += VIEW_MATRIX * impostorBend(MODEL_MATRIX, impostorFrame, impostorSway, weather);
  mat4 from_view = inverse(MODELVIEW_MATRIX);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  vec3 camera = from_view[3].xyz;
#else
  vec3 camera = (from_view * vec4(EYE_OFFSET, 1.0)).xyz;
#endif
  vec4 eye = impostorEye(camera, from_view[2].xyz, PROJECTION_MATRIX[3][3] == 1.0);
  vec3 point;
  mat4 starts;
  mat4 rates;
  float pixel_size = 0.0;
  if (IN_SHADOW_PASS) {  // It does not know its viewport, so each pixel finds its own size.
    point = impostorCardPoint(corner, eye);
    impostorCardRays(point, eye, starts, rates);
  } else {
    float clip_w = (PROJECTION_MATRIX * (MODELVIEW_MATRIX * vec4(impostorFrame.xyz, 1.0))).w;
    pixel_size = impostorPixelSize(clip_w, PROJECTION_MATRIX[1][1] * VIEWPORT_SIZE.y, from_view[0].xyz, from_view[1].xyz);
    impostorCorner(corner, eye, pixel_size, point, starts, rates);
  }
  vec3 center = (MODEL_MATRIX * vec4(impostorFrame.xyz, 1.0)).xyz;
#ifdef LEVEL
  float range = distance(viewer.xyz, center);
  float group = COLOR.a + 2048.0 * INSTANCE_CUSTOM.w;
  vec4 gain = impostorStandIn(range, far_range, UV.y * viewer.w, rank, group);
  vec3 stretch = impostorStretch(eye, pixel_size, gain.w, group);
  point = impostorStretched(point, eye, stretch) * sign(gain.w);
  tint *= gain.rgb;
  starts[3] *= vec4(stretch.zzz, 1.0);
  fade_ends *= length(MODEL_MATRIX[1].xyz);
#else
  float range = distance(MAIN_CAM_INV_VIEW_MATRIX[3].xyz, center);
#endif
  start_a = starts[0];
  start_b = starts[1];
  start_c = starts[2];
  weights_and_level = starts[3];
  rate_a = rates[0];
  rate_b = rates[1];
  rate_c = rates[2];
  tap_window = rates[3];
  origin_and_slot.xyz = (MODELVIEW_MATRIX * vec4(impostorFrame.xyz + impostorOrigin(point, eye) * impostorFrame.w, 1.0)).xyz;
  ray_and_seed = vec4(mat3(MODELVIEW_MATRIX) * impostorRay(point, eye) * impostorFrame.w, impostorSeed(MODEL_MATRIX[3].xyz));

  float fade = clamp((range - fade_ends.x) / (fade_ends.y - fade_ends.x), 0.0, 1.0);
  vec4 correction = impostorCorrection(eye);
  tint *= correction.w;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  tint = pow(tint, vec3(1.0 / 2.2));  // Its colours are in sRGB.
#endif
  halves_a = halves_of(vec4(axes[0].xyz, correction.x), vec4(axes[1].xyz, correction.y));
  halves_b = halves_of(vec4(axes[2].xyz, correction.z), vec4(tint, fade));
  VERTEX = fade > 0.0 && (IN_SHADOW_PASS || !only_casts) ? point : vec3(0.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  // This renderer looks shadows up at VERTEX, and the card lies deep in the model's own. Its top does not.
  POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
  VERTEX.y = impostorFrame.y + impostorFrame.w;
#endif
}

void fragment() {
  vec3 origin = origin_and_slot.xyz;
  vec3 ray = ray_and_seed.xyz;
  mat4 axes = mat4(wholes_of(halves_a.xy), wholes_of(halves_a.zw), wholes_of(halves_b.xy), vec4(0.0));
  vec4 tint_and_fade = wholes_of(halves_b.zw);
  mat4 starts = mat4(start_a, start_b, start_c, weights_and_level);
  mat4 rates = mat4(rate_a, rate_b, rate_c, tap_window);
#if defined(TESTS) || defined(SOLIDS)
  bool casts = IN_SHADOW_PASS;
  float pixel_size = max(length(dFdx(origin)), length(dFdy(origin))) * impostorFrame.w / length(ray);
  if (casts) {
    impostorSizeRays(starts, rates, pixel_size, starts, rates);
  }
#else
  bool casts = false;
#endif
#ifdef SOLIDS
  if (!casts && !impostorMayBeSolid(starts, rates)) {
    discard;
  }
#endif
  vec4 surface_color;
  float height;
  vec3 weights;
  mat4 taps = impostorTrace(starts, rates, impostorModelRay(axes, ray), surface_color, height, weights);
  float noise = impostorNoise(FRAGCOORD.xy, PROJECTION_MATRIX[2].xy + PROJECTION_MATRIX[3].xy, ray_and_seed.w);
#ifdef LEVEL
  float coverage = impostorLayered(surface_color.a, starts[3].xyz);
#else
  float coverage = surface_color.a;
#endif
  float alpha = impostorAlpha(coverage, taps, casts ? 0.0 : sample_count, noise);
#ifdef SOLIDS
  float least = IMPOSTOR_SOLID;
  height -= IMPOSTOR_SOLID_SETBACK;
#else
  float least = 0.002;
#endif
  if (alpha < least || impostorDither(FRAGCOORD.xy) >= tint_and_fade.w) {
    discard;
  }
  vec3 surface_position = origin + ray * height;
  vec3 mean_normal = impostorWorldNormal(taps, axes, vec3(axes[0].w, axes[1].w, axes[2].w), ray);
  if (casts) {
    surface_position.z -= impostorStandBack(mean_normal) * length(ray) / impostorFrame.w;
  }
  NORMAL = normalize(mean_normal);
  float depth = depth_of(surface_position, PROJECTION_MATRIX, CLIP_SPACE_FAR);
#ifdef TESTS
  depth = impostorRoundedDepth(depth, FRAGCOORD.z - depth_of(origin - vec3(0.0, 0.0, length(ray)), PROJECTION_MATRIX, CLIP_SPACE_FAR));
#endif
  DEPTH = clamp(depth, 0.0, 1.0);  // Casters before the light's near plane still cast.

#ifdef SOLIDS
  ALBEDO = vec3(0.0);  // An opaque pass cannot leave the colour alone. The blended one covers nine tenths of this.
#else
  ALBEDO = surface_color.rgb * tint_and_fade.rgb;
  LIGHT_VERTEX = surface_position;
#if defined(COVERS) && CURRENT_RENDERER != RENDERER_COMPATIBILITY
  ALPHA = alpha_applied_twice(surface_color.a);
#elif !defined(TESTS)
  ALPHA = alpha;
#endif
  vec3 orm = impostorFinish.xyz;
#ifdef HAS_ORM
  orm = mix(orm, impostorSample(impostorOrm, PLACED(taps, impostorOrmPlace)), impostorMaps.y);
#endif
  // The hook takes the colour without its correction, for which no varying is left. It is found again from the ray.
  float brightening = impostorCorrection(vec4(impostorModelRay(axes, ray), 0.0)).w;
  vec4 unhooked = vec4(linear_of(ALBEDO) / brightening, orm.g);
  vec3 lit_normal;
  vec4 hooked = impostorMeanSurface((INV_VIEW_MATRIX * vec4(surface_position, 1.0)).xyz, mat3(INV_VIEW_MATRIX) * mean_normal,
                                    unhooked.rgb, unhooked.w, impostorFoliageOf(linear_of(surface_color.rgb), impostorFoliage),
                                    rounded_value(2.0 * fract(origin_and_slot.w) - 0.5), impostorSway, lit_normal);
  if (distance(hooked, unhooked) > 0.0) {
    ALBEDO = albedo_of(hooked.rgb * brightening);
    orm.g = hooked.w;
    mean_normal = mat3(VIEW_MATRIX) * lit_normal;
    NORMAL = normalize(mean_normal);
  }
  AO = orm.r;
  ROUGHNESS = orm.g;
  METALLIC = orm.b;
  for_light = vec4(mean_normal, orm.b);
#ifdef HAS_TRANSLUCENCY
  BACKLIGHT = impostorSample(impostorTranslucency, PLACED(taps, impostorTranslucencyPlace)) * (impostorMaps.w * translucency);
#endif
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  EMISSION = pow(impostorEmission.rgb, vec3(1.0 / 2.2));
#else
  EMISSION = impostorEmission.rgb;
#endif
  if (impostorFinish.w > 0.0) {  // A black metal reflects nothing.
    EMISSION = ALBEDO;
    ALBEDO = vec3(0.0);
    METALLIC = 1.0;
    for_light.w = 1.0;
  }
#ifdef HAS_EMISSIVE
  mat4 glow = PLACED(taps, impostorEmissivePlace);
  vec3 emission = (emission_at(glow[0]) + emission_at(glow[1]) + emission_at(glow[2])) / surface_color.a;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
  EMISSION += emission * pow(impostorMaps.z, 1.0 / 2.2);
#else
  EMISSION += emission * impostorMaps.z;
#endif
#endif
#endif
}

#ifndef SOLIDS
void light() {
  vec3 normal = impostorLitNormal(for_light.xyz, LIGHT);
  vec3 arriving = LIGHT_COLOR * (ATTENUATION * max(dot(normal, LIGHT), 0.0) / PI);
  DIFFUSE_LIGHT += arriving;
#ifdef HAS_TRANSLUCENCY
  DIFFUSE_LIGHT += LIGHT_COLOR * BACKLIGHT * (ATTENUATION * impostorFacing(-for_light.xyz, LIGHT) / PI);
#endif
  SPECULAR_LIGHT += gloss(normal, LIGHT, VIEW, ROUGHNESS, mix(vec3(0.04), ALBEDO, for_light.w)) * arriving * SPECULAR_AMOUNT;
}
#endif
