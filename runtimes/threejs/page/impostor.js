// Impostors for three.js's WebGLRenderer: lit, instanced, and casting and receiving shadows.
//
//   const impostor = await loadImpostor('trees/oak.json', renderer);
//   scene.add(impostor.createMesh());  // Or createInstances(count). Give it the mesh's own transform.

import {
  Box3, BufferAttribute, BufferGeometry, CustomBlending, DoubleSide, ImageBitmapLoader, InstancedMesh, LinearFilter,
  LinearMipmapLinearFilter, LinearMipmapNearestFilter, MaxEquation, Mesh, MeshDepthMaterial, MeshDistanceMaterial,
  MeshStandardMaterial, NoColorSpace, OneFactor, ShaderChunk, ShaderMaterial, Sphere, SRGBColorSpace, Texture, Vector2,
  Vector3, Vector4, ZeroFactor,
} from 'three';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

/** @import { IUniform, Material, Object3D, PerspectiveCamera, WebGLRenderer } from 'three' */

/** @typedef {{ file: string, mips?: string[], colorSpace?: string }} TextureEntry */

/**
 * The parts of an export's manifest that are read here.
 * @typedef {object} Manifest
 * @property {{ center: number[], radius: number }} frame
 * @property {number[]} pivot
 * @property {Record<string, TextureEntry>} maps
 * @property {{ outline: number[][], bounds: { min: number[], max: number[], center: number[], radius: number } }} card
 * @property {{ uniforms: Record<string, number[]>, textures: Record<string, TextureEntry>, switchPixels: number }} runtime
 */

const MODES = /** @type {const} */ (['nearest', 'blend', 'parallax', 'march']);
const BILLBOARDS = /** @type {const} */ (['spherical', 'screen', 'cylindrical', 'snapped']);

// The material's settings for test, coverage, dither and blend. Coverage keeps an opaque canvas opaque.
const ALPHA_SETTINGS = [
  {},
  { alphaToCoverage: true, blending: CustomBlending, blendSrc: OneFactor, blendDst: ZeroFactor, blendEquationAlpha: MaxEquation },
  {},
  { transparent: true, forceSinglePass: true },
];

// Compiled into the lit shader, so that unused modes and maps cost nothing.
const CONSTANTS = ['impostorStyle.x', 'impostorStyle.w', 'impostorMaps.y', 'impostorMaps.z', 'impostorGrid.w', 'impostorRing.w'];
const macroOf = (/** @type {string} */ constant) => constant.replace('.', '_');

const CORE = `@@core@@`;

// How much of the impostor shows in place of the mesh, by the viewer's distance in the instance's own units.
const FADE = /* glsl */ `
uniform vec3 impostorViewer, impostorFadeCenter;
uniform vec2 impostorFadeRange;
flat varying float vImpostorFade;
mat4 impostorInstance() {
#ifdef USE_INSTANCING
  return instanceMatrix;
#else
  return mat4(1.0);
#endif
}
float impostorFade() {
  mat4 toWorld = modelMatrix * impostorInstance();
  float range = distance(impostorViewer, (toWorld * vec4(impostorFadeCenter, 1.0)).xyz) / length(toWorld[1].xyz);
  return clamp((range - impostorFadeRange.x) / (impostorFadeRange.y - impostorFadeRange.x), 0.0, 1.0);
}`;

const PARAMETERS_AND_CORE = /* glsl */ `
uniform vec4 @@vectors@@;
uniform sampler2D @@textures@@;
${CORE}`;

const VARYINGS = /* glsl */ `
varying vec3 vImpostorPoint;
flat varying vec4 vImpostorEye;
flat varying mat3x4 vImpostorToView;
varying mat4 vImpostorStarts, vImpostorRates;`;

const VERTEX_SHADER = /* glsl */ `${PARAMETERS_AND_CORE}${FADE}${VARYINGS}
bool impostorIsInView(mat4 toView) {
  vec4 center = toView * vec4(impostorFrame.xyz, 1.0);
  float scale = max(length(toView[0].xyz), max(length(toView[1].xyz), length(toView[2].xyz)));
  float reach = (2.0 * impostorFrame.w + distance(impostorPivot.xyz, impostorFrame.xyz)) * scale;
  mat4 rows = transpose(projectionMatrix);
  vec4 clip = projectionMatrix * center;
  return all(lessThan(abs(clip.xy), clip.w + reach * (vec2(length(rows[0].xyz), length(rows[1].xyz)) + length(rows[3].xyz))));
}
void main() {
  vImpostorFade = impostorFade();
  mat4 toView = modelViewMatrix * impostorInstance();  // viewMatrix is stale in a point light's pass.
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if (vImpostorFade <= 0.0 || !impostorIsInView(toView)) return;  // Most of a forest's instances end here.
vImpostorToView = mat3x4(transpose(toView));
  mat3 fromView = inverse(mat3(toView));
  vImpostorEye = impostorEye(fromView * -toView[3].xyz, fromView[2], projectionMatrix[3][3] == 1.0);
  vImpostorPoint = impostorCardPoint(uv, vImpostorEye);
  impostorCardRays(vImpostorPoint, vImpostorEye, vImpostorStarts, vImpostorRates);
  gl_Position = projectionMatrix * toView * vec4(vImpostorPoint, 1.0);
}`;

const FRAGMENT_HEAD = /* glsl */ `${PARAMETERS_AND_CORE}${VARYINGS}
flat varying float vImpostorFade;
uniform mat4 projectionMatrix;
uniform float impostorSamples, impostorBacklight;
float impostorDepthOf(vec4 inView) {
  vec4 clip = projectionMatrix * inView;
#ifdef USE_REVERSED_DEPTH_BUFFER
  return clip.z / clip.w;
#else
  return 0.5 * clip.z / clip.w + 0.5;
#endif
}`;

const FIND_SURFACE = /* glsl */ `
  float pixelSize = max(length(dFdx(vImpostorPoint)), length(dFdy(vImpostorPoint)));
  if (impostorDither(gl_FragCoord.xy) >= vImpostorFade) discard;
  mat4 toView = transpose(mat4(vImpostorToView));
  vec4 surfaceColor;
  vec3 meanNormal, surfacePosition;
  mat4 taps = impostorFind(vImpostorPoint, vImpostorEye, vImpostorStarts, vImpostorRates, pixelSize, toView, surfaceColor, meanNormal, surfacePosition);
  // Temporal antialiasing shifts the projection, and so the noise.
  float noise = impostorDither(gl_FragCoord.yx + 99991.0 * projectionMatrix[2].xy);
  float surfaceAlpha = impostorAlpha(surfaceColor.a, taps, impostorSamples, noise);
  if (surfaceAlpha <= 0.0) discard;
  vec4 mvPosition = vec4(surfacePosition, 1.0);`;

const SHADOW_SHADER = /* glsl */ `${FRAGMENT_HEAD}
void main() {${FIND_SURFACE}
  vec3 away = projectionMatrix[3][3] == 1.0 ? vec3(0.0, 0.0, -1.0) : normalize(mvPosition.xyz);
  mvPosition.xyz += away * (impostorStandBack(meanNormal) * length(toView[1].xyz));
  gl_FragDepth = impostorDepthOf(mvPosition);
  gl_FragColor = vec4(vec3(1.0 - gl_FragDepth), 1.0);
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

// These stand in for three.js's varyings, so that lights, shadows, fog and clipping see the surface and not the card.
const SURFACE_AS_VARYINGS = /* glsl */ `
  vec3 vViewPosition = -mvPosition.xyz, vClipPosition = vViewPosition;
  vec3 vNormal = normalize(meanNormal), transformedNormal = vNormal;
  vec4 worldPosition = vec4((surfacePosition - viewMatrix[3].xyz) * mat3(viewMatrix), 1.0);
  float vFogDepth = -mvPosition.z;
  gl_FragDepth = impostorDepthOf(mvPosition);
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
  if (projectionMatrix[3][3] != 1.0) gl_FragDepth = log2(1.0 - mvPosition.z) * logDepthBufFC * 0.5;
#endif
#define HAS_NORMAL
#include <shadowmap_vertex>
  vec3 orm = impostorMaps.y > 0.0 ? impostorSample(impostorOrm, taps) : vec3(1.0, 1.0, 0.0);
  float passing = impostorGrid.w > 0.0 ? impostorSample(impostorTranslucency, taps).g * impostorBacklight : 0.0;`;

const LIGHT_FROM_BEHIND = /* glsl */ `
  if (impostorGrid.w > 0.0) reflectedLight.directDiffuse +=
    directLight.color * BRDF_Lambert(diffuseColor.rgb) * (passing * impostorFacing(-meanNormal, directLight.direction));`;

/** @param {string} source Of MeshStandardMaterial. */
function litFragmentShader(source) {
  const replacements = {
    shadowmap_pars_fragment: ShaderChunk.shadowmap_pars_fragment.replaceAll('varying ', '') + SHADOW_MATRICES,
    logdepthbuf_fragment: '',
    map_fragment: 'diffuseColor *= vec4(surfaceColor.rgb, surfaceAlpha);',
    lights_fragment_begin: ShaderChunk.lights_fragment_begin
      .replace(/(RE_Direct\( directLight, \w+, )\w+(.*;)/g, `$1impostorLitNormal(meanNormal, directLight.direction)$2${LIGHT_FROM_BEHIND}`),
    roughnessmap_fragment: 'float roughnessFactor = roughness * orm.g;',
    metalnessmap_fragment: 'float metalnessFactor = metalness * orm.b;',
    normal_fragment_begin: 'vec3 normal = vNormal, nonPerturbedNormal = normal;',
    emissivemap_fragment: 'if (impostorMaps.z > 0.0) totalEmissiveRadiance += impostorSample(impostorEmissive, taps) * impostorMaps.z;',
    aomap_fragment: 'reflectedLight.indirectDiffuse *= orm.r;',
  };
  for (const [chunk, text] of Object.entries(replacements)) source = source.replace(`#include <${chunk}>`, text);
  return source
    .replace('void main() {', `${FRAGMENT_HEAD}\nvoid main() {${FIND_SURFACE}${SURFACE_AS_VARYINGS}`)
    .replace('varying vec3 vViewPosition;', '')
    .replace(/#include <((normal|fog|logdepthbuf|clipping_planes)_pars_fragment)>/g, (_, chunk) =>
      ShaderChunk[/** @type {keyof typeof ShaderChunk} */ (chunk)].replaceAll('varying ', ''));
}

/**
 * @param {string} choice
 * @param {readonly string[]} choices
 */
function numberOf(choice, choices) {
  if (!choices.includes(choice)) throw new Error(`"${choice}" is not one of this impostor's ${choices.join(', ')}`);
  return choices.indexOf(choice);
}

/** @type {WeakMap<WebGLRenderer, number>} */
const canvasSamples = new WeakMap();

/** @param {WebGLRenderer} renderer While it draws. */
function samplesOf(renderer) {
  const [target, gl] = [renderer.getRenderTarget(), renderer.getContext()];
  if (!target && !canvasSamples.has(renderer)) canvasSamples.set(renderer, gl.getParameter(gl.SAMPLES));
  return Math.max(Math.min(target?.samples ?? canvasSamples.get(renderer) ?? 1, renderer.capabilities.maxSamples), 1);
}

/** @param {Manifest} manifest */
function cardGeometry({ card, frame, pivot }) {
  const corners = card.outline;
  const geometry = new BufferGeometry();
  const positions = corners.flatMap(([x, y]) => [frame.center[0] + x, frame.center[1] + y, pivot[2]]);
  const uvs = corners.flatMap(([x, y]) => [0.5 + x / (2 * frame.radius), 0.5 - y / (2 * frame.radius)]);
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(positions), 3));
  geometry.setAttribute('uv', new BufferAttribute(new Float32Array(uvs), 2));
  geometry.setIndex(corners.slice(2).flatMap((_, index) => [0, index + 1, index + 2]));
  geometry.boundingBox = new Box3().setFromArray([...card.bounds.min, ...card.bounds.max]);
  geometry.boundingSphere = new Sphere(new Vector3().fromArray(card.bounds.center), card.bounds.radius);
  return geometry;
}

export class Impostor {
  #fading = new WeakSet();

  /**
   * @param {Manifest} manifest
   * @param {Record<string, Texture>} textures By uniform.
   */
  constructor(manifest, textures) {
    this.manifest = manifest;
    this.geometry = cardGeometry(manifest);
    /** @type {Record<string, IUniform>} */
    this.uniforms = {
      impostorSamples: { value: 1 },
      impostorBacklight: { value: 0.5 },
      impostorViewer: { value: new Vector3() },
      impostorFadeCenter: { value: new Vector3().fromArray(manifest.frame.center) },
      impostorFadeRange: { value: new Vector2(-2, -1) },
    };
    for (const [name, value] of Object.entries(manifest.runtime.uniforms)) this.uniforms[name] = { value: new Vector4().fromArray(value) };
    for (const [name, value] of Object.entries(textures)) this.uniforms[name] = { value };
    for (const texture of [textures.impostorNormal, textures.impostorDepth]) {
      if (texture !== textures.impostorDiffuse) texture.minFilter = LinearMipmapNearestFilter; // They are read at whole levels.
    }

    /** Its colour, roughness and metalness multiply the maps'. */
    this.material = new MeshStandardMaterial({ side: DoubleSide, metalness: 1, ...ALPHA_SETTINGS[manifest.runtime.uniforms.impostorStyle[3]] });
    this.material.onBeforeRender = (renderer) => {
      this.uniforms.impostorSamples.value = samplesOf(renderer);
      this.#updateConstants();
    };
    this.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = VERTEX_SHADER;
      shader.fragmentShader = litFragmentShader(shader.fragmentShader).replace(new RegExp(CONSTANTS.join('|'), 'g'), macroOf);
    };
    this.#updateConstants();
    const uniforms = { ...this.uniforms, impostorSamples: { value: 0 } };
    this.shadowMaterial = new ShaderMaterial({ uniforms, vertexShader: VERTEX_SHADER, fragmentShader: SHADOW_SHADER });
  }

  /** @param {(typeof MODES)[number]} mode The cheaper ones take fewer texture reads. */
  setMode(mode) {
    this.uniforms.impostorStyle.value.x = numberOf(mode, MODES.slice(0, 'depth' in this.manifest.maps ? 4 : 2));
  }

  /** @param {(typeof BILLBOARDS)[number]} billboard */
  setBillboard(billboard) {
    this.uniforms.impostorStyle.value.y = numberOf(billboard, BILLBOARDS);
  }

  /** @param {number} strength The share of the light behind it that a fully translucent texel passes on; 0.5 at first. */
  setTranslucency(strength) {
    this.uniforms.impostorBacklight.value = strength;
  }

  createMesh() {
    return this.#withShadows(new Mesh(this.geometry, this.material));
  }

  /** @param {number} count */
  createInstances(count) {
    return this.#withShadows(new InstancedMesh(this.geometry, this.material, count));
  }

  /**
   * Switches to the meshes given to fadeMesh() where the impostor would be larger than it was made for. Call it
   * whenever the camera moves.
   * @param {PerspectiveCamera} camera
   * @param {number} viewportHeight In pixels.
   * @param {number} [pixels] The frame's size on screen at which the fade to the impostor starts.
   * @returns {number} The distance to the frame's centre, for an instance of scale 1, beyond which no mesh shows.
   */
  updateSwitch(camera, viewportHeight, pixels = this.manifest.runtime.switchPixels) {
    const start = (this.manifest.frame.radius * viewportHeight * camera.projectionMatrix.elements[5]) / pixels;
    camera.getWorldPosition(this.uniforms.impostorViewer.value);
    return this.uniforms.impostorFadeRange.value.set(start, 1.15 * start).y;
  }

  /**
   * Makes the model's own meshes, and their shadows, dither out exactly where the impostor dithers in. Each must have
   * the impostor's transform, so apply node transforms to the geometry first.
   * @param {Object3D} model
   */
  fadeMesh(model) {
    model.traverse((node) => {
      if (!(node instanceof Mesh)) return;
      node.customDepthMaterial = new MeshDepthMaterial();
      node.customDistanceMaterial = new MeshDistanceMaterial();
      for (const material of [node.material, node.customDepthMaterial, node.customDistanceMaterial].flat()) this.#fadeOut(material);
    });
  }

  #updateConstants() {
    const defines = (this.material.defines ??= {});
    for (const constant of CONSTANTS) {
      const [vector, component] = constant.split('.');
      const value = `float(${this.uniforms[vector].value[component]})`;
      if (defines[macroOf(constant)] !== value) this.material.needsUpdate = true;
      defines[macroOf(constant)] = value;
    }
  }

  /** @param {Material} material */
  #fadeOut(material) {
    if (this.#fading.has(material)) return;
    this.#fading.add(material);
    const [patch, key] = [material.onBeforeCompile, material.customProgramCacheKey()];
    material.customProgramCacheKey = () => `impostor fade ${key}`;
    material.onBeforeCompile = (shader, renderer) => {
      patch.call(material, shader, renderer);
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = shader.vertexShader.replace('void main() {', `${FADE}\n$& vImpostorFade = impostorFade();`);
      shader.fragmentShader = shader.fragmentShader.replace('void main() {', `flat varying float vImpostorFade;
        ${CORE.slice(CORE.indexOf('float impostorDither'))}
        $& if (impostorDither(gl_FragCoord.xy) < vImpostorFade) discard;`);
      // A shadow map is coarse, and leaves would thin out or thicken in the mips that it picks.
      if (material instanceof MeshDepthMaterial || material instanceof MeshDistanceMaterial) {
        const finest = ShaderChunk.map_fragment.replace('texture2D( map, vMapUv )', 'textureLod( map, vMapUv, 0.0 )');
        shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', finest);
      }
    };
    material.needsUpdate = true;
  }

  /**
   * @template {Mesh} T
   * @param {T} mesh
   */
  #withShadows(mesh) {
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.customDepthMaterial = mesh.customDistanceMaterial = this.shadowMaterial;
    return mesh;
  }
}

/**
 * @param {TextureEntry} entry
 * @param {URL} base
 * @param {KTX2Loader} ktx2
 */
async function loadTexture({ file, mips = [], colorSpace }, base, ktx2) {
  const urlOf = (/** @type {string} */ name) => new URL(encodeURIComponent(name), base).href;
  /** @type {Texture} */
  let texture;
  if (file.endsWith('.ktx2')) {
    texture = await ktx2.loadAsync(urlOf(file));
  } else {
    // Premultiplying would lose the colour of empty texels.
    const loader = new ImageBitmapLoader().setOptions({ premultiplyAlpha: 'none' });
    const levels = await Promise.all([file, ...mips].map((name) => loader.loadAsync(urlOf(name))));
    texture = Object.assign(new Texture(levels[0]), { mipmaps: levels, flipY: false });
  }
  texture.colorSpace = colorSpace === 'srgb' ? SRGBColorSpace : NoColorSpace;
  return Object.assign(texture, { generateMipmaps: false, magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, needsUpdate: true });
}

/**
 * @param {string | URL} url Of the manifest that `impostor export --for threejs` wrote.
 * @param {WebGLRenderer} renderer
 */
export async function loadImpostor(url, renderer) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  /** @type {Manifest} */
  const manifest = await response.json();
  if (!manifest.runtime) throw new Error(`${url} is not an export; make one with \`impostor export --for threejs\``);

  const ktx2 = new KTX2Loader().detectSupport(renderer);
  /** @type {Record<string, Promise<Texture>>} */
  const byFile = {};
  const textures = await Promise.all(Object.entries(manifest.runtime.textures).map(async ([name, entry]) =>
    [name, await (byFile[entry.file] ??= loadTexture(entry, new URL(response.url), ktx2))]));
  ktx2.dispose();
  return new Impostor(manifest, Object.fromEntries(textures));
}
