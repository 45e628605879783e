// Blended instances are drawn from back to front. The user's own arrays stay as they are: the shader finds each
// instance through a texture of their order, in another that holds them all.
//
// The order is by distance along one direction, near the camera's. That is right for any two instances on one ray,
// wherever the camera stands, so it is made again only when the camera has turned or the instances have changed.

import * as THREE from 'three';
import { ORDER_WIDTH } from '../../common/page/card_list.js';
import { sortByKey } from '../../common/page/sort_by_key.js';
import { textureOf } from './float_texture.js';

export const TEXELS_PER_INSTANCE = 4; // The three rows of its matrix, and its tint and slot.

const KEPT_ORDERS = 8; // A cube camera takes six.

/** @typedef {{ texture: THREE.DataTexture, indices: Float32Array, direction: THREE.Vector3 }} Order */
/** @typedef {{ pivot: number[], radius: number, reach: number }} Slot `reach` is how far its card can lie from its pivot. */

/**
 * @param {number} texels
 * @param {1 | 4} channels
 * @param {THREE.DataTexture} [spare] It is used again if it is large enough.
 */
function floatTexture(texels, channels, spare) {
  const rows = Math.max(Math.ceil(texels / ORDER_WIDTH), 1);
  if (spare && spare.image.height < rows) spare.dispose();
  const texture = spare && spare.image.height >= rows ? spare : textureOf(new Float32Array(channels * ORDER_WIDTH * rows), ORDER_WIDTH, channels);
  texture.needsUpdate = true;
  return { texture, values: /** @type {Float32Array} */ (texture.image.data) };
}

export class InstanceOrder {
  /** @type {Map<string, Order>} The one that was used last comes last. */
  #orders = new Map();
  /** @type {unknown[]} */
  #stamp = [];
  #feet = new Float32Array(0);
  /** @type {THREE.DataTexture | undefined} */
  #texture;
  #mesh;
  #slots;

  /** Of the largest instance's frame, in the mesh's units. */
  largestRadius = 0;
  /** No card lies farther than this from its instance's pivot. */
  largestReach = 0;

  /**
   * @param {THREE.InstancedMesh} mesh
   * @param {Slot[]} slots
   */
  constructor(mesh, slots) {
    this.#mesh = mesh;
    this.#slots = slots;
    mesh.addEventListener('dispose', () => {
      this.#forgetOrders();
      this.#texture?.dispose();
    });
  }

  /** The texture that holds them all, brought up to date. */
  instances() {
    this.#readInstances();
    return this.#texture;
  }

  /**
   * @param {THREE.Matrix4} toView From the mesh's space.
   * @returns {Order} Its direction points back at the camera.
   */
  seenBy({ elements }) {
    this.#readInstances();
    // Many instances take long to sort, so they are sorted for fewer directions: within 16 degrees, and else 3.
    const steps = this.#mesh.count > 16384 ? 3 : 16;
    const direction = new THREE.Vector3(elements[2], elements[6], elements[10]).setLength(steps).round();
    const name = direction.toArray().join();
    const order = this.#orders.get(name) ?? this.#sortedAlong(direction.normalize());
    this.#orders.delete(name);
    this.#orders.set(name, order);
    return order;
  }

  /**
   * @param {Order} order
   * @param {number} distance Along its direction.
   * @returns {number} How many instances stand before that.
   */
  countBefore({ indices, direction }, distance) {
    let [low, high] = [0, this.#feet.length / 3];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#keyOf(indices[middle], direction) >= distance) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /**
   * @param {Order} order
   * @param {number} place
   */
  footAt({ indices }, place) {
    return new THREE.Vector3().fromArray(this.#feet, 3 * indices[place]);
  }

  /**
   * @param {number} index
   * @param {THREE.Vector3} direction
   */
  #keyOf(index, { x, y, z }) {
    return this.#feet[3 * index] * x + this.#feet[3 * index + 1] * y + this.#feet[3 * index + 2] * z;
  }

  /** @param {THREE.Vector3} direction */
  #sortedAlong(direction) {
    const [oldestName, oldest] = this.#orders.size >= KEPT_ORDERS ? [...this.#orders][0] : [];
    this.#orders.delete(oldestName ?? '');
    const keys = new Float32Array(this.#feet.length / 3);
    for (let index = 0; index < keys.length; index++) keys[index] = this.#keyOf(index, direction);
    const { texture, values: indices } = floatTexture(keys.length, 1, oldest?.texture);
    sortByKey(keys, indices);
    return { texture, indices, direction };
  }

  #forgetOrders() {
    for (const { texture } of this.#orders.values()) texture.dispose();
    this.#orders.clear();
  }

  #readInstances() {
    const { instanceMatrix, instanceColor, geometry } = this.#mesh;
    const count = Math.min(this.#mesh.count, instanceMatrix.count);
    const slots = /** @type {THREE.BufferAttribute | undefined} */ (geometry.getAttribute('impostorSlot'));
    const stamp = [count, ...[instanceMatrix, instanceColor, slots].flatMap((attribute) => [attribute, attribute?.version])];
    if (stamp.every((part, index) => part === this.#stamp[index])) return;
    this.#stamp = stamp;

    const { texture, values } = floatTexture(TEXELS_PER_INSTANCE * count, 4, this.#texture);
    const [matrices, tints] = [instanceMatrix.array, instanceColor?.array];
    let hasMoved = this.#feet.length !== 3 * count;
    if (hasMoved) this.#feet = new Float32Array(3 * count);
    let largestSquared = 0;
    for (let index = 0, at = 0; index < count; index++, at += 16) {
      const slot = slots?.array[index] ?? 0;
      const { pivot, radius } = this.#slots[slot];
      for (let row = 0; row < 3; row++) {
        for (let column = 0; column < 4; column++) values[at + 4 * row + column] = matrices[at + 4 * column + row];
        values[at + 12 + row] = tints ? tints[3 * index + row] : 1;
        const foot = Math.fround(matrices[at + row] * pivot[0] + matrices[at + 4 + row] * pivot[1] + matrices[at + 8 + row] * pivot[2] + matrices[at + 12 + row]);
        hasMoved ||= foot !== this.#feet[3 * index + row];
        this.#feet[3 * index + row] = foot;
        const squared = radius * radius * (matrices[at + 4 * row] ** 2 + matrices[at + 4 * row + 1] ** 2 + matrices[at + 4 * row + 2] ** 2);
        if (squared > largestSquared) largestSquared = squared;
      }
      values[at + 15] = slot;
    }
    if (hasMoved) this.#forgetOrders(); // A new tint, or the next frame of a flipbook, keeps them.
    this.#texture = texture;
    this.largestRadius = Math.sqrt(largestSquared);
    this.largestReach = this.largestRadius * this.#slots.reduce((most, { radius, reach }) => Math.max(most, reach / radius), 0);
  }
}

/** Each mesh's order, made when it is first drawn. */
export class InstanceOrders {
  /** @type {WeakMap<THREE.InstancedMesh, InstanceOrder>} */
  #byMesh = new WeakMap();
  #slots;

  /** @param {Slot[]} slots */
  constructor(slots) {
    this.#slots = slots;
  }

  /** @param {THREE.InstancedMesh} mesh */
  of(mesh) {
    const order = this.#byMesh.get(mesh) ?? new InstanceOrder(mesh, this.#slots);
    this.#byMesh.set(mesh, order);
    return order;
  }
}
