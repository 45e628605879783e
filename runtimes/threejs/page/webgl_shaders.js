// The GLSL for WebGLRenderer.

import * as THREE from 'three';
import { TEXELS_PER_INSTANCE } from './instance_order.js';
import { COLUMNS } from './pack_table.js';

const CORE = `@@glsl@@`;
export const DITHER = CORE.match(/^float impostorDither[^}]*}/m)?.[0];

// How much of the impostor shows in place of the mesh, by the viewer's distance in the instance's own units.
export const FADE = /* glsl */ `
uniform vec3 impostorViewer;
uniform vec2 impostorFadeRange;
mat4 impostorInstance() {
#ifdef USE_INSTANCING
  return instanceMatrix;
#else
  return mat4(1.0);
#endif
}
float impostorFade(mat4 instance, vec3 center, float share) {
  mat4 toWorld = modelMatrix * instance;
  float range = distance(impostorViewer, (toWorld * vec4(center, 1.0)).xyz) / (share * length(toWorld[1].xyz));
  return clamp((range - impostorFadeRange.x) / (impostorFadeRange.y - impostorFadeRange.x), 0.0, 1.0);
}`;

// The material defines the inputs that are constants. In a pack it defines them all, as constants or as columns.
const INPUTS_AND_CORE = /* glsl */ `
uniform sampler2D @@textures@@;
#ifdef IMPOSTOR_PACK
uniform highp sampler2D impostorTable;
vec4 ${COLUMNS.map((_, column) => `impostorColumn${column}`)};
void impostorLoad(int slot) {
${COLUMNS.map((_, column) => `  impostorColumn${column} = texelFetch(impostorTable, ivec2(${column}, slot), 0);`).join('\n')}
}
#else
${'@@vectors@@'.split(', ').map((name) => `#ifndef ${name}\nuniform vec4 ${name};\n#endif`).join('\n')}
const vec4 ${COLUMNS.filter((name) => name.endsWith('Place')).map((name) => `${name} = vec4(0.0, 0.0, 1.0, 1.0)`)}, impostorSwitch = vec4(1.0);
void impostorLoad(int slot) {}
#endif
${CORE}
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF)
#define IMPOSTOR_LOGARITHMIC
#undef IMPOSTOR_FLAT
#endif`;

// The surface lies at origin + height * ray, in view space. What is the same for a whole card travels in half floats:
// the normal's three axes with its correction, and the tint with the fade.
const VARYINGS = /* glsl */ `
varying mat3x4 vImpostorStarts, vImpostorRates;
flat varying vec4 vImpostorWeightsAndLevel, vImpostorWindow;
varying vec4 vImpostorOriginAndSlot, vImpostorRayAndSeed;
flat varying uvec4 vImpostorHalvesA, vImpostorHalvesB;`;

// An instance of four corners would leave most of a renderer's lanes idle.
export const SQUARES_IN_INSTANCE = 64;

const READ_INSTANCE = /* glsl */ `
#if defined(IMPOSTOR_LEVEL) || (defined(IMPOSTOR_SORTS) && defined(USE_INSTANCING))
uniform highp sampler2D impostorInstances, impostorOrder;
uniform float impostorFirst;
vec4 impostorTexel(highp sampler2D list, int index) {
  int width = textureSize(list, 0).x;
  return texelFetch(list, ivec2(index % width, index / width), 0);
}
void impostorReadInstance(out mat4 instance, out vec4 tintAndSlot) {
  int place = gl_InstanceID;
#ifdef IMPOSTOR_LEVEL
  if (uv.y > 0.5) place = ${SQUARES_IN_INSTANCE} * place + int(uv.y) - 1;
#endif
  int first = ${TEXELS_PER_INSTANCE} * int(impostorTexel(impostorOrder, int(impostorFirst) + place).r);
  instance = transpose(mat4(impostorTexel(impostorInstances, first), impostorTexel(impostorInstances, first + 1),
                            impostorTexel(impostorInstances, first + 2), vec4(0.0, 0.0, 0.0, 1.0)));
  tintAndSlot = impostorTexel(impostorInstances, first + 3);
}
#else
attribute float impostorSlot;
void impostorReadInstance(out mat4 instance, out vec4 tintAndSlot) {
  instance = impostorInstance();
  tintAndSlot = vec4(1.0, 1.0, 1.0, 0.0);
#ifdef USE_INSTANCING_COLOR
  tintAndSlot.rgb = instanceColor;
#endif
#ifdef IMPOSTOR_PACK
  tintAndSlot.w = impostorSlot;
#endif
}
#endif`;

export const VERTEX_SHADER = /* glsl */ `${INPUTS_AND_CORE}${FADE}${VARYINGS}${READ_INSTANCE}
uniform float impostorViewportHeight, impostorMagnification;
uniform vec2 impostorFarRange;
bool impostorIsInView(mat4 toView) {
  vec4 center = toView * vec4(impostorFrame.xyz, 1.0);
  float scale = max(length(toView[0].xyz), max(length(toView[1].xyz), length(toView[2].xyz)));
  float reach = (2.0 * impostorFrame.w + distance(impostorPivot.xyz, impostorFrame.xyz)) * scale;
  mat4 rows = transpose(projectionMatrix);
  vec4 clip = projectionMatrix * center;
  return all(lessThan(abs(clip.xy), clip.w + reach * (vec2(length(rows[0].xyz), length(rows[1].xyz)) + length(rows[3].xyz))));
}
uvec4 impostorHalves(vec4 first, vec4 second) {
  return uvec4(packHalf2x16(first.xy), packHalf2x16(first.zw), packHalf2x16(second.xy), packHalf2x16(second.zw));
}
void main() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  mat4 instance;
  vec4 tintAndSlot;
  impostorReadInstance(instance, tintAndSlot);
#ifdef IMPOSTOR_LEVEL
  float rank = floor(tintAndSlot.y / 16384.0), grain = tintAndSlot.z, group = tintAndSlot.w;
  tintAndSlot = vec4(impostorTint(tintAndSlot.x), tintAndSlot.y - 16384.0 * rank);
#endif
  impostorLoad(int(tintAndSlot.w));
  float fade = impostorFade(instance, impostorFrame.xyz, impostorSwitch.x);
  mat4 toView = modelViewMatrix * instance;  // viewMatrix is stale in a point light's pass.
#ifdef IMPOSTOR_LEVEL
  float range = distance(impostorViewer, (modelMatrix * (instance * vec4(impostorFrame.xyz, 1.0))).xyz);
  vec4 gain = impostorStandIn(range, impostorFarRange, grain * impostorMagnification, rank, group);
  if (fade <= 0.0 || gain.w <= 0.0) return;
  tintAndSlot.rgb *= gain.rgb;
#else
  if (fade <= 0.0 || !impostorIsInView(toView)) return;  // Most of a forest's instances end here.
#endif

#ifdef IMPOSTOR_PACK
  vec2 corner = texelFetch(impostorTable, ivec2(${COLUMNS.length} + int(uv.x), tintAndSlot.w), 0).xy;
#ifdef IMPOSTOR_LEVEL
  if (uv.y > 0.5) corner = vec2(int(uv.x) & 1, int(uv.x) >> 1);  // Of a lean card's square.
#endif
#else
  vec2 corner = uv;
#endif
  mat3 fromView = inverse(mat3(toView));
  vec4 eye = impostorEye(fromView * -toView[3].xyz, fromView[2], projectionMatrix[3][3] == 1.0);
  mat4 starts, rates;
#ifdef IMPOSTOR_SHADOW
  float pixelSize = 0.0;
  vec3 point = impostorCardPoint(corner, eye);
  impostorCardRays(point, eye, starts, rates);
#else
  float pixelSize = impostorPixelSize((projectionMatrix * toView * vec4(impostorFrame.xyz, 1.0)).w, projectionMatrix[1][1] * impostorViewportHeight, fromView[0], fromView[1]);
  vec3 point;
  impostorCorner(corner, eye, pixelSize, point, starts, rates);
#endif
#ifdef IMPOSTOR_LEVEL
  vec3 stretch = impostorStretch(eye, pixelSize, gain.w, group);
  point = impostorStretched(point, eye, stretch);
  starts[3].xyz *= stretch.z;
#endif
  vImpostorStarts = mat3x4(starts);
  vImpostorRates = mat3x4(rates);
  vImpostorWeightsAndLevel = starts[3];
  vImpostorWindow = rates[3];
  vec3 origin = (toView * vec4(impostorFrame.xyz + impostorOrigin(point, eye) * impostorFrame.w, 1.0)).xyz;
  vec3 ray = mat3(toView) * impostorRay(point, eye) * impostorFrame.w;
  vImpostorOriginAndSlot = vec4(origin, tintAndSlot.w + 0.5);
  vImpostorRayAndSeed = vec4(ray, impostorSeed((modelMatrix * instance[3]).xyz));
  mat4 axes = impostorNormalAxes(toView);
  vec4 correction = impostorCorrection(eye);
  vImpostorHalvesA = impostorHalves(vec4(axes[0].xyz, correction.x), vec4(axes[1].xyz, correction.y));
  vImpostorHalvesB = impostorHalves(vec4(axes[2].xyz, correction.z), vec4(tintAndSlot.rgb * correction.w, fade));
  gl_Position = projectionMatrix * toView * vec4(point, 1.0);
#ifdef IMPOSTOR_FLAT
  vec4 front = projectionMatrix * vec4(origin + ray * impostorFront(point, eye, pixelSize), 1.0);
  gl_Position.z = front.z / front.w * gl_Position.w;
#endif
}`;

const FRAGMENT_HEAD = /* glsl */ `${INPUTS_AND_CORE}${VARYINGS}
uniform mat4 projectionMatrix;
uniform float impostorSamples, impostorBacklight;
vec4 impostorWholes(uvec2 halves) {
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}
float impostorDepthOf(vec3 inView) {
  vec4 clip = projectionMatrix * vec4(inView, 1.0);
#if defined(IMPOSTOR_LOGARITHMIC) && !defined(IMPOSTOR_SHADOW)
  if (projectionMatrix[3][3] != 1.0) return log2(1.0 - inView.z) * logDepthBufFC * 0.5;
#endif
#if defined(USE_REVERSED_DEPTH_BUFFER) || defined(USE_REVERSEDEPTHBUF)
  return clip.z / clip.w;
#else
  return 0.5 * clip.z / clip.w + 0.5;
#endif
}`;

const READ_CARD = /* glsl */ `
  impostorLoad(int(vImpostorOriginAndSlot.w));
  vec3 cardOrigin = vImpostorOriginAndSlot.xyz, cardRay = vImpostorRayAndSeed.xyz;
  mat4 cardAxes = mat4(impostorWholes(vImpostorHalvesA.xy), impostorWholes(vImpostorHalvesA.zw), impostorWholes(vImpostorHalvesB.xy), vec4(0.0));
  vec4 tintAndFade = impostorWholes(vImpostorHalvesB.zw);
  mat4 starts = mat4(vImpostorStarts[0], vImpostorStarts[1], vImpostorStarts[2], vImpostorWeightsAndLevel);
  mat4 rates = mat4(vImpostorRates[0], vImpostorRates[1], vImpostorRates[2], vImpostorWindow);
#ifdef IMPOSTOR_SHADOW
  float pixelSize = max(length(dFdx(cardOrigin)), length(dFdy(cardOrigin))) * impostorFrame.w / length(cardRay);
  impostorSizeRays(starts, rates, pixelSize, starts, rates);
#endif
  bool isFaded = impostorDither(gl_FragCoord.xy) >= tintAndFade.w;`;

// A discarded pixel may run on as a helper, and read textures for nothing. Compilers drop a return in the same block.
const leaveIf = (/** @type {string} */ test) => `{ bool leaves = ${test}; if (leaves) discard; if (leaves) return; }`;

const FIND_SURFACE = /* glsl */ `
  vec4 surfaceColor;
  float surfaceHeight;
  vec3 viewWeights;
  mat4 taps = impostorTrace(starts, rates, impostorModelRay(cardAxes, cardRay), surfaceColor, surfaceHeight, viewWeights);
#ifdef IMPOSTOR_LEVEL
  surfaceColor.a = impostorLayered(surfaceColor.a, starts[3].xyz);
#endif
  vec3 surfacePosition = cardOrigin + cardRay * surfaceHeight;`;

const withoutVaryings = (/** @type {string} */ chunk) => THREE.ShaderChunk[/** @type {keyof typeof THREE.ShaderChunk} */ (chunk)].replaceAll('varying ', '');

export const solidShader = () => /* glsl */ `
${['logdepthbuf_pars_fragment', 'clipping_planes_pars_fragment'].map(withoutVaryings).join('\n')}
${FRAGMENT_HEAD}
void main() {${READ_CARD}
  ${leaveIf('isFaded || !impostorMayBeSolid(starts, rates)')}${FIND_SURFACE}
  if (surfaceColor.a < IMPOSTOR_SOLID) discard;
  vec3 vClipPosition = -surfacePosition;
#include <clipping_planes_fragment>
  gl_FragDepth = impostorDepthOf(surfacePosition - cardRay * IMPOSTOR_SOLID_SETBACK);
  gl_FragColor = vec4(0.0);
}`;

// Before r182, shadow maps are colour textures that hold a depth, or for a point light a distance.
export const SHADOW_SHADER = /* glsl */ `${FRAGMENT_HEAD}
#include <packing>
void main() {${READ_CARD}${FIND_SURFACE}
  ${leaveIf('isFaded || impostorAlpha(surfaceColor.a, taps, 0.0, 0.0) <= 0.0')}
  vec3 away = projectionMatrix[3][3] == 1.0 ? vec3(0.0, 0.0, -1.0) : normalize(surfacePosition);
  surfacePosition += away * (impostorStandBack(impostorWorldNormal(taps, cardAxes, vec3(0.0), cardRay)) * length(cardRay) / impostorFrame.w);
  gl_FragDepth = impostorDepthOf(surfacePosition);
#if REVISION >= 182
  gl_FragColor = vec4(vec3(1.0 - gl_FragDepth), 1.0);
#elif defined(FOR_POINT_LIGHT)
  vec2 range = projectionMatrix[3][2] / (projectionMatrix[2][2] + vec2(-1.0, 1.0));
  gl_FragColor = packDepthToRGBA(clamp((length(surfacePosition) - range.x) / (range.y - range.x), 0.0, 1.0));
#else
  gl_FragColor = packDepthToRGBA(gl_FragDepth);
#endif
}`;

const SHADOW_MATRICES = /* glsl */ `
#if NUM_SPOT_LIGHT_COORDS > 0
uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
#endif
#if NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
#endif`;

// Most of these stand in for three.js's varyings, so that lights, shadows, fog and clipping see the surface and not the card.
const SURFACE_AS_VARYINGS = /* glsl */ `
  float surfaceNoise = impostorNoise(gl_FragCoord.xy, projectionMatrix[2].xy + projectionMatrix[3].xy, vImpostorRayAndSeed.w);
  float surfaceAlpha = impostorAlpha(surfaceColor.a, taps, max(impostorSamples, 1.0), surfaceNoise);
  ${leaveIf('isFaded || surfaceAlpha < 0.002')}
  vec3 meanNormal = impostorWorldNormal(taps, cardAxes, vec3(cardAxes[0].w, cardAxes[1].w, cardAxes[2].w), cardRay);
  vec4 mvPosition = vec4(surfacePosition, 1.0);
  vec3 vViewPosition = -surfacePosition, vClipPosition = vViewPosition;
  vec3 vNormal = normalize(meanNormal), transformedNormal = vNormal;
  vec4 worldPosition = vec4((surfacePosition - viewMatrix[3].xyz) * mat3(viewMatrix), 1.0);
  float vFogDepth = -surfacePosition.z;
#ifndef IMPOSTOR_FLAT
  gl_FragDepth = impostorDepthOf(surfacePosition);
#endif
#define HAS_NORMAL
#include <shadowmap_vertex>
  vec3 orm = impostorFinish.xyz, glow = impostorEmission.rgb;
#ifdef IMPOSTOR_ORM
  orm = mix(orm, impostorSample(impostorOrm, impostorPlacedTaps(taps, impostorOrmPlace)), impostorMaps.y);
#endif
#ifdef IMPOSTOR_EMISSIVE
  glow += impostorSample(impostorEmissive, impostorPlacedTaps(taps, impostorEmissivePlace)) * impostorMaps.z;
#endif
#ifdef IMPOSTOR_TRANSLUCENCY
  float passing = impostorSample(impostorTranslucency, impostorPlacedTaps(taps, impostorTranslucencyPlace)).g * impostorMaps.w * impostorBacklight;
#endif`;

const LIGHT_FROM_BEHIND = /* glsl */ `
#ifdef IMPOSTOR_TRANSLUCENCY
  reflectedLight.directDiffuse += directLight.color * BRDF_Lambert(diffuseColor.rgb) * (passing * impostorFacing(-meanNormal, directLight.direction));
#endif`;

/** @param {string} source Of MeshStandardMaterial. */
export function litFragmentShader(source) {
  const replacements = {
    shadowmap_pars_fragment: withoutVaryings('shadowmap_pars_fragment') + SHADOW_MATRICES,
    logdepthbuf_fragment: '',
    map_fragment: 'diffuseColor *= vec4(surfaceColor.rgb * tintAndFade.rgb, surfaceAlpha);',
    color_pars_fragment: '',
    color_fragment: '',
    lights_fragment_begin: THREE.ShaderChunk.lights_fragment_begin
      .replace(/(RE_Direct\( directLight, \w+, )\w+(.*;)/g, `$1impostorLitNormal(meanNormal, directLight.direction)$2${LIGHT_FROM_BEHIND}`),
    roughnessmap_fragment: 'float roughnessFactor = roughness * orm.g;',
    metalnessmap_fragment: 'float metalnessFactor = metalness * orm.b;',
    normal_fragment_begin: 'vec3 normal = vNormal, nonPerturbedNormal = vec3(0.0, 0.0, 1.0);', // Neighbours may have left, so it has no derivative.
    emissivemap_fragment: 'totalEmissiveRadiance += glow;',
    aomap_fragment: 'reflectedLight.indirectDiffuse *= orm.r;',
    opaque_fragment: `if (impostorFinish.w > 0.0) outgoingLight = diffuseColor.rgb;\n${THREE.ShaderChunk.opaque_fragment}`,
  };
  for (const [chunk, text] of Object.entries(replacements)) source = source.replace(`#include <${chunk}>`, text);
  return source
    .replace('void main() {', `${FRAGMENT_HEAD}\nvoid main() {${READ_CARD}${FIND_SURFACE}${SURFACE_AS_VARYINGS}`)
    .replace('varying vec3 vViewPosition;', '')
    .replace(/#include <((normal|fog|logdepthbuf|clipping_planes)_pars_fragment)>/g, (_, chunk) => withoutVaryings(chunk));
}
