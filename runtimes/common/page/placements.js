// A level's instances, from its file of placements. docs/levels.md describes that file.

export const CELL = 256; // Instances.
const RECORD_BYTES = 31;
const GROUP_BYTES = 3;
const LAST_STEP = 2 ** 21 - 1;
const SLOTS = 16384;

/** @typedef {{ center: number[], radius: number, slot: number, switchPixels: number }} PlacedAsset */

/**
 * Instances of about one size. Its cells are the leaves of a binary tree, whose nodes are runs of 2^n cells.
 * @typedef {object} Layer
 * @property {number} first
 * @property {number} count
 * @property {number} radius Of the largest.
 * @property {number} grain The length whose size on screen decides how far it is thinned, or 0.
 * @property {number} reach The largest of its instances' `reaches`.
 * @property {Float32Array[]} boxes For each height of the tree, six numbers for each node: the box round its centres.
 */

/** @param {Float32Array} cells */
function treeOfBoxes(cells) {
  const heights = [cells];
  for (let below = cells; below.length > 6; heights.push(below)) {
    const children = below;
    below = new Float32Array(6 * Math.ceil(children.length / 12)).map((_, at) => {
      const first = 2 * at - (at % 6);
      return (at % 6 < 3 ? Math.min : Math.max)(children[first], children[first + 6] ?? children[first]);
    });
  }
  return heights;
}

/**
 * @param {Float32Array} boxes
 * @param {number} node
 * @param {number[]} point
 */
export function distanceToBox(boxes, node, point) {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += Math.max(boxes[6 * node + axis] - point[axis], point[axis] - boxes[6 * node + 3 + axis], 0) ** 2;
  return Math.sqrt(sum);
}

/**
 * @param {Float32Array} spheres
 * @param {number} index
 * @param {number[]} point
 */
export const distanceToCenter = (spheres, index, point) =>
  Math.sqrt((spheres[4 * index] - point[0]) ** 2 + (spheres[4 * index + 1] - point[1]) ** 2 + (spheres[4 * index + 2] - point[2]) ** 2);

export class Placements {
  /** @type {PlacedAsset[]} */
  assets = [];
  /** @type {Layer[]} */
  layers = [];
  count = 0;
  /** It rises whenever an instance is hidden or shown. */
  version = 0;

  /** @param {DataView} file */
  constructor(file) {
    const word = (/** @type {number} */ at) => file.getUint32(at, true);
    const floats = (/** @type {number} */ at, /** @type {number} */ length) => new Float32Array(length).map((_, index) => file.getFloat32(at + 4 * index, true));
    if (word(0) !== 0x4c504d49 || word(4) !== 1) throw new RangeError('it is not version 1 of a file of placements');
    let at = 16;
    for (; this.assets.length < word(8); at += 24) {
      this.assets.push({ center: [...floats(at, 3)], radius: floats(at + 12, 1)[0], slot: word(at + 16), switchPixels: word(at + 20) });
    }
    let cellsAt = at + 12 * word(12);
    for (; this.layers.length < word(12); at += 12) {
      const [count, [radius, grain]] = [word(at), floats(at + 4, 2)];
      const cells = floats(cellsAt, 6 * Math.ceil(count / CELL));
      this.layers.push({ first: this.count, count, radius, grain, reach: 0, boxes: treeOfBoxes(cells) });
      this.count += count;
      cellsAt += cells.byteLength;
    }
    const groupsOf = (/** @type {Layer} */ layer) => GROUP_BYTES * (layer.count >> 2);
    let groupsAt = cellsAt + RECORD_BYTES * this.count;
    if (file.byteLength !== this.layers.reduce((end, layer) => end + groupsOf(layer), groupsAt)) throw new RangeError('its length is not that of its placements');

    /** The width of the texture that `texels` fills. It grows, so that the height stays within every GPU's limit. */
    this.width = Math.max(2 ** Math.ceil(Math.log2(4 * this.count) / 2), 4);
    /** Four for each instance: the rows of its matrix; then its tint, its slot and 16384 times its rank, its grain, and its group. */
    this.texels = new Float32Array(4 * this.width * Math.ceil((4 * this.count) / this.width));
    /** The centre and the radius of each one's frame. */
    this.spheres = new Float32Array(4 * this.count);
    /** Times the pixels that a unit has at a distance of 1, each is the distance at which that instance's switch starts. */
    this.reaches = new Float32Array(this.count);
    this.assetOf = new Uint16Array(this.count);
    this.hidden = new Uint8Array(this.count);
    for (const layer of this.layers) {
      this.#readLayer(layer, file, cellsAt, groupsAt);
      groupsAt += groupsOf(layer);
    }
  }

  /**
   * @param {Layer} layer
   * @param {DataView} file
   * @param {number} recordsAt
   * @param {number} groupsAt Those of this layer.
   */
  #readLayer(layer, file, recordsAt, groupsAt) {
    const { texels, spheres } = this;
    const [cells] = layer.boxes;
    for (let place = 0; place < layer.count; place++) {
      const index = layer.first + place;
      const [at, to, box] = [recordsAt + RECORD_BYTES * index, 16 * index, 6 * Math.floor(place / CELL)];
      const low = file.getUint32(at, true);
      const high = file.getUint32(at + 4, true);
      const { center, radius, slot, switchPixels } = this.assets[(this.assetOf[index] = file.getUint16(at + 26, true))];
      const unit = layer.radius / radius / 32767;
      let [x, y, z] = [0, 0, 0]; // The axes' squared lengths.
      for (let row = 0; row < 3; row++) {
        const steps = (row === 0 ? low : row === 1 ? (low >>> 21) | (high << 11) : high >>> 10) & LAST_STEP;
        const middle = cells[box + row] + (steps / LAST_STEP) * (cells[box + 3 + row] - cells[box + row]);
        const a = (texels[to + 4 * row] = unit * file.getInt16(at + 8 + 2 * row, true));
        const b = (texels[to + 4 * row + 1] = unit * file.getInt16(at + 14 + 2 * row, true));
        const c = (texels[to + 4 * row + 2] = unit * file.getInt16(at + 20 + 2 * row, true));
        texels[to + 4 * row + 3] = middle - a * center[0] - b * center[1] - c * center[2];
        spheres[4 * index + row] = middle;
        x += a * a;
        y += b * b;
        z += c * c;
      }
      spheres[4 * index + 3] = radius * Math.sqrt(Math.max(x, y, z));
      layer.reach = Math.max(layer.reach, (this.reaches[index] = (2 * radius * Math.sqrt(y)) / switchPixels));
      texels[to + 12] = file.getUint32(at + 27) & 0xffffff;
      // An instance stands for up to 2^rank. The first stands for the whole layer.
      texels[to + 13] = slot + SLOTS * (31 - Math.clz32(place === 0 ? layer.count : place & -place));
      texels[to + 14] = layer.grain;
      if (place % 4 === 0 && place + 4 <= layer.count) texels[to + 15] = file.getUint32(groupsAt + (GROUP_BYTES * place) / 4 - 1, true) >>> 8;
    }
  }

  /** @returns {Placements} The same instances, which are hidden and shown apart from these. */
  copy() {
    return Object.assign(Object.create(Placements.prototype), this, { hidden: this.hidden.slice() });
  }

  /**
   * Visits the instances of each cell that passes a test, with all the nodes above it.
   * @param {(layer: Layer, boxes: Float32Array, node: number) => boolean} mayHold
   * @param {(index: number) => void} visit
   */
  forEachIn(mayHold, visit) {
    const descend = (/** @type {Layer} */ layer, /** @type {number} */ height, /** @type {number} */ node) => {
      if (6 * node >= layer.boxes[height].length || !mayHold(layer, layer.boxes[height], node)) return;
      if (height > 0) return void [0, 1].forEach((child) => descend(layer, height - 1, 2 * node + child));
      for (let place = node * CELL; place < Math.min((node + 1) * CELL, layer.count); place++) visit(layer.first + place);
    };
    for (const layer of this.layers) descend(layer, layer.boxes.length - 1, 0);
  }
}
