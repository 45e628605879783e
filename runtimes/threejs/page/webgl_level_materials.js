// How WebGLRenderer draws a level's cards: each camera's own list, in a few slices that each have their shader.

import * as THREE from 'three';
import { FLAT, LEAN } from '../../common/page/card_list.js';
import { sightOf } from './level_cards.js';
import { planesAgainst, sunlightOf } from './shadow_culling.js';
import { drawNow } from './webgl_draws.js';
import { isBehindGlass, WebglMaterials } from './webgl_materials.js';
import { SQUARES_IN_INSTANCE } from './webgl_shaders.js';

/** @typedef {THREE.Mesh<THREE.InstancedBufferGeometry>} Cards */

const SQUARE = [0, 2, 1, 1, 2, 3];

/**
 * Adds the squares of lean cards, which have half the outline's corners to work out. A corner's v is its square's number, from 1.
 * @param {THREE.BufferGeometry} geometry
 * @returns {number} How many indices the outline has.
 */
function addSquares(geometry) {
  const [uvs, indices] = [[...geometry.attributes.uv.array], [...(geometry.index?.array ?? [])]];
  const outlineIndices = indices.length;
  for (let square = 1; square <= SQUARES_IN_INSTANCE; square++) {
    indices.push(...SQUARE.map((corner) => uvs.length / 2 + corner));
    uvs.push(0, square, 1, square, 2, square, 3, square);
  }
  geometry.setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2));
  geometry.setAttribute('position', new THREE.Float32BufferAttribute([...geometry.attributes.position.array, ...Array(12 * SQUARES_IN_INSTANCE).fill(0)], 3));
  geometry.setIndex(indices);
  return outlineIndices;
}

export class WebglLevelMaterials extends WebglMaterials {
  #cards;
  #outlineIndices = 0;

  /** @param {import('./impostor.js').Parts} parts */
  constructor(parts) {
    super(parts);
    this.#cards = /** @type {import('./level_cards.js').LevelCards} */ (parts.cards);
  }

  /** @param {THREE.Mesh} card */
  prepareCard(card) {
    super.prepareCard(card);
    this.#outlineIndices ||= addSquares(card.geometry);
  }

  /** @type {WebglMaterials['beforeShadow']} */
  beforeShadow(renderer, camera, shadowCamera, card) {
    const sunlight = sunlightOf(renderer, card, shadowCamera);
    const seen = this.#cards.seenBy(shadowCamera, card.matrixWorld, sunlight && planesAgainst(sightOf(camera, card.matrixWorld, this.#cards.margin), sunlight));
    this.#select(renderer, card, seen.order, { first: 0, end: seen.list.count, size: FLAT });
  }

  /** @type {WebglMaterials['beforeUnderstudy']} */
  beforeUnderstudy(renderer, camera, card) {
    const { list, order } = this.#cards.seenBy(camera, card.matrixWorld);
    this.#select(renderer, card, order, { first: 0, end: list.count, size: FLAT });
  }

  /** @type {WebglMaterials['beforeDepth']} */
  beforeDepth(renderer, scene, camera, pass, material) {
    const card = /** @type {Cards} */ (pass.parent);
    if (isBehindGlass(renderer)) this.beforeColor(renderer, scene, camera, card, material);
    this.readTarget(renderer, card);
    // Lean cards are too small to be solid.
    const { list: { slices, count }, order } = this.#cards.seenBy(camera, card.matrixWorld);
    this.#select(renderer, card, order, { first: slices.find(({ size }) => size !== LEAN)?.first ?? count, end: count, size: FLAT });
  }

  /** @type {WebglMaterials['beforeColor']} */
  beforeColor(renderer, scene, camera, card, material) {
    this.readTarget(renderer, card);
    const { list, order } = this.#cards.seenBy(camera, card.matrixWorld);
    for (const { first, end, size } of list.slices) {
      const rest = size === LEAN ? end - ((end - first) % SQUARES_IN_INSTANCE) : end;
      for (const part of [{ first, end: rest, size }, { first: rest, end, size }].filter((each) => each.first < each.end)) {
        this.#select(renderer, card, order, part);
        drawNow(renderer, scene, camera, card, material.chooseVariant(size <= FLAT && material.transparent, size === LEAN));
      }
    }
    /** @type {Cards} */ (card).geometry.instanceCount = 0; // For three.js's own draw, which follows.
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Mesh} card
   * @param {THREE.Texture} order
   * @param {import('../../common/page/card_list.js').Slice} slice Lean cards must fill whole instances, or less than one.
   */
  #select(renderer, card, order, { first, end, size }) {
    const { geometry } = /** @type {Cards} */ (card);
    this.bindOrder(renderer, this.#cards.instances, order, first);
    const inInstance = size === LEAN ? Math.min(end - first, SQUARES_IN_INSTANCE) : 1;
    geometry.instanceCount = (end - first) / inInstance;
    if (size === LEAN) geometry.setDrawRange(this.#outlineIndices, SQUARE.length * inInstance);
    else geometry.setDrawRange(0, this.#outlineIndices);
  }
}
