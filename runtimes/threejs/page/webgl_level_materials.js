// How WebGLRenderer draws a level's cards: each camera's own list, in a few slices that each have their shader.

import * as THREE from 'three';
import { FLAT, LEAN } from '../../common/page/card_list.js';
import { sightOf } from './level_cards.js';
import { planesAgainst, sunlightOf } from './shadow_culling.js';
import { glslOf, isBehindGlass, WebglMaterials } from './webgl_materials.js';

/** @typedef {THREE.Mesh<THREE.InstancedBufferGeometry>} Cards */

/**
 * Adds a square, which has half the outline's corners to work out. Its own have a v of 1.
 * @param {THREE.BufferGeometry} geometry
 * @returns {number} How many indices the outline has.
 */
function addSquare(geometry) {
  const [uvs, indices] = [[...geometry.attributes.uv.array], [...(geometry.index?.array ?? [])]];
  geometry.setAttribute('uv', new THREE.Float32BufferAttribute([...uvs, 0, 1, 1, 1, 2, 1, 3, 1], 2));
  geometry.setAttribute('position', new THREE.Float32BufferAttribute([...geometry.attributes.position.array, ...Array(12).fill(0)], 3));
  geometry.setIndex([...indices, ...[0, 2, 1, 1, 2, 3].map((corner) => uvs.length / 2 + corner)]);
  return indices.length;
}

export class WebglLevelMaterials extends WebglMaterials {
  #cards;
  #outlineIndices = 0;

  /** @param {ConstructorParameters<typeof WebglMaterials>} given */
  constructor(...given) {
    super(...given);
    this.#cards = /** @type {import('./level_cards.js').LevelCards} */ (given[4]);
  }

  /** @param {THREE.Mesh} card */
  prepareCard(card) {
    super.prepareCard(card);
    this.#outlineIndices ||= addSquare(card.geometry);
    card.onBeforeShadow = (renderer, _, camera, shadowCamera) => {
      const sunlight = sunlightOf(renderer, card, shadowCamera);
      const seen = this.#cards.seenBy(shadowCamera, card.matrixWorld, sunlight && planesAgainst(sightOf(camera, card.matrixWorld), sunlight));
      this.#select(renderer, card, seen.order, { first: 0, end: seen.list.count, size: FLAT });
    };
    // What is drawn with another material, such as a scene's override, is not ours to place.
    card.onBeforeRender = () => void (/** @type {Cards} */ (card).geometry.instanceCount = 0);
  }

  /** @type {WebglMaterials['beforeDepth']} */
  beforeDepth(renderer, scene, camera, pass) {
    const card = /** @type {Cards} */ (pass.parent);
    if (isBehindGlass(renderer)) this.beforeColor(renderer, scene, camera, card);
    this.readTarget(renderer);
    // Lean cards are too small to be solid.
    const { list: { slices, count }, order } = this.#cards.seenBy(camera, card.matrixWorld);
    this.#select(renderer, card, order, { first: slices.find(({ size }) => size !== LEAN)?.first ?? count, end: count, size: FLAT });
  }

  /** @type {WebglMaterials['beforeColor']} */
  beforeColor(renderer, scene, camera, object) {
    const card = /** @type {Cards} */ (object);
    const [defines, [mode, ...style]] = [this.material.defines ?? {}, this.uniforms.impostorStyle.value];
    this.readTarget(renderer);
    const { list, order } = this.#cards.seenBy(camera, card.matrixWorld);
    for (const { first, end, size } of list.slices) {
      const impostorStyle = glslOf([size === LEAN ? 0 : mode, ...style]);
      if (defines.impostorStyle !== impostorStyle) this.material.needsUpdate = true; // three.js keeps each program.
      defines.impostorStyle = impostorStyle;
      this.#select(renderer, card, order, { first, end, size });
      this.drawColor(renderer, scene, camera, card, size <= FLAT && this.material.transparent);
    }
    card.geometry.instanceCount = 0; // For three.js's own draw, which follows.
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Mesh} card
   * @param {THREE.Texture} order
   * @param {import('../../common/page/card_list.js').Slice} slice
   */
  #select(renderer, card, order, { first, end, size }) {
    const { geometry } = /** @type {Cards} */ (card);
    this.bindOrder(renderer, this.#cards.instances, order, first);
    geometry.instanceCount = end - first;
    if (size === LEAN) geometry.setDrawRange(this.#outlineIndices, Infinity);
    else geometry.setDrawRange(0, this.#outlineIndices);
  }
}
