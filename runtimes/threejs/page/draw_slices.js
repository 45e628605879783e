// How WebGLRenderer draws blended instances: in slices by distance, from back to front. Where the instances of several
// meshes mingle, their slices take turns, so that no kind of tree is painted over all the others.

import * as THREE from 'three';
import { FLAT_PIXELS } from '../../common/page/card_list.js';

/** @import { Effects } from './effects.js' */
/** @import { InstanceOrder } from './instance_order.js' */

const MOST_SLICES = 16;
const MOST_DRAWS = 96; // Many meshes get fewer slices each.

// Exports in different folders have different copies of this module, so they meet on the renderer.
const WAITING = Symbol.for('impostor meshes, by camera');

/** A mesh's instances in their order for one camera. Depths are distances along its line of sight. */
export class SortedView {
  #instances;
  #fromView;

  /**
   * @param {THREE.InstancedMesh} card
   * @param {InstanceOrder} instances
   * @param {Effects} effects
   * @param {THREE.Camera} camera
   * @param {number} viewportHeight
   * @param {(view: SortedView, first: number, end: number, isFlat: boolean) => void} drawRange
   */
  constructor(card, instances, effects, { matrixWorldInverse, projectionMatrix }, viewportHeight, drawRange) {
    const toView = new THREE.Matrix4().multiplyMatrices(matrixWorldInverse, card.matrixWorld);
    this.card = card;
    this.order = instances.seenBy(toView);
    this.drawRange = drawRange;
    this.#instances = instances;
    this.#fromView = toView.clone().invert();

    const [least, most] = spanOfView(projectionMatrix.clone().multiply(toView), this.order.direction);
    const scale = card.matrixWorld.getMaxScaleOnAxis();
    const reach = instances.largestReach + effects.reachFor(instances.largestRadius * scale) / scale;
    /** Those before this place in the order are out of view, and so are those from `end` on. */
    this.first = instances.countBefore(this.order, least - reach);
    this.end = instances.countBefore(this.order, most + reach);
    // The largest instance has this size at a depth of 1, or with parallel rays at any.
    const pixels = instances.largestRadius * toView.getMaxScaleOnAxis() * Math.abs(projectionMatrix.elements[5]) * viewportHeight;
    const isParallel = projectionMatrix.elements[15] === 1;
    this.firstLarge = isParallel ? (pixels > FLAT_PIXELS ? this.first : this.end) : this.placeAt(pixels / FLAT_PIXELS);
    this.depths = [this.first, this.end - 1].map((place) => -instances.footAt(this.order, place).applyMatrix4(toView).z);
  }

  /** @param {number} depth */
  placeAt(depth) {
    const distance = new THREE.Vector3(0, 0, -depth).applyMatrix4(this.#fromView).dot(this.order.direction);
    return THREE.MathUtils.clamp(this.#instances.countBefore(this.order, distance), this.first, this.end);
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  draw(first, end) {
    const firstLarge = THREE.MathUtils.clamp(this.firstLarge, first, end);
    if (first < firstLarge) this.drawRange(this, first, firstLarge, true);
    if (firstLarge < end) this.drawRange(this, firstLarge, end, false);
  }
}

/**
 * The least and the greatest distance along a direction of all that a camera sees.
 * @param {THREE.Matrix4} toClip
 * @param {THREE.Vector3} direction
 */
function spanOfView(toClip, direction) {
  const fromClip = toClip.invert();
  const corners = Array.from({ length: 12 }, (_, at) => new THREE.Vector4(at & 1 ? 1 : -1, at & 2 ? 1 : -1, (at >> 2) - 1, 1).applyMatrix4(fromClip));
  if (corners.some(({ w }) => !(w > 0))) return [-Infinity, Infinity]; // It has no far plane, or a reversed depth.
  const distances = corners.map(({ x, y, z, w }) => (x * direction.x + y * direction.y + z * direction.z) / w);
  return [Math.min(...distances), Math.max(...distances)];
}

/** @param {SortedView[]} all */
function drawInTurns(all) {
  const views = all.filter(({ first, end }) => first < end).sort((a, b) => b.depths[0] + b.depths[1] - a.depths[0] - a.depths[1]);
  const slices = views.length > 1 ? THREE.MathUtils.clamp(Math.floor(MOST_DRAWS / views.length), 1, MOST_SLICES) : 1;
  const depths = views.flatMap((view) => view.depths).filter(Number.isFinite);
  // Near slices are thinner, as they are larger on screen.
  const farthest = Math.max(...depths);
  const nearest = Math.max(Math.min(...depths), farthest / 100);
  const places = views.map(({ first }) => first);
  for (let slice = 1; slice <= slices; slice++) {
    const depth = farthest * (nearest / farthest) ** (slice / slices);
    views.forEach((view, index) => {
      const end = slice < slices && farthest > 0 ? Math.max(view.placeAt(depth), places[index]) : view.end;
      view.draw(places[index], end);
      places[index] = end;
    });
  }
}

/**
 * The meshes whose depth has been drawn for this camera, until their own turn. One whose colour has been drawn has null.
 * @param {THREE.WebGLRenderer} renderer
 * @param {THREE.Camera} camera
 * @returns {Map<THREE.InstancedMesh, SortedView | null>}
 */
export function waitingMeshes(renderer, camera) {
  const byCamera = Reflect.get(renderer, WAITING) ?? new WeakMap();
  Reflect.set(renderer, WAITING, byCamera);
  if (!byCamera.has(camera)) byCamera.set(camera, new Map());
  return byCamera.get(camera);
}

/**
 * Draws a mesh whose turn has come, and with it all that wait with the same render order.
 * @param {ReturnType<typeof waitingMeshes>} waiting
 * @param {SortedView} view
 */
export function drawWithOthers(waiting, view) {
  const others = [...waiting.values()].filter((other) => other?.card.renderOrder === view.card.renderOrder).flatMap((other) => other ?? []);
  for (const { card } of others) waiting.set(card, null);
  drawInTurns([view, ...others]);
}
