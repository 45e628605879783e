// How WebGLRenderer draws a level's cards: each camera's own list, in a few slices that each have their shader.

import { FLAT, LEAN } from '../../common/page/card_list.js';
import { glslOf, isBehindGlass, WebglMaterials } from './webgl_materials.js';

/** @import * as THREE from 'three' */

/** @typedef {THREE.Mesh<THREE.InstancedBufferGeometry>} Cards */

export class WebglLevelMaterials extends WebglMaterials {
  #cards;

  /** @param {ConstructorParameters<typeof WebglMaterials>} given */
  constructor(...given) {
    super(...given);
    this.#cards = /** @type {import('./level_cards.js').LevelCards} */ (given[4]);
  }

  /** @param {THREE.Mesh} card */
  prepareCard(card) {
    super.prepareCard(card);
    card.onBeforeShadow = (renderer, _, __, light) => this.#select(renderer, light, card, 0);
    // What is drawn with another material, such as a scene's override, is not ours to place.
    card.onBeforeRender = () => void (/** @type {Cards} */ (card).geometry.instanceCount = 0);
  }

  /** @type {WebglMaterials['beforeDepth']} */
  beforeDepth(renderer, scene, camera, pass) {
    const card = /** @type {Cards} */ (pass.parent);
    if (isBehindGlass(renderer)) this.beforeColor(renderer, scene, camera, card);
    this.readTarget(renderer);
    // Lean cards are too small to be solid.
    const { slices, count } = this.#cards.seenBy(camera, card.matrixWorld).list;
    this.#select(renderer, camera, card, slices.find(({ size }) => size !== LEAN)?.first ?? count);
  }

  /** @type {WebglMaterials['beforeColor']} */
  beforeColor(renderer, scene, camera, object) {
    const card = /** @type {Cards} */ (object);
    const [defines, [mode, ...style]] = [this.material.defines ?? {}, this.uniforms.impostorStyle.value];
    this.readTarget(renderer);
    for (const { first, end, size } of this.#cards.seenBy(camera, card.matrixWorld).list.slices) {
      const impostorStyle = glslOf([size === LEAN ? 0 : mode, ...style]);
      if (defines.impostorStyle !== impostorStyle) this.material.needsUpdate = true; // three.js keeps each program.
      defines.impostorStyle = impostorStyle;
      this.#select(renderer, camera, card, first, end);
      this.drawColor(renderer, scene, camera, card, size <= FLAT && this.material.transparent);
    }
    card.geometry.instanceCount = 0; // For three.js's own draw, which follows.
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Camera} camera
   * @param {THREE.Mesh} card
   * @param {number} first
   * @param {number} [end]
   */
  #select(renderer, camera, card, first, end) {
    const { list, order } = this.#cards.seenBy(camera, card.matrixWorld);
    this.bindOrder(renderer, this.#cards.instances, order, first);
    /** @type {Cards} */ (card).geometry.instanceCount = (end ?? list.count) - first;
  }
}
