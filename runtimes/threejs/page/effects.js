// The wind and the game's hooks, which an impostor shares with its near meshes, and the game's value for each instance.

import * as THREE from 'three';
import { ORDER_WIDTH } from '../../common/page/card_list.js';
import { textureOf } from './float_texture.js';

/** @import { Hooks } from '../package/impostor.js' */

// Exports in different folders have different copies of this module, and may share a mesh or a material.
export const NEAR = Symbol.for('impostor near mesh');
const VALUES = Symbol.for('impostor values');

/**
 * What a mesh that fades needs to know of its asset.
 * @typedef {{ effects: Effects, uniforms: Record<string, THREE.IUniform> }} Near
 */

const HOUR = 3600; // The wind repeats after that, and a float's seconds are still finer than a frame.

/** @type {number | undefined} */
let frameSeconds;

// All passes of a frame must see one time, and they run in one task.
function clock() {
  if (frameSeconds === undefined) queueMicrotask(() => void (frameSeconds = undefined));
  return (frameSeconds ??= (performance.now() / 1000) % HOUR);
}

export class Effects {
  /** @type {Hooks} */
  hooks = {};
  /** Whether the wind is compiled in. It costs nothing until it is first set. */
  isBlown = false;
  wind = new THREE.Vector2();
  /** @type {number | undefined} The game's own time, if it gave one. */
  seconds;

  #weather = new THREE.Vector3();

  /** The wind's x and z, and the time. */
  get value() {
    return this.#weather.set(this.wind.x, this.wind.y, this.seconds ?? clock());
  }

  get moves() {
    return this.isBlown || Boolean(this.hooks.displacement) || this.defines('impostorDisplacement');
  }

  get colors() {
    return Boolean(this.hooks.surface) || this.defines('impostorSurface');
  }

  /** @param {string} hook */
  defines(hook) {
    return new RegExp(`\\b${hook}\\s*\\(`).test(this.hooks.glsl?.replace(/\/\/.*|\/\*[^]*?\*\//g, '') ?? '');
  }

  /**
   * How far from its place a part of an instance may be drawn.
   * @param {number} radius Of its frame, in the world.
   */
  reachFor(radius) {
    return (this.hooks.reach ?? 0) + 0.2 * radius * this.wind.length();
  }
}

const NO_VALUES = textureOf(new Float32Array(1), 1, 1); // Beyond it, a shader reads 0 too.

/**
 * @param {THREE.Object3D} mesh
 * @returns {THREE.DataTexture} A texel for each instance, in rows of ORDER_WIDTH.
 */
export const valuesOf = (mesh) => Reflect.get(mesh, VALUES) ?? NO_VALUES;

/**
 * @param {THREE.Object3D} mesh
 * @param {number} index
 */
export const valueAt = (mesh, index) => /** @type {Float32Array} */ (valuesOf(mesh).image.data)[index] ?? 0;

/**
 * @param {THREE.Object3D} mesh
 * @param {number} index
 * @param {number} value
 * @param {number} count How many instances it has room for.
 */
export function setValue(mesh, index, value, count) {
  if (!(Number.isInteger(index) && index >= 0 && index < count)) throw new RangeError(`this mesh has no instance ${index}`);
  if (!(value >= 0 && value <= 1)) throw new RangeError(`an instance's value is from 0 to 1, and not ${value}`);
  if (valueAt(mesh, index) === Math.fround(value)) return;
  const earlier = valuesOf(mesh);
  if (earlier === NO_VALUES || earlier.image.width * earlier.image.height < count) {
    const width = Math.min(count, ORDER_WIDTH);
    const values = new Float32Array(width * Math.ceil(count / width));
    values.set(/** @type {Float32Array} */ (earlier.image.data));
    if (earlier === NO_VALUES) /** @type {THREE.InstancedMesh} */ (mesh).addEventListener('dispose', () => valuesOf(mesh).dispose());
    else earlier.dispose();
    Reflect.set(mesh, VALUES, textureOf(values, width, 1));
  }
  const texture = valuesOf(mesh);
  /** @type {Float32Array} */ (texture.image.data)[index] = value;
  texture.needsUpdate = true;
}

/**
 * @param {THREE.Object3D} source
 * @param {THREE.Object3D} copy
 */
export function copyValues(source, copy) {
  const values = /** @type {Float32Array} */ (valuesOf(source).image.data);
  values.forEach((value, index) => setValue(copy, index, value, values.length));
}
