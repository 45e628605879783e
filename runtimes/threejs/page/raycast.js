// Where a ray meets the model that a card shows. It follows the ray through the depth of the nearest view.

import * as THREE from 'three';
import { decodeBlocks } from './decode_blocks.js';

/** @import { Manifest } from './impostor.js' */

const STEPS_IN_RADIUS = 48;
const THICKNESS = 0.2; // In radii. What lies farther behind a view's surface is taken for empty.
const LEAST_COVERAGE = 0.4;

/** @type {Map<number, [string, number]>} Each format that decodeBlocks() takes, and its bytes in a block. */
const BLOCKS = new Map([[THREE.RGBA_S3TC_DXT1_Format, ['bc1', 8]], [THREE.RGBA_S3TC_DXT5_Format, ['bc3', 16]], [THREE.RED_RGTC1_Format, ['bc4', 8]]]);

const isReadable = (/** @type {THREE.Texture} */ texture) => texture instanceof THREE.DataTexture || BLOCKS.has(texture.format);

/**
 * @param {THREE.Texture} texture
 * @param {number[]} place Of the map in it: a corner and a size.
 * @param {number} u
 * @param {number} v
 * @returns {number[]} Its channels, from 0 to 1.
 */
function texelAt(texture, place, u, v) {
  const { data, width, height } = /** @type {{ data: Uint8Array, width: number, height: number }} */ (texture.mipmaps[0]);
  const [x, y] = [Math.floor((place[0] + u * place[2]) * width), Math.floor((place[1] + v * place[3]) * height)];
  const [format, blockBytes = 0] = BLOCKS.get(texture.format) ?? [];
  const start = blockBytes * ((y >> 2) * Math.ceil(width / 4) + (x >> 2));
  const texels = format ? decodeBlocks(format, { data: data.subarray(start, start + blockBytes), width: 4, height: 4 }).data : data;
  const channels = texels.length / (format ? 16 : width * height);
  const at = channels * (format ? 4 * (y & 3) + (x & 3) : y * width + x);
  return [...texels.subarray(at, at + channels)].map((value) => (texture.type === THREE.HalfFloatType ? THREE.DataUtils.fromHalfFloat(value) : value / 255));
}

/**
 * As impostorViewDirection() has them.
 * @param {number[]} grid
 * @param {number[]} ring
 */
function viewDirections([type, columns, rows], [count, elevation, top]) {
  const last = columns - 1;
  const at = (/** @type {number} */ turns, /** @type {number} */ polar) => new THREE.Vector3().setFromSphericalCoords(1, polar, 2 * Math.PI * turns);
  return Array.from({ length: type === 3 ? count + top : columns * rows }, (_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    if (type === 3) return at(index / count, index < count ? Math.PI / 2 - elevation : 0);
    if (type === 2) return at(column / columns, (Math.PI * (row + 0.5)) / columns);
    const [x, z] = type === 0 ? [column - row, column + row - last] : [2 * column - last, 2 * row - last];
    const y = last - Math.abs(x) - Math.abs(z);
    const folded = (/** @type {number} */ own, /** @type {number} */ other) => (y < 0 ? (own < 0 ? -1 : 1) * (last - Math.abs(other)) : own);
    return new THREE.Vector3(folded(x, z), y, folded(z, x)).normalize();
  });
}

export class Raycasts {
  #textures;
  #slots;
  #vectorOf;
  /** @type {THREE.Vector3[][]} By slot. */
  #directions = [];
  #sphere = new THREE.Sphere();

  /**
   * @param {Record<string, THREE.Texture>} textures
   * @param {Manifest[]} slots
   * @param {(slot: number, name: string) => number[]} vectorOf
   */
  constructor(textures, slots, vectorOf) {
    this.#textures = textures;
    this.#slots = slots;
    this.#vectorOf = vectorOf;
  }

  /**
   * The model is at rest, whatever the wind.
   * @param {THREE.Raycaster} raycaster
   * @param {THREE.Matrix4} toWorld
   * @param {number} slot
   */
  hit({ ray, near, far }, toWorld, slot) {
    const { frame, bounds } = this.#slots[slot];
    this.#sphere.center.fromArray(frame.center);
    this.#sphere.radius = frame.radius;
    if (!ray.intersectsSphere(this.#sphere.applyMatrix4(toWorld))) return undefined;

    const inModel = ray.clone().recast(near).applyMatrix4(toWorld.clone().invert());
    const box = new THREE.Box3().setFromArray([...bounds.min, ...bounds.max]).expandByScalar(frame.radius / STEPS_IN_RADIUS);
    const entry = box.containsPoint(inModel.origin) ? inModel.origin : inModel.intersectBox(box, new THREE.Vector3());
    const hasTexels = ['impostorDiffuse', 'impostorDepth', 'impostorFrames'].every((name) => isReadable(this.#textures[name]));
    const point = (entry && hasTexels ? this.#march(entry, inModel.direction, box, slot) : entry)?.applyMatrix4(toWorld);
    const distance = point?.distanceTo(ray.origin) ?? Infinity;
    return point && distance <= far ? { distance, point } : undefined;
  }

  /**
   * @param {THREE.Vector3} entry
   * @param {THREE.Vector3} direction
   * @param {THREE.Box3} box
   * @param {number} slot
   */
  #march(entry, direction, box, slot) {
    const vector = (/** @type {string} */ name) => this.#vectorOf(slot, `impostor${name}`);
    const read = (/** @type {string} */ map, /** @type {number} */ u, /** @type {number} */ v) => texelAt(this.#textures[`impostor${map}`], vector(`${map}Place`), u, v);
    const [[, columns, rows], [inRed, , , inAlpha], { center, radius }] = [vector('Grid'), vector('DepthChannel'), this.#slots[slot].frame];
    const directions = (this.#directions[slot] ??= viewDirections(vector('Grid'), vector('Ring')));
    const view = directions.reduce((best, each, index) => (each.dot(direction) < directions[best].dot(direction) ? index : best), 0);
    const [column, row, toward] = [view % columns, Math.floor(view / columns), directions[view]];
    const right = Math.hypot(toward.x, toward.z) < 1e-6 ? new THREE.Vector3(1, 0, 0) : new THREE.Vector3(toward.z, 0, -toward.x).normalize();
    const up = toward.clone().cross(right);
    // As impostorViewFrame() has it.
    const [x, y, width, height] = [0.5, 1.5].flatMap((texel) => {
      const [r, g, b, a] = read('Frames', (2 * column + texel) / (2 * columns), (row + 0.5) / Math.max(rows, 2));
      return [256 * r + g, 256 * b + a].map((stored) => (texel < 1 ? (2 * stored) / 257 - 1 : stored / 257) * vector('Tile')[3]);
    });

    const [middle, offset] = [new THREE.Vector3(...center), new THREE.Vector3()];
    const isInside = (/** @type {THREE.Vector3} */ point) => box.distanceToPoint(point) < 1e-4 * radius;
    for (const point = entry.clone(); isInside(point); point.addScaledVector(direction, radius / STEPS_IN_RADIUS)) {
      offset.subVectors(point, middle).divideScalar(radius);
      const [across, down] = [0.5 + (offset.dot(right) - x) / width, 0.5 - (offset.dot(up) - y) / height];
      if (!(across >= 0 && across < 1 && down >= 0 && down < 1)) continue;
      const [u, v] = [(column + across) / columns, (row + down) / rows];
      if (read('Diffuse', u, v)[3] < LEAST_COVERAGE) continue;
      const behind = (inRed + inAlpha > 0 ? 2 * read('Depth', u, v)[inRed ? 0 : 3] - 1 : 0) - offset.dot(toward);
      if (behind >= -0.5 / STEPS_IN_RADIUS && behind < THICKNESS) return point;
    }
    return undefined;
  }
}
