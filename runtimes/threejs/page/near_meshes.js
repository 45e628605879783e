// The instances of a level that are nearer than their switch, as instanced meshes.

import * as THREE from 'three';
import { isBoxInSight, isCenterInSight } from '../../common/page/card_list.js';
import { distanceToBox, distanceToCenter } from '../../common/page/placements.js';

/** @import { Sight, Viewer } from '../../common/page/card_list.js' */
/** @import { Placements } from '../../common/page/placements.js' */
/** @import { Impostor } from './impostor.js' */

export const FADE_END = 1.15; // Times the distance at which the switch starts.

// A telescope has meshes far away, but only where it looks. These many radii keep those whose shadows fall into the
// picture, and all that are round the camera, for mirrors.
const RADII_BESIDE_PICTURE = 6;
const RADII_ROUND_CAMERA = 24;

const MIRROR = new THREE.Matrix4().makeScale(-1, 1, 1);

export class NearMeshes extends THREE.Group {
  /** @type {number[]} */
  shown = [];

  #placements;
  #impostor;
  /** @type {THREE.Mesh[][]} By asset. */
  #parts;
  /** @type {Map<number, THREE.InstancedMesh[]>} By twice the asset's number, and 1 more for those that are mirrored. */
  #batches = new Map();

  /**
   * @param {Placements} placements
   * @param {THREE.Object3D[]} models
   * @param {Impostor} impostor
   */
  constructor(placements, models, impostor) {
    super();
    this.name = 'near meshes';
    this.#placements = placements;
    this.#impostor = impostor;
    this.#parts = models.map((model) => /** @type {THREE.Mesh[]} */ (model.getObjectsByProperty('isMesh', true)));
    this.hasMeshes = models.length > 0;
    // From the start, so that code that walks the scene finds their materials.
    this.#parts.forEach((_, asset) => this.#batchFor(2 * asset, 1));
  }

  /**
   * @param {number} index
   * @param {THREE.Matrix4} matrix
   */
  matrixAt(index, matrix) {
    matrix.fromArray(this.#placements.texels, 16 * index).elements.fill(0, 12).fill(1, 15);
    return matrix.transpose();
  }

  /**
   * @param {Viewer} viewer
   * @param {Sight} sight
   */
  update({ place, magnification, farLimit }, { planes }) {
    const { spheres, reaches, hidden } = this.#placements;
    const end = FADE_END * magnification;
    /** @type {number[]} */
    const shown = [];
    this.#placements.forEachIn(({ reach, radius }, boxes, node) => {
      const distance = distanceToBox(boxes, node, place);
      return distance < reach * end && (distance < RADII_ROUND_CAMERA * radius || isBoxInSight(planes, boxes, node, RADII_BESIDE_PICTURE * radius));
    }, (index) => {
      const [distance, radius] = [distanceToCenter(spheres, index, place), spheres[4 * index + 3]];
      if (distance >= Math.min(reaches[index] * end, farLimit) || hidden[index]) return;
      if (distance < RADII_ROUND_CAMERA * radius || isCenterInSight(planes, spheres, index, RADII_BESIDE_PICTURE * radius)) shown.push(index);
    });
    if (shown.length !== this.shown.length || shown.some((index, at) => index !== this.shown[at])) this.#show((this.shown = shown));
  }

  dispose() {
    for (const mesh of [...this.#batches.values()].flat()) {
      for (const part of [mesh, mesh.geometry, mesh.customDepthMaterial, mesh.customDistanceMaterial]) part?.dispose();
      for (const material of [mesh.material].flat()) {
        for (const part of [material, ...Object.values(material).filter((value) => value instanceof THREE.Texture)]) part.dispose();
      }
    }
  }

  /** @param {number[]} shown */
  #show(shown) {
    const { assetOf, texels } = this.#placements;
    const [matrix, tint] = [new THREE.Matrix4(), new THREE.Color()];
    /** @type {Map<number, number[]>} */
    const byBatch = new Map([...this.#batches.keys()].map((key) => [key, []]));
    for (const index of shown) {
      const key = 2 * assetOf[index] + (this.matrixAt(index, matrix).determinant() < 0 ? 1 : 0);
      (byBatch.get(key) ?? byBatch.set(key, []).get(key))?.push(index);
    }
    for (const [key, members] of byBatch) {
      for (const mesh of this.#batchFor(key, members.length)) {
        members.forEach((index, at) => {
          this.matrixAt(index, matrix);
          mesh.setMatrixAt(at, key % 2 ? matrix.premultiply(MIRROR) : matrix);
          mesh.setColorAt(at, tint.setHex(texels[16 * index + 12]));
        });
        Object.assign(mesh, { count: members.length, visible: members.length > 0, boundingSphere: null, boundingBox: null });
        for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) if (attribute) attribute.needsUpdate = true;
      }
    }
  }

  /**
   * three.js turns faces round only for a whole mesh, so mirrored instances have one that is mirrored itself.
   * @param {number} key
   * @param {number} count
   */
  #batchFor(key, count) {
    const old = this.#batches.get(key);
    if (old && old[0].instanceMatrix.count >= count) return old;
    const name = this.#impostor.manifest.assets?.[key >> 1].name;
    const batch = this.#parts[key >> 1].map(({ geometry }, part) => {
      const { material, castShadow, receiveShadow, layers, renderOrder } = (old ?? this.#batches.get(key & ~1))?.[part]
        ?? Object.assign(this.#parts[key >> 1][part], { castShadow: true, receiveShadow: true });
      const mesh = new THREE.InstancedMesh(geometry, material, 2 * count + 30);
      mesh.setColorAt(0, new THREE.Color());
      mesh.scale.x = key % 2 ? -1 : 1;
      this.#impostor.fadeMesh(mesh, name);
      return Object.assign(mesh, { name, castShadow, receiveShadow, layers, renderOrder, count: 0, visible: false, frustumCulled: false });
    });
    for (const mesh of old ?? []) mesh.removeFromParent().dispose();
    this.#batches.set(key, batch);
    this.add(...batch);
    return batch;
  }
}
