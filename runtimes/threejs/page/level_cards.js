// What a level's materials read: a texture of all its instances, and for each camera one of those that it draws.

import * as THREE from 'three';
import { CardList, ORDER_WIDTH } from '../../common/page/card_list.js';
import { textureOf } from './float_texture.js';

/** @import { Sight, Viewer } from '../../common/page/card_list.js' */
/** @import { Placements } from '../../common/page/placements.js' */

const KEPT_LISTS = 16; // A cube camera takes six, and each shadow one.

// With parallel rays, a camera counts as a telescope from this many times its picture's height away.
const HEIGHTS_BEHIND = 4000;

/**
 * @param {THREE.Camera} camera
 * @returns {number} How far behind it that telescope stands; 0 for a camera with perspective.
 */
export const distanceBehind = ({ projectionMatrix: { elements } }) => (elements[15] === 1 ? (2 * HEIGHTS_BEHIND) / Math.abs(elements[5]) : 0);

/**
 * Only the sides count, since a shadow's casters may lie before its near plane, and the far one may be at infinity.
 * @param {THREE.Camera} camera
 * @param {THREE.Matrix4} toWorld From the level's own space.
 * @param {number} margin How far the sides move out, in that space.
 * @returns {Sight}
 */
export function sightOf(camera, toWorld, margin) {
  const toView = camera.matrixWorld.clone().invert().multiply(toWorld);
  const planeOf = (/** @type {THREE.Matrix4} */ { elements }, /** @type {number[]} */ weights) => {
    const plane = [0, 4, 8, 12].map((column) => weights.reduce((sum, weight, row) => sum + weight * elements[column + row], 0));
    return plane.map((part, at) => part / Math.hypot(plane[0], plane[1], plane[2]) + (at === 3 ? margin : 0));
  };
  const toClip = camera.projectionMatrix.clone().multiply(toView);
  const planes = [[1, 0, 0, 1], [-1, 0, 0, 1], [0, 1, 0, 1], [0, -1, 0, 1]].map((weights) => planeOf(toClip, weights));
  const far = Reflect.get(camera, 'far');
  if (Number.isFinite(far)) planes.push(planeOf(toView, [0, 0, 1, far]));
  return { planes, eye: new THREE.Vector3(0, 0, distanceBehind(camera)).applyMatrix4(toView.invert()).toArray() };
}

export class LevelCards {
  /** @type {Viewer} Until a level is updated, all its instances are impostors. */
  viewer = { place: [0, 0, 0], magnification: 0, farLimit: Infinity, showsMeshes: false };
  /** How far wind and hooks may move a part of an instance. */
  margin = 0;

  #placements;
  /** @type {Map<THREE.Camera, { list: CardList, order?: THREE.DataTexture }>} The one that was used last comes last. */
  #byCamera = new Map();

  /** @param {Placements} placements */
  constructor(placements) {
    this.#placements = placements;
    this.instances = textureOf(placements.texels, placements.width, 4);
  }

  /**
   * @param {THREE.Camera} camera
   * @param {THREE.Matrix4} toWorld
   * @param {number[][]} [planes] Further ones that a card must be inside.
   */
  seenBy(camera, toWorld, planes = []) {
    const seen = this.#byCamera.get(camera) ?? { list: new CardList(this.#placements) };
    this.#byCamera.delete(camera);
    for (const [unused, { order }] of [...this.#byCamera].slice(0, -KEPT_LISTS)) {
      order?.dispose();
      this.#byCamera.delete(unused);
    }
    this.#byCamera.set(camera, seen);

    const { list } = seen;
    const sight = sightOf(camera, toWorld, this.margin);
    const hasChanged = list.update(this.viewer, { ...sight, planes: [...sight.planes, ...planes] });
    if (seen.order?.image.data !== list.indices) {
      seen.order?.dispose();
      seen.order = textureOf(list.indices, ORDER_WIDTH, 1);
    }
    if (hasChanged) seen.order.needsUpdate = true;
    return { list, order: seen.order };
  }

  dispose() {
    this.instances.dispose();
    for (const { order } of this.#byCamera.values()) order?.dispose();
    this.#byCamera.clear();
  }
}
