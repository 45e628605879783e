// How WebGLRenderer draws a level's cards: each camera's own list, in a few slices that each have their shader.

import * as THREE from 'three';
import { FLAT, LEAN } from '../../common/page/card_list.js';
import { sightOf } from './level_cards.js';
import { planesAgainst, sunlightOf } from './shadow_culling.js';
import { glslOf, isBehindGlass, WebglMaterials } from './webgl_materials.js';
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

  /** @param {ConstructorParameters<typeof WebglMaterials>} given */
  constructor(...given) {
    super(...given);
    this.#cards = /** @type {import('./level_cards.js').LevelCards} */ (given[4]);
  }

  /** @param {THREE.Mesh} card */
  prepareCard(card) {
    super.prepareCard(card);
    this.#outlineIndices ||= addSquares(card.geometry);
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
      const rest = size === LEAN ? end - ((end - first) % SQUARES_IN_INSTANCE) : end;
      for (const part of [{ first, end: rest, size }, { first: rest, end, size }].filter((each) => each.first < each.end)) {
        this.#select(renderer, card, order, part);
        this.drawColor(renderer, scene, camera, card, size <= FLAT && this.material.transparent);
      }
    }
    card.geometry.instanceCount = 0; // For three.js's own draw, which follows.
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
