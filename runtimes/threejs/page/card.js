// The meshes that an impostor makes. They can be cloned, raycast and disposed of as three.js's own can.

import * as THREE from 'three';
import { copyValues } from './effects.js';
import { SolidPass } from './solid_pass.js';

/**
 * What a card needs of its impostor.
 * @typedef {object} Maker
 * @property {(card: THREE.Mesh) => void} prepare
 * @property {import('./raycast.js').Raycasts} raycasts
 */

/**
 * A pack's geometry says which asset each instance is, so a copy has its own.
 * @template {THREE.Mesh} T
 * @param {T} copy
 * @param {T} source
 * @param {boolean} recursive
 */
function copied(copy, source, recursive) {
  copy.copy(source, false);
  if (source.geometry.hasAttribute('impostorSlot')) copy.geometry = source.geometry.clone();
  copyValues(source, copy);
  for (const child of recursive ? source.children : []) if (!(child instanceof SolidPass)) copy.add(child.clone());
  return copy;
}

/**
 * @param {THREE.Mesh} card
 * @param {number} index
 */
const slotOf = ({ geometry }, index) => geometry.getAttribute('impostorSlot')?.getX(index) ?? 0;

export class Card extends THREE.Mesh {
  #maker;

  /**
   * @param {Maker} maker
   * @param {THREE.BufferGeometry} geometry
   * @param {THREE.Material | THREE.Material[]} material
   */
  constructor(maker, geometry, material) {
    super(geometry, material);
    (this.#maker = maker).prepare(this);
  }

  clone(recursive = true) {
    return copied(/** @type {this} */ (new Card(this.#maker, this.geometry, this.material)), this, recursive);
  }

  /** @type {THREE.Mesh['raycast']} */
  raycast(raycaster, intersects) {
    const hit = this.#maker.raycasts.hit(raycaster, this.matrixWorld, slotOf(this, 0));
    if (hit) intersects.push({ ...hit, object: this });
  }

  dispose() {
    this.dispatchEvent(/** @type {any} */ ({ type: 'dispose' }));
  }
}

export class Cards extends THREE.InstancedMesh {
  #maker;

  /**
   * @param {Maker} maker
   * @param {THREE.BufferGeometry} geometry
   * @param {THREE.Material | THREE.Material[]} material
   * @param {number} count
   */
  constructor(maker, geometry, material, count) {
    super(geometry, material, count);
    (this.#maker = maker).prepare(this);
  }

  clone(recursive = true) {
    return copied(/** @type {this} */ (new Cards(this.#maker, this.geometry, this.material, this.instanceMatrix.count)), this, recursive);
  }

  /** @type {THREE.Mesh['raycast']} */
  raycast(raycaster, intersects) {
    const toWorld = new THREE.Matrix4();
    for (let instanceId = 0; instanceId < this.count; instanceId++) {
      toWorld.fromArray(this.instanceMatrix.array, 16 * instanceId).premultiply(this.matrixWorld);
      const hit = this.#maker.raycasts.hit(raycaster, toWorld, slotOf(this, instanceId));
      if (hit) intersects.push({ ...hit, object: this, instanceId });
    }
  }
}
