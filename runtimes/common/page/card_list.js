// The cards of a level that one camera draws, from back to front. All is in the level's own space.

import { CELL, distanceToBox, distanceToCenter } from './placements.js';
import { sortByKey } from './sort_by_key.js';

/** @import { Layer, Placements } from './placements.js' */

// Up to the first size on screen, in pixels, a card takes the leanest shader. Up to the second it has one flat depth,
// and so keeps the early depth test.
const LEAN_PIXELS = 8;
export const FLAT_PIXELS = 24;
export const [LEAN, FLAT, LARGE] = [0, 1, 2];
const MOST_SLICES = 32;
export const FADE_END = 1.15; // Times the distance at which the switch starts.
export const ORDER_WIDTH = 2048; // Of a texture of instances' numbers. WebGL 2 promises no more.

/**
 * Whose eyes decide the detail. With parallel rays it stands far behind the camera.
 * @typedef {object} Viewer
 * @property {number[]} place
 * @property {number} magnification The pixels that a unit has at a distance of 1.
 * @property {number} farLimit
 * @property {boolean} showsMeshes
 */

/**
 * @typedef {object} Sight
 * @property {number[][]} planes Each is a unit normal that points inwards, and an offset.
 * @property {number[]} eye The cards are sorted by their distance from it.
 */

/** @typedef {{ first: number, end: number, size: number }} Slice `size` is LEAN, FLAT or LARGE. */

/**
 * How often the instances have been halved where a layer's grain is so large on screen. It must be no more than
 * impostorStandIn() works out.
 * @param {number} pixels
 */
function halvingsAt(pixels) {
  const octaves = Math.log2(2.35 / pixels);
  return pixels > 0 ? Math.min(Math.max(Math.floor(2 + octaves * (octaves < 0 ? 3.5 : 2)), 0), 30) : 0;
}

/**
 * @param {number[][]} planes
 * @param {Float32Array} boxes
 * @param {number} node
 * @param {number} margin
 */
export function isBoxInSight(planes, boxes, node, margin) {
  for (const plane of planes) {
    let reach = plane[3] + margin;
    for (let axis = 0; axis < 3; axis++) reach += plane[axis] * boxes[6 * node + axis + (plane[axis] > 0 ? 3 : 0)];
    if (reach < 0) return false;
  }
  return true;
}

/**
 * @param {number[][]} planes
 * @param {Float32Array} spheres
 * @param {number} index
 * @param {number} margin
 */
export function isCenterInSight(planes, spheres, index, margin) {
  for (let side = 0, at = 4 * index; side < planes.length; side++) {
    const plane = planes[side];
    if (plane[0] * spheres[at] + plane[1] * spheres[at + 1] + plane[2] * spheres[at + 2] + plane[3] < -margin) return false;
  }
  return true;
}

export class CardList {
  /** The instances' numbers, in their order. Its length is a multiple of ORDER_WIDTH, and it is replaced when it must grow. */
  indices = new Float32Array(ORDER_WIDTH);
  count = 0;
  /** @type {Slice[]} */
  slices = [];

  #placements;
  #stamp = '';
  // What is to be sorted: single cards by their numbers, and whole runs of lean ones by -1 less their place in #runs.
  #items = { count: 0, values: new Int32Array(1024), keys: new Float32Array(1024), sizes: new Uint8Array(1024) };
  /** @type {Float32Array[]} */
  #runs = [];
  /** @type {Map<string, Float32Array>[]} The sorted runs of this list, and of the last. */
  #kept = [new Map(), new Map()];

  /** @param {Placements} placements */
  constructor(placements) {
    this.#placements = placements;
  }

  /**
   * @param {Viewer} viewer
   * @param {Sight} sight
   * @returns {boolean} False if the list is as it was.
   */
  update(viewer, sight) {
    const stamp = JSON.stringify([viewer, sight, this.#placements.version]);
    if (stamp === this.#stamp) return false;
    this.#stamp = stamp;
    this.#items.count = this.#runs.length = 0;
    this.#kept = [new Map(), this.#kept[0]];
    for (const layer of this.#placements.layers) this.#visit(layer, layer.boxes.length - 1, 0, viewer, sight);
    this.#writeInOrder();
    return true;
  }

  /**
   * @param {Layer} layer
   * @param {number} height
   * @param {number} node
   * @param {Viewer} viewer
   * @param {Sight} sight
   * @returns {void}
   */
  #visit(layer, height, node, viewer, sight) {
    const boxes = layer.boxes[height];
    if (6 * node >= boxes.length) return;
    const distance = distanceToBox(boxes, node, viewer.place);
    const magnification = viewer.magnification / distance;
    // A card that stands for others reaches several pixels to each side, whatever its own size.
    const diagonal = Math.hypot(boxes[6 * node + 3] - boxes[6 * node], boxes[6 * node + 4] - boxes[6 * node + 1], boxes[6 * node + 5] - boxes[6 * node + 2]);
    const blur = viewer.magnification > 0 ? (6 * (distance + diagonal)) / viewer.magnification : 0;
    if (distance > viewer.farLimit || !isBoxInSight(sight.planes, boxes, node, layer.radius + blur)) return;
    const halvings = halvingsAt(layer.grain * magnification);
    if (height > halvings) {
      this.#visit(layer, height - 1, 2 * node, viewer, sight);
      return this.#visit(layer, height - 1, 2 * node + 1, viewer, sight);
    }
    const [span, stride] = [CELL * 2 ** height, 2 ** halvings];
    const [first, end] = [layer.first + Math.ceil((node * span) / stride) * stride, layer.first + Math.min((node + 1) * span, layer.count)];
    const isLean = magnification > 0 && 2 * layer.radius * magnification <= LEAN_PIXELS && distance > layer.reach * viewer.magnification * FADE_END;
    if (!isLean) return this.#addCards(first, end, stride, viewer, sight);
    const towards = sight.eye.map((part, axis) => part - (boxes[6 * node + axis] + boxes[6 * node + 3 + axis]) / 2);
    this.#add(-this.#runs.push(this.#sortedRun(first, end, stride, towards)), Math.hypot(...towards), LEAN);
  }

  /**
   * @param {number} first
   * @param {number} end
   * @param {number} stride
   * @param {Viewer} viewer
   * @param {Sight} sight
   */
  #addCards(first, end, stride, { place, magnification, farLimit, showsMeshes }, { planes, eye }) {
    const { spheres, reaches, hidden } = this.#placements;
    for (let index = first; index < end; index += stride) {
      const [radius, distance] = [spheres[4 * index + 3], distanceToCenter(spheres, index, place)];
      if (hidden[index] || distance > farLimit || (showsMeshes && distance < 0.99 * reaches[index] * magnification)) continue;
      const pixels = magnification > 0 ? (2 * radius * magnification) / distance : Infinity;
      if (isCenterInSight(planes, spheres, index, radius * (1 + 4 / pixels))) {
        this.#add(index, distanceToCenter(spheres, index, eye), pixels > FLAT_PIXELS ? LARGE : pixels > LEAN_PIXELS ? FLAT : LEAN);
      }
    }
  }

  /**
   * The order along one direction is right for any two cards on a ray near it, so it is kept until that has turned.
   * @param {number} first
   * @param {number} end
   * @param {number} stride
   * @param {number[]} towards
   */
  #sortedRun(first, end, stride, towards) {
    const { spheres, hidden, version } = this.#placements;
    const length = Math.hypot(...towards);
    const [x, y, z] = towards.map((part) => Math.round((3 * part) / length));
    const name = `${first} ${end} ${stride} ${x} ${y} ${z} ${version}`;
    let run = this.#kept[1].get(name);
    if (!run) {
      const keyOf = (/** @type {number} */ index) => x * spheres[4 * index] + y * spheres[4 * index + 1] + z * spheres[4 * index + 2];
      const shown = [];
      for (let index = first; index < end; index += stride) if (!hidden[index]) shown.push(index);
      run = Float32Array.from(shown.sort((a, b) => keyOf(a) - keyOf(b)));
    }
    this.#kept[0].set(name, run);
    return run;
  }

  /**
   * @param {number} value
   * @param {number} distance
   * @param {number} size
   */
  #add(value, distance, size) {
    const items = this.#items;
    if (items.count === items.keys.length) {
      const [values, keys, sizes] = [new Int32Array(2 * items.count), new Float32Array(2 * items.count), new Uint8Array(2 * items.count)];
      values.set(items.values);
      keys.set(items.keys);
      sizes.set(items.sizes);
      Object.assign(items, { values, keys, sizes });
    }
    items.values[items.count] = value;
    items.keys[items.count] = -distance;
    items.sizes[items.count++] = size;
  }

  // Each slice is a draw call, and takes the shader of its largest card.
  #writeInOrder() {
    const { count, values, keys, sizes } = this.#items;
    const order = new Float32Array(count);
    sortByKey(keys.subarray(0, count), order);
    const total = this.#runs.reduce((sum, run) => sum + run.length - 1, count);
    if (total > this.indices.length) this.indices = new Float32Array(ORDER_WIDTH * Math.ceil((1.25 * total) / ORDER_WIDTH));
    this.slices = [];
    this.count = 0;
    for (let place = 0, first = 0, size = LEAN; place < count; place++) {
      const value = values[order[place]];
      if (value >= 0) this.indices[this.count++] = value;
      else this.indices.set(this.#runs[-1 - value], (this.count += this.#runs[-1 - value].length) - this.#runs[-1 - value].length);
      size = Math.max(size, sizes[order[place]]);
      if (this.count - first < total / MOST_SLICES && place + 1 < count) continue;
      const last = this.slices.at(-1);
      if (last?.size === size) last.end = this.count;
      else if (first < this.count) this.slices.push({ first, end: this.count, size });
      [first, size] = [this.count, LEAN];
    }
  }
}
