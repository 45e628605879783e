// How WebGLRenderer draws an impostor's cards.

import * as THREE from 'three';
import { CardMaterial } from './card_material.js';
import { drawWithOthers, SortedView, waitingMeshes } from './draw_slices.js';
import { valuesOf } from './effects.js';
import { InstanceOrders } from './instance_order.js';
import { sourcesOf } from './pack_table.js';
import { COLUMNS } from './shader_inputs.js';
import { SolidPass } from './solid_pass.js';
import { drawNow, forgetUniforms, skipOwnDraw } from './webgl_draws.js';
import { effectsGlsl } from './webgl_effects.js';
import { fadeOut } from './webgl_near.js';

/** @import { Parts } from './impostor.js' */

const glslOf = (/** @type {Iterable<number>} */ vector) => `vec4(${[...vector]})`;
const defined = (/** @type {Record<string, string | boolean>} */ macros) =>
  Object.entries(macros).map(([name, value]) => (value ? `#define ${name} ${value}\n` : '')).join('');

/** @type {WeakMap<THREE.WebGLRenderer, number>} */
const canvasSamples = new WeakMap();

/** @param {THREE.WebGLRenderer} renderer While it draws. */
function samplesOf(renderer) {
  const [target, gl] = [renderer.getRenderTarget(), renderer.getContext()];
  if (!target && !canvasSamples.has(renderer)) canvasSamples.set(renderer, gl.getParameter(gl.SAMPLES));
  return Math.max(Math.min(target?.samples ?? canvasSamples.get(renderer) ?? 1, renderer.capabilities.maxSamples), 1);
}

/**
 * Whether three.js is drawing what materials with `transmission` will show. It says so only by its target's settings.
 * @param {THREE.WebGLRenderer} renderer
 */
export function isBehindGlass(renderer) {
  const target = renderer.getRenderTarget();
  return Boolean(target?.texture.generateMipmaps && !target.resolveDepthBuffer && !target.resolveStencilBuffer);
}

export class WebglMaterials {
  /** It rises whenever the shaders' text changes. */
  revision = 0;
  effectsGlsl = '';
  fadeOut = fadeOut;

  #orders;
  #constants;
  #blends;

  /** @param {Parts} parts */
  constructor({ uniforms, settings, slots, table, cards, effects, counted }) {
    /** @type {Record<string, THREE.IUniform>} */
    this.uniforms = {
      ...uniforms,
      impostorWeather: effects,
      impostorValues: { value: null },
      impostorViewportHeight: { value: 1 },
      impostorInstances: { value: null },
      impostorOrder: { value: null },
      impostorFirst: { value: 0 },
    };
    this.effects = effects;
    this.counted = counted;
    this.#orders = new InstanceOrders(slots);
    this.#blends = Boolean(settings.transparent);
    // The maps are compiled in, and so is whatever all slots of a pack share.
    const [, hasOrm, emission, hasTranslucency] = uniforms.impostorMaps.value;
    const inputs = table
      ? sourcesOf(table).map((source, column) => [COLUMNS[column], Array.isArray(source) ? glslOf(source) : `impostorColumn${source}`])
      : ['impostorMaps', 'impostorDepthChannel', 'impostorFinish', 'impostorEmission'].map((name) => [name, glslOf(uniforms[name].value)]);
    this.#constants = defined({
      ...Object.fromEntries(inputs),
      impostorStyle: false,
      IMPOSTOR_PACK: Boolean(table),
      IMPOSTOR_LEVEL: Boolean(cards),
      IMPOSTOR_ORM: hasOrm > 0,
      IMPOSTOR_EMISSIVE: emission > 0,
      IMPOSTOR_TRANSLUCENCY: hasTranslucency > 0,
    });
    this.material = counted(new CardMaterial(this, settings));
  }

  /** @param {import('../package/impostor.js').Hooks} hooks */
  checkHooks({ displacement, surface }) {
    if (displacement || surface) throw new Error('WebGLRenderer takes hooks as text, in `glsl`; functions are for WebGPURenderer');
  }

  /** After the mode or the effects have changed. What is not used costs nothing, since it is not compiled in. */
  restyle() {
    this.effectsGlsl = effectsGlsl(this.effects);
    this.revision++;
  }

  /** @param {{ sorts?: boolean, isFlat?: boolean, isLean?: boolean, isTested?: boolean }} variant */
  headerFor({ sorts = false, isFlat = false, isLean = false, isTested = false }) {
    const [mode, card, taps, alpha] = this.uniforms.impostorStyle.value;
    const impostorStyle = glslOf([isLean ? 0 : mode, card, taps, isTested ? 0 : alpha]);
    return this.#constants + defined({ impostorStyle, IMPOSTOR_SORTS: sorts && this.#blends, IMPOSTOR_FLAT: isFlat });
  }

  /**
   * @param {THREE.Mesh} card
   * @returns {CardMaterial} Its own, or the first while the game has put another in its place.
   */
  materialOf({ material }) {
    return material instanceof CardMaterial && material.belongsTo(this) ? material : this.material;
  }

  /** @param {THREE.Mesh} card */
  prepareCard(card) {
    // Code that walks a scene may give every mesh a caster for its wind. A card's follows the patch of its own material.
    Object.defineProperties(card, {
      customDepthMaterial: { get: () => this.materialOf(card).shadowMaterial, set() {} },
      customDistanceMaterial: { get: () => this.materialOf(card).pointShadowMaterial, set() {} },
    });
    card.onBeforeShadow = (renderer, _, camera, shadowCamera, __, caster) => {
      this.materialOf(card).refreshed(caster);
      this.bindValues(renderer, card);
      this.beforeShadow(renderer, camera, shadowCamera, card);
    };
    card.onBeforeRender = (renderer, scene, camera, _, material) => {
      if (material instanceof CardMaterial) return;
      if (!(material instanceof THREE.RawShaderMaterial)) {
        this.readTarget(renderer, card);
        this.beforeUnderstudy(renderer, camera, card);
        drawNow(renderer, scene, camera, card, this.materialOf(card).understudyOf(material));
      }
      skipOwnDraw(card);
    };
    if (!this.#blends) return;
    const pass = new SolidPass(card.geometry, this.material.solidMaterial);
    pass.onBeforeRender = (_, __, ___, ____, material) => void (material === pass.material || skipOwnDraw(pass));
    card.add(pass);
  }

  /** @type {(renderer: THREE.WebGLRenderer, camera: THREE.Camera, shadowCamera: THREE.Camera, card: THREE.Mesh) => void} */
  beforeShadow() {}

  /** @type {(renderer: THREE.WebGLRenderer, camera: THREE.Camera, card: THREE.Mesh) => void} */
  beforeUnderstudy() {}

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Mesh} card
   */
  readTarget(renderer, card) {
    this.uniforms.impostorSamples.value = samplesOf(renderer);
    this.uniforms.impostorViewportHeight.value = renderer.getCurrentViewport(new THREE.Vector4()).w;
    this.bindValues(renderer, card);
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Mesh} card
   */
  bindValues(renderer, card) {
    if (this.uniforms.impostorValues.value !== valuesOf(card)) forgetUniforms(renderer);
    this.uniforms.impostorValues.value = valuesOf(card);
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Texture | undefined} instances
   * @param {THREE.Texture} order
   * @param {number} first
   */
  bindOrder(renderer, instances, order, first) {
    this.uniforms.impostorInstances.value = instances;
    this.uniforms.impostorOrder.value = order;
    this.uniforms.impostorFirst.value = first;
    forgetUniforms(renderer);
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {SortedView} view
   * @param {number} first
   */
  #startAt(renderer, { card, order }, first) {
    this.bindValues(renderer, card);
    this.bindOrder(renderer, this.#orders.of(card).instances(), order.texture, first);
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {THREE.InstancedMesh} card
   */
  #viewOf(renderer, scene, camera, card) {
    return new SortedView(card, this.#orders.of(card), this.effects, camera, this.uniforms.impostorViewportHeight.value, (view, first, end, isFlat) => {
      const { count } = card;
      this.#startAt(renderer, view, first);
      card.count = end - first;
      drawNow(renderer, scene, camera, card, this.materialOf(card).chooseVariant(isFlat));
      card.count = count;
    });
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {SolidPass} pass
   * @param {CardMaterial} material
   */
  beforeDepth(renderer, scene, camera, pass, material) {
    const card = /** @type {THREE.Mesh} */ (pass.parent);
    this.readTarget(renderer, card);
    // Glass shows only opaque objects, so there this pass brings the colour along.
    const drawsColor = isBehindGlass(renderer);
    if (!(card instanceof THREE.InstancedMesh)) return drawsColor ? drawNow(renderer, scene, camera, card, material.chooseVariant(false)) : undefined;
    const view = this.#viewOf(renderer, scene, camera, card);
    if (drawsColor) view.draw(view.first, view.end);
    else waitingMeshes(renderer, camera).set(card, view);
    this.#startAt(renderer, view, view.first);
    pass.drawnCount = view.end - view.first;
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {THREE.Mesh} card
   * @param {CardMaterial} material
   */
  beforeColor(renderer, scene, camera, card, material) {
    this.readTarget(renderer, card);
    if (!(card instanceof THREE.InstancedMesh && this.#blends)) return void material.chooseVariant(false);
    const waiting = waitingMeshes(renderer, camera);
    const view = waiting.get(card);
    waiting.delete(card);
    if (view !== null) drawWithOthers(waiting, view ?? this.#viewOf(renderer, scene, camera, card));
    skipOwnDraw(card);
  }
}
