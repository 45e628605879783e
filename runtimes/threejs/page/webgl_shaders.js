// The GLSL for WebGLRenderer.

import * as THREE from 'three';
import { GLSL } from './glsl_text.js';
import { TEXELS_PER_INSTANCE } from './instance_order.js';
import { COLUMNS, TEXTURES, VECTORS } from './shader_inputs.js';
import { Globals, resolved, stockFunction } from './stock_vertex.js';

export const DITHER = GLSL.core.match(/^float impostorDither[^}]*}/m)?.[0];

const common = () => THREE.ShaderChunk.common.replace('varying ', '');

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

// The header defines the inputs that are constants. In a pack it defines them all, as constants or as columns.
const INPUTS_AND_CORE = /* glsl */ `
uniform sampler2D ${TEXTURES};
#ifdef IMPOSTOR_PACK
uniform highp sampler2D impostorTable;
vec4 ${COLUMNS.map((_, column) => `impostorColumn${column}`)};
void impostorLoad(int slot) {
${COLUMNS.map((_, column) => `  impostorColumn${column} = texelFetch(impostorTable, ivec2(${column}, slot), 0);`).join('\n')}
}
#else
${VECTORS.map((name) => `#ifndef ${name}\nuniform vec4 ${name};\n#endif`).join('\n')}
const vec4 ${COLUMNS.filter((name) => name.endsWith('Place')).map((name) => `${name} = vec4(0.0, 0.0, 1.0, 1.0)`)}, impostorSwitch = vec4(1.0);
void impostorLoad(int slot) {}
#endif
${GLSL.core}
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF)
#define IMPOSTOR_LOGARITHMIC
#undef IMPOSTOR_FLAT
#endif`;

// The surface lies at origin + height * ray, in view space. What is the same for a whole card travels in half floats:
// the normal's three axes with its correction, and the tint with the fade. The slot's fraction holds the game's value.
// WebGL 2 promises 15 varyings.
const VARYINGS = /* glsl */ `
varying mat3x4 vImpostorStarts, vImpostorRates;
flat varying vec4 vImpostorWeightsAndLevel, vImpostorWindow;
varying vec4 vImpostorOriginAndSlot, vImpostorRayAndSeed;
flat varying uvec4 vImpostorHalvesA, vImpostorHalvesB;
#ifdef IMPOSTOR_HAS_STOCK
flat varying mat3x4 vImpostorInstanceRows;
#endif`;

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
int impostorReadInstance(out mat4 instance, out vec4 tintAndSlot) {
  int place = gl_InstanceID;
#ifdef IMPOSTOR_LEVEL
  if (uv.y > 0.5) place = ${SQUARES_IN_INSTANCE} * place + int(uv.y) - 1;
#endif
  int first = ${TEXELS_PER_INSTANCE} * int(impostorTexel(impostorOrder, int(impostorFirst) + place).r);
  instance = transpose(mat4(impostorTexel(impostorInstances, first), impostorTexel(impostorInstances, first + 1),
                            impostorTexel(impostorInstances, first + 2), vec4(0.0, 0.0, 0.0, 1.0)));
  tintAndSlot = impostorTexel(impostorInstances, first + 3);
  return first / ${TEXELS_PER_INSTANCE};
}
#else
attribute float impostorSlot;
int impostorReadInstance(out mat4 instance, out vec4 tintAndSlot) {
  instance = impostorInstance();
  tintAndSlot = vec4(1.0, 1.0, 1.0, 0.0);
#ifdef USE_INSTANCING_COLOR
  tintAndSlot.rgb = instanceColor;
#endif
#ifdef IMPOSTOR_PACK
  tintAndSlot.w = impostorSlot;
#endif
  return gl_InstanceID;
}
#endif`;

// What the game's patch of the material does to a point, in the mesh's space.
const PATCHED_OFFSET = /* glsl */ `
#define IMPOSTOR_PATCHED
vec3 impostorPatchedOffset(float probe, mat4 instance) {
  vec3 point = impostorProbe(probe, impostorFrame, impostorSway);
  impostorRunStock(point, vec3(0.0, 1.0, 0.0), instance);
  return inverse(mat3(modelViewMatrix)) * (-vViewPosition - (modelViewMatrix * (instance * vec4(point, 1.0))).xyz);
}`;

const VERTEX_MAIN = /* glsl */ `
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
  int index = impostorReadInstance(instance, tintAndSlot);
#ifdef IMPOSTOR_LEVEL
  float rank = floor(tintAndSlot.y / 16384.0), grain = tintAndSlot.z, group = tintAndSlot.w;
  tintAndSlot = vec4(impostorTint(tintAndSlot.x), tintAndSlot.y - 16384.0 * rank);
#endif
  impostorLoad(int(tintAndSlot.w));
  float fade = impostorFade(instance, impostorFrame.xyz, impostorSwitch.x);
#ifdef IMPOSTOR_LEVEL
  float range = distance(impostorViewer, (modelMatrix * (instance * vec4(impostorFrame.xyz, 1.0))).xyz);
  vec4 gain = impostorStandIn(range, impostorFarRange, grain * impostorMagnification, rank, group);
  if (fade <= 0.0 || gain.w <= 0.0) return;
  tintAndSlot.rgb *= gain.rgb;
#endif

  float value = 0.0;
  mat4 bent = instance;
#if defined(IMPOSTOR_MOVES) || defined(IMPOSTOR_COLORS)
  value = impostorValueOf(index);
#endif
#ifdef IMPOSTOR_MOVES
  bent += mat4(inverse(mat3(modelMatrix))) * impostorBend(modelMatrix * instance, impostorFrame, impostorSway, vec4(impostorWeather, value));
#endif
#ifdef IMPOSTOR_PATCHED
  bent += impostorThrough(impostorPatchedOffset(0.0, instance), impostorPatchedOffset(1.0, instance), impostorPatchedOffset(2.0, instance),
                          impostorPatchedOffset(3.0, instance), impostorFrame, impostorSway);
#endif
#ifdef IMPOSTOR_HAS_STOCK
  vImpostorInstanceRows = mat3x4(transpose(bent));
#endif
  mat4 toView = modelViewMatrix * bent;  // viewMatrix is stale in a point light's pass.
#ifndef IMPOSTOR_LEVEL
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
  vImpostorOriginAndSlot = vec4(origin, tintAndSlot.w + 0.25 + 0.5 * value);
  vImpostorRayAndSeed = vec4(ray, impostorSeed((modelMatrix * instance[3]).xyz));
  mat4 axes = impostorNormalAxes(modelViewMatrix * instance);
  vec4 correction = impostorCorrection(eye);
  vImpostorHalvesA = impostorHalves(vec4(axes[0].xyz, correction.x), vec4(axes[1].xyz, correction.y));
  vImpostorHalvesB = impostorHalves(vec4(axes[2].xyz, correction.z), vec4(tintAndSlot.rgb * correction.w, fade));
  gl_Position = projectionMatrix * toView * vec4(point, 1.0);
#ifdef IMPOSTOR_FLAT
  vec4 front = projectionMatrix * vec4(origin + ray * impostorFront(point, eye, pixelSize), 1.0);
  gl_Position.z = front.z / front.w * gl_Position.w;
#endif
}`;

/**
 * @param {string} header
 * @param {string} effects
 * @param {string} [patched] three.js's own vertex shader, if the game has changed it.
 */
export function cardVertexShader(header, effects, patched) {
  const head = `${header}${common()}\n${INPUTS_AND_CORE}${FADE}${VARYINGS}${READ_INSTANCE}\n${effects || (patched ? GLSL.hooks + GLSL.effects : '')}`;
  if (!patched) return head + VERTEX_MAIN;
  const globals = new Globals();
  const stock = stockFunction(patched, head, globals);
  return `${head}${globals}${stock}${PATCHED_OFFSET}${VERTEX_MAIN}`;
}

const FRAGMENT_HEAD = /* glsl */ `${INPUTS_AND_CORE}${VARYINGS}
uniform float impostorSamples, impostorBacklight, impostorGlow;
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

/** @param {string} header */
export const solidShader = (header) => /* glsl */ `${header}
${resolved('#include <logdepthbuf_pars_fragment>\n#include <clipping_planes_pars_fragment>').replaceAll('varying ', '')}
uniform mat4 projectionMatrix;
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
export const shadowShader = (/** @type {string} */ header) => /* glsl */ `${header}uniform mat4 projectionMatrix;
${FRAGMENT_HEAD}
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
  vec3 surfaceInWorld = (surfacePosition - viewMatrix[3].xyz) * mat3(viewMatrix);
#ifdef IMPOSTOR_HAS_STOCK
  impostorSettled = surfacePosition;
  {
    mat4 instance = transpose(mat4(vImpostorInstanceRows[0], vImpostorInstanceRows[1], vImpostorInstanceRows[2], vec4(0.0, 0.0, 0.0, 1.0)));
    mat4 toView = modelViewMatrix * instance;
    impostorRunStock(inverse(mat3(toView)) * (surfacePosition - toView[3].xyz), normalize(meanNormal * mat3(toView)), instance);
  }
#endif
  vViewPosition = vClipPosition = -surfacePosition;
  vNormal = normalize(meanNormal);
  vFogDepth = -surfacePosition.z;
#ifndef IMPOSTOR_FLAT
  gl_FragDepth = impostorDepthOf(surfacePosition);
#endif`;

const SHADOW_COORDINATES = /* glsl */ `
  {
    vec4 mvPosition = vec4(surfacePosition, 1.0), worldPosition = vec4(surfaceInWorld, 1.0);
    vec3 transformedNormal = vNormal;
#define HAS_NORMAL
#include <shadowmap_vertex>
  }`;

const MATRICES = /* glsl */ `
uniform mat4 projectionMatrix, modelMatrix, modelViewMatrix;
uniform mat3 normalMatrix;
vec3 impostorSettled;
`;

/**
 * A material's own fragment shader, run on the surface that a card shows. Its varyings become globals.
 * @param {string} header
 * @param {string} source
 * @param {{ replacements?: Record<string, string>, head?: string, start?: string, vertexShader?: string }} more
 */
function onSurface(header, source, { replacements, head = '', start = '', vertexShader }) {
  const globals = new Globals();
  const receivesShadows = source.includes('<shadowmap_pars_fragment>');
  const own = globals.take(resolved(source, {
    common: '',
    logdepthbuf_fragment: '',
    color_pars_fragment: '',
    color_fragment: '',
    // Neighbours may have left, so the normal has no derivative.
    normal_fragment_begin: 'vec3 normal = vNormal, nonPerturbedNormal = vec3(0.0, 0.0, 1.0);',
    ...replacements,
  }), ['varying', 'in']);
  const [, before, body] = own.match(/^([^]*)void main\s*\(\s*(?:void)?\s*\)\s*{([^]*)$/) ?? [];
  // It may have declared some of these matrices itself.
  const declarations = before.replace(/uniform\s+(\w+p\s+)?mat\d\s+(projection|model|modelView|normal)Matrix\s*;/g, '');
  const host = `${MATRICES}${declarations}${receivesShadows ? SHADOW_MATRICES : ''}\n${FRAGMENT_HEAD}\n${head}`;
  const stock = vertexShader ? stockFunction(vertexShader, host, globals, 'impostorSettled') : '';
  return `${header}#undef FLAT_SHADED\n${common()}\n${globals}${host}${stock}
void main() {${READ_CARD}${FIND_SURFACE}${SURFACE_AS_VARYINGS}${receivesShadows ? SHADOW_COORDINATES : ''}${start}\n{${body}}`;
}

/**
 * @param {string} header
 * @param {string} source Of a material that a pass draws all meshes with.
 * @param {string} vertexShader
 */
export const foreignFragmentShader = (header, source, vertexShader) => onSurface(header, source, { vertexShader });

const READ_FINISH = /* glsl */ `
  vec3 impostorOrmHere = impostorFinish.xyz, impostorGlowHere = impostorEmission.rgb;
#ifdef IMPOSTOR_ORM
  impostorOrmHere = mix(impostorOrmHere, impostorSample(impostorOrm, impostorPlacedTaps(taps, impostorOrmPlace)), impostorMaps.y);
#endif
#ifdef IMPOSTOR_EMISSIVE
  impostorGlowHere += impostorSample(impostorEmissive, impostorPlacedTaps(taps, impostorEmissivePlace)) * impostorMaps.z;
#endif
#ifdef IMPOSTOR_TRANSLUCENCY
  float impostorPassing = impostorSample(impostorTranslucency, impostorPlacedTaps(taps, impostorTranslucencyPlace)).g * impostorMaps.w * impostorBacklight;
#endif`;

// The hook gets the normals as they were baked. What the export adds to them is for the lights.
const HOOK = /* glsl */ `
#ifdef IMPOSTOR_COLORS
  {
    vec3 baked = impostorWorldNormal(taps, cardAxes, vec3(0.0), cardRay), lit;
    vec4 hooked = impostorMeanSurface(surfaceInWorld, baked * mat3(viewMatrix), diffuseColor.rgb, roughnessFactor,
        impostorFoliageOf(surfaceColor.rgb, impostorFoliage), clamp(2.0 * fract(vImpostorOriginAndSlot.w) - 0.5, 0.0, 1.0), impostorSway, lit);
    diffuseColor.rgb = hooked.rgb;
    roughnessFactor = hooked.w;
    meanNormal += mat3(viewMatrix) * lit - baked;
    normal = normalize(meanNormal);
  }
#endif`;

const LIGHT_FROM_BEHIND = /* glsl */ `
#ifdef IMPOSTOR_TRANSLUCENCY
  reflectedLight.directDiffuse += directLight.color * BRDF_Lambert(diffuseColor.rgb) * (impostorPassing * impostorFacing(-meanNormal, directLight.direction));
#endif
`;

/**
 * @param {string} header
 * @param {string} effects
 * @param {string} source Of MeshStandardMaterial, as the game has patched it.
 * @param {string} [vertexShader] Likewise, if it may give that varyings.
 */
export function litFragmentShader(header, effects, source, vertexShader) {
  const replacements = {
    map_fragment: '',
    roughnessmap_fragment: 'float roughnessFactor = roughness * impostorOrmHere.g;',
    metalnessmap_fragment: 'float metalnessFactor = metalness * impostorOrmHere.b;',
    emissivemap_fragment: `totalEmissiveRadiance += impostorGlowHere * impostorGlow;${HOOK}`,
    aomap_fragment: 'reflectedLight.indirectDiffuse *= impostorOrmHere.r;',
    opaque_fragment: `if (impostorFinish.w > 0.0) outgoingLight = diffuseColor.rgb;\n${THREE.ShaderChunk.opaque_fragment}`,
  };
  return onSurface(header, source, { replacements, head: effects, start: READ_FINISH, vertexShader })
    .replace(/vec4 diffuseColor = [^;]*;/, '$&\ndiffuseColor *= vec4(surfaceColor.rgb * tintAndFade.rgb, surfaceAlpha);')
    .replace(/(RE_Direct\( directLight, \w+, )\w+(.*;)/g, `{ $1impostorLitNormal(meanNormal, directLight.direction)$2${LIGHT_FROM_BEHIND}}`);
}
