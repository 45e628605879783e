// Makes a model's own materials fade, sway and take the game's hooks, under WebGLRenderer.

import * as THREE from 'three';
import { NEAR, valuesOf } from './effects.js';
import { drawNow, forgetUniforms, fresh, skipOwnDraw, Understudies } from './webgl_draws.js';
import { effectsGlsl } from './webgl_effects.js';
import { DITHER, FADE } from './webgl_shaders.js';
import { wrapMethod } from './wrap_method.js';

/** @import { Near } from './effects.js' */
/** @typedef {THREE.WebGLProgramParametersWithUniforms} Shader */

const PATCH = Symbol.for('impostor patch');
const OUR_CASTER = 'impostor caster';
const MAIN = /void main\s*\(\s*(void)?\s*\)\s*{/;

const VARYINGS = /* glsl */ `
flat varying float vImpostorFade;
#ifdef IMPOSTOR_COLORS
flat varying vec4 vImpostorTintAndValue;
varying vec3 vImpostorPosition;
#endif`;

const FIND_INSTANCE = /* glsl */ `
  mat4 impostorMatrix = impostorInstance();
  int impostorIndex = gl_InstanceID;
#ifdef USE_BATCHING
  impostorIndex = int(getIndirectIndex(gl_DrawID));
  impostorMatrix = getBatchingMatrix(getIndirectIndex(gl_DrawID));
#endif
  vImpostorFade = impostorFade(impostorMatrix, impostorFrame.xyz, impostorShare);
  impostorMatrix = modelMatrix * impostorMatrix;`;

const MOVE = /* glsl */ `
#ifdef IMPOSTOR_MOVES
  transformed += inverse(mat3(impostorMatrix)) *
      impostorOffset(transformed, impostorMatrix, impostorFrame, impostorSway, vec4(impostorWeather, impostorValueOf(impostorIndex)));
#endif
#ifdef IMPOSTOR_COLORS
  vImpostorPosition = (impostorMatrix * vec4(transformed, 1.0)).xyz;
  vImpostorTintAndValue = vec4(vec3(1.0), impostorValueOf(impostorIndex));
#ifdef USE_INSTANCING_COLOR
  vImpostorTintAndValue.rgb = instanceColor;
#endif
#ifdef USE_BATCHING_COLOR
  vImpostorTintAndValue.rgb = getBatchingColor(getIndirectIndex(gl_DrawID)).rgb;
#endif
#endif`;

const color = (/** @type {string} */ normal) => /* glsl */ `
#ifdef IMPOSTOR_COLORS
#ifndef STANDARD
  float roughnessFactor = 1.0;
#endif
  vec4 impostorHooked = impostorSurface(vImpostorPosition, ${normal}, diffuseColor.rgb, roughnessFactor,
      impostorFoliageOf(diffuseColor.rgb / max(vImpostorTintAndValue.rgb, 0.0001), impostorFoliage), vImpostorTintAndValue.w);
  diffuseColor.rgb = impostorHooked.rgb;
  roughnessFactor = impostorHooked.w;
#endif`;

/**
 * @param {Shader} shader
 * @param {string} effects
 */
function patchShader(shader, effects) {
  const common = (/** @type {string} */ source) => (effects && !source.includes('<common>') ? '#include <common>\n' : '');
  const batching = shader.vertexShader.includes('<batching_pars_vertex>') ? '' : '#include <batching_pars_vertex>';
  shader.vertexShader = shader.vertexShader
    .replace('#include <begin_vertex>', THREE.ShaderChunk.begin_vertex)
    .replace(/vec3 transformed\b[^;]*;/, (line) => `${line}${MOVE}\n`)
    .replace(MAIN, (main) => `\n${common(shader.vertexShader)}${batching}\n${effects}${FADE}${VARYINGS}
uniform vec4 impostorFrame, impostorSway;
uniform float impostorShare;
${main}${FIND_INSTANCE}\n`);

  const [anchor, normal] = shader.fragmentShader.includes('#include <emissivemap_fragment>')
    ? ['#include <emissivemap_fragment>', 'normalize(normal * mat3(viewMatrix))']
    : ['#include <specularmap_fragment>', 'normalize(cross(dFdx(vImpostorPosition), dFdy(vImpostorPosition)))'];
  const hooks = shader.fragmentShader.includes(anchor) ? effects : '';
  shader.fragmentShader = shader.fragmentShader
    .replace(anchor, `${anchor}${color(normal)}\n`)
    .replace(MAIN, (main) => `${hooks}${VARYINGS}
uniform vec4 impostorFoliage;
${DITHER}
${main} if (impostorDither(gl_FragCoord.xy) < vImpostorFade) discard;\n`);
}

// For a mesh that only shares its material with one that fades.
const UNFADED = { impostorFadeRange: { value: new THREE.Vector2(1e30, 2e30) }, impostorSway: { value: new THREE.Vector4(0, 1, 0, 0) } };

/** Assets may share a material, so its uniforms are those of the mesh that is being drawn. */
class Patch {
  /** @type {unknown[]} */
  #bound = [];
  /** @type {Record<string, THREE.IUniform>} */
  #uniforms = {};
  #effects = '';
  #material;
  #understudies;

  /**
   * @param {THREE.Material} material
   * @param {THREE.Mesh} first A mesh that has it.
   */
  constructor(material, first) {
    this.#material = material;
    this.#read(first);
    wrapMethod(material, 'customProgramCacheKey', (assigned) => `impostor fade ${this.#effects} ${assigned()}`);
    wrapMethod(material, 'onBeforeCompile', (assigned, shader, renderer) => {
      assigned(shader, renderer);
      this.#compile(shader);
      // A shadow map is coarse, and leaves would thin out or thicken in the mips that it picks.
      if (material instanceof THREE.MeshDepthMaterial || material instanceof THREE.MeshDistanceMaterial) {
        const finest = THREE.ShaderChunk.map_fragment.replace('texture2D( map, vMapUv )', 'textureLod( map, vMapUv, 0.0 )');
        shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', finest);
      }
    });
    wrapMethod(material, 'onBeforeRender', (assigned, ...given) => {
      const [renderer, , , geometry, mesh] = given;
      if (geometry[NEAR] && !mesh[NEAR]) fadeOut(mesh, geometry[NEAR]); // A clone.
      this.bind(renderer, mesh);
      assigned(...given);
    });
    this.#understudies = new Understudies(material, (shader) => {
      this.#compile(shader);
      this.#cutOut(shader);
    });
    material.needsUpdate = true;
  }

  /**
   * @param {THREE.Material} material
   * @param {THREE.Mesh} mesh
   * @returns {Patch}
   */
  static of(material, mesh) {
    if (!Reflect.has(material, PATCH)) Reflect.set(material, PATCH, new Patch(material, mesh));
    return Reflect.get(material, PATCH);
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Mesh} mesh
   */
  bind(renderer, mesh) {
    if (this.#read(mesh)) forgetUniforms(renderer);
    fresh(this.#material, this.#effects);
  }

  /** @param {THREE.WebGLRenderer} renderer A caster is not told of the next mesh that it draws, which may not be ours. */
  release(renderer) {
    this.#bound = [];
    Object.assign(this.#uniforms, UNFADED);
    forgetUniforms(renderer);
  }

  /** @param {THREE.Material} original */
  understudyOf(original) {
    return this.#understudies.of(original, `impostor fade ${this.#effects} ${Boolean(this.#cutOutMap)}`);
  }

  /**
   * @param {THREE.Mesh} mesh
   * @returns {boolean} Whether that changes anything.
   */
  #read(mesh) {
    /** @type {Near | undefined} */
    const near = Reflect.get(mesh, NEAR);
    const bound = [near, near?.effects.hooks, near?.effects.isBlown, valuesOf(mesh)];
    if (bound.every((part, index) => part === this.#bound[index])) return false;
    this.#bound = bound;
    Object.assign(this.#uniforms, near?.effects.hooks.uniforms, near?.uniforms ?? UNFADED, { impostorValues: { value: valuesOf(mesh) } });
    this.#effects = near ? effectsGlsl(near.effects) : '';
    return true;
  }

  /** @param {Shader} shader */
  #compile(shader) {
    const uniforms = this.#uniforms;
    for (const name of Object.keys(uniforms)) shader.uniforms[name] = { get value() { return uniforms[name].value; } };
    patchShader(shader, this.#effects);
  }

  /** @returns {THREE.Texture | undefined} */
  get #cutOutMap() {
    return this.#material.alphaTest > 0 ? Reflect.get(this.#material, 'map') : undefined;
  }

  /**
   * A pass's own material would draw leaves as whole rectangles, where the impostor has their outline.
   * @param {Shader} shader
   */
  #cutOut(shader) {
    const map = this.#cutOutMap;
    if (!map) return;
    const material = this.#material;
    Object.assign(shader.uniforms, { impostorMap: { value: map }, impostorMapMatrix: { value: map.matrix }, impostorMapCutoff: { get value() { return material.alphaTest; } } });
    shader.vertexShader = shader.vertexShader.replace(MAIN, `uniform mat3 impostorMapMatrix;
varying vec2 vImpostorUv;
$& vImpostorUv = (impostorMapMatrix * vec3(uv, 1.0)).xy;`);
    shader.fragmentShader = shader.fragmentShader.replace(MAIN, `uniform sampler2D impostorMap;
uniform float impostorMapCutoff;
varying vec2 vImpostorUv;
$& if (texture(impostorMap, vImpostorUv).a < impostorMapCutoff) discard;`);
  }
}

/**
 * Calls ours after the mesh's own callback.
 * @template {'onBeforeRender' | 'onBeforeShadow' | 'onAfterShadow'} Name
 * @param {THREE.Mesh} mesh
 * @param {Name} name
 * @param {(...given: Parameters<THREE.Mesh[Name]>) => void} ours
 */
function after(mesh, name, ours) {
  const own = mesh[name];
  Reflect.set(mesh, name, (/** @type {Parameters<THREE.Mesh[Name]>} */ ...given) => {
    Reflect.apply(own, mesh, given);
    ours(...given);
  });
}

/**
 * @param {THREE.Mesh} mesh
 * @param {Near} near
 */
export function fadeOut(mesh, near) {
  const isNew = !Reflect.has(mesh, NEAR);
  for (const holder of [mesh, mesh.geometry]) Reflect.set(holder, NEAR, near);
  for (const material of [mesh.material].flat()) Patch.of(material, mesh);
  if (!isNew) return;

  // Before r182, shadow maps are colour textures.
  mesh.customDepthMaterial ??= new THREE.MeshDepthMaterial({ name: OUR_CASTER, ...(parseInt(THREE.REVISION) < 182 && { depthPacking: THREE.RGBADepthPacking }) });
  mesh.customDistanceMaterial ??= new THREE.MeshDistanceMaterial({ name: OUR_CASTER });
  after(mesh, 'onBeforeShadow', (renderer, _, __, ___, ____, material) => Patch.of(material, mesh).bind(renderer, mesh));
  after(mesh, 'onAfterShadow', (renderer, _, __, ___, ____, material) => void (material.name === OUR_CASTER || Patch.of(material, mesh).release(renderer)));
  after(mesh, 'onBeforeRender', (renderer, scene, camera, _, material, group) => {
    const own = Array.isArray(mesh.material) ? mesh.material[Reflect.get(group, 'materialIndex')] : mesh.material;
    const patch = Patch.of(own, mesh); // The game may have given it another since.
    if (material === own || material instanceof THREE.RawShaderMaterial) return;
    patch.bind(renderer, mesh);
    drawNow(renderer, scene, camera, mesh, patch.understudyOf(material), group);
    skipOwnDraw(mesh);
  });
}
