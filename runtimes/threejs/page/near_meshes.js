// The instances of a level that are nearer than their switch, as instanced meshes.

import * as THREE from 'three';
import { FADE_END, isBoxInSight, isCenterInSight } from '../../common/page/card_list.js';
import { distanceToBox, distanceToCenter } from '../../common/page/placements.js';
import { setValue } from './effects.js';
import { disposeOfModel } from './load_near_meshes.js';
import { planesAgainst, sunlightOf } from './shadow_culling.js';

/** @import { Sight, Viewer } from '../../common/page/card_list.js' */
/** @import { Placements } from '../../common/page/placements.js' */
/** @import { Impostor } from './impostor.js' */

// A telescope has meshes far away, but only where it looks. These many radii keep those whose shadows fall into the
// picture, and all that are round the camera, for mirrors.
const RADII_BESIDE_PICTURE = 6;
const RADII_ROUND_CAMERA = 24;

// Instances are listed in this order, so that each pass draws only the first so many.
const [IN_PICTURE, SHADING_PICTURE, ELSEWHERE] = [0, 1, 2];

/** @typedef {{ members: number[], counts: number[] }} Contents A batch's instances, and how many there are up to the end of each kind. */

const MIRROR = new THREE.Matrix4().makeScale(-1, 1, 1);

export class NearMeshes extends THREE.Group {
  /** @type {number[][]} The instances of each of those kinds. */
  shown = [[], [], []];
  hasStaleValues = false;

  #placements;
  #impostor;
  #valueAt;
  /** @type {WeakMap<THREE.InstancedMesh, Contents>} */
  #contents = new WeakMap();
  /** @type {{ camera?: THREE.Camera, pose: THREE.Matrix4, suns: number[][] }} What the lists were made for. */
  #listedFor = { pose: new THREE.Matrix4(), suns: [] };
  /** @type {number[][]} The sunlight of each shadow map since then. */
  #suns = [];
  /** @type {THREE.Mesh[][]} By asset. */
  #parts;
  /** @type {Map<number, THREE.InstancedMesh[]>} By twice the asset's number, and 1 more for those that are mirrored. */
  #batches = new Map();

  /**
   * @param {Placements} placements
   * @param {THREE.Object3D[]} models
   * @param {Impostor} impostor
   * @param {(index: number) => number} valueAt
   */
  constructor(placements, models, impostor, valueAt) {
    super();
    this.name = 'near meshes';
    this.#placements = placements;
    this.#impostor = impostor;
    this.#valueAt = valueAt;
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
   * @param {THREE.Camera} camera
   */
  update({ place, magnification, farLimit }, sight, camera) {
    const { planes } = sight;
    this.#listedFor = { camera, pose: camera.matrixWorld.clone(), suns: this.#suns.length > 0 ? this.#suns.splice(0) : this.#listedFor.suns };
    const shadowPlanes = this.#listedFor.suns.map((sunlight) => planesAgainst(sight, sunlight));
    const { spheres, reaches, hidden } = this.#placements;
    const end = FADE_END * magnification;
    /** @type {number[][]} */
    const shown = [[], [], []];
    this.#placements.forEachIn(({ reach, radius }, boxes, node) => {
      const distance = distanceToBox(boxes, node, place);
      return distance < reach * end && (distance < RADII_ROUND_CAMERA * radius || isBoxInSight(planes, boxes, node, RADII_BESIDE_PICTURE * radius));
    }, (index) => {
      const [distance, radius] = [distanceToCenter(spheres, index, place), spheres[4 * index + 3]];
      if (distance >= Math.min(reaches[index] * end, farLimit) || hidden[index]) return;
      if (distance > RADII_ROUND_CAMERA * radius && !isCenterInSight(planes, spheres, index, RADII_BESIDE_PICTURE * radius)) return;
      const isInside = (/** @type {number[][]} */ sides) => isCenterInSight(sides, spheres, index, 1.2 * radius);
      shown[isInside(planes) ? IN_PICTURE : shadowPlanes.some(isInside) ? SHADING_PICTURE : ELSEWHERE].push(index);
    });
    const differs = (/** @type {number[]} */ own, /** @type {number} */ kind) => own.length !== this.shown[kind].length || own.some((index, at) => index !== this.shown[kind][at]);
    if (this.hasStaleValues || shown.some(differs)) this.#show((this.shown = shown), place);
    this.hasStaleValues = false;
  }

  /**
   * @param {THREE.Raycaster} raycaster
   * @returns {THREE.Intersection[]} The nearest on each instance, with the level's number for that.
   */
  hitsOf(raycaster) {
    const all = [...this.#batches.values()].flat().flatMap((mesh) => {
      /** @type {THREE.Intersection[]} */
      const hits = [];
      THREE.InstancedMesh.prototype.raycast.call(mesh, raycaster, hits);
      return hits.map((hit) => ({ ...hit, instanceId: this.#contents.get(mesh)?.members[hit.instanceId ?? 0] }))
        .filter(({ instanceId = 0 }) => !this.#placements.hidden[instanceId]);
    });
    return [...new Map(all.sort((a, b) => b.distance - a.distance).map((hit) => [hit.instanceId, hit])).values()];
  }

  dispose() {
    disposeOfModel(this);
  }

  /**
   * @param {number[][]} shown
   * @param {number[]} place Nearer instances come first, so that they hide more.
   */
  #show(shown, place) {
    const { assetOf, texels, spheres } = this.#placements;
    const [matrix, tint] = [new THREE.Matrix4(), new THREE.Color()];
    const empty = () => ({ members: /** @type {number[]} */ ([]), counts: [0, 0, 0] });
    const byBatch = new Map([...this.#batches.keys()].map((key) => [key, empty()]));
    shown.forEach((own, kind) => {
      for (const index of kind === IN_PICTURE ? own.toSorted((a, b) => distanceToCenter(spheres, a, place) - distanceToCenter(spheres, b, place)) : own) {
        const key = 2 * assetOf[index] + (this.matrixAt(index, matrix).determinant() < 0 ? 1 : 0);
        const batch = byBatch.get(key) ?? empty();
        byBatch.set(key, batch);
        batch.counts.fill(batch.members.push(index), kind);
      }
    });
    for (const [key, { members, counts }] of byBatch) {
      for (const mesh of this.#batchFor(key, members.length)) {
        members.forEach((index, at) => {
          this.matrixAt(index, matrix);
          mesh.setMatrixAt(at, key % 2 ? matrix.premultiply(MIRROR) : matrix);
          mesh.setColorAt(at, tint.setHex(texels[16 * index + 12]));
          setValue(mesh, at, this.#valueAt(index), mesh.instanceMatrix.count);
        });
        Object.assign(mesh, { count: members.length, visible: members.length > 0, boundingSphere: null, boundingBox: null });
        this.#contents.set(mesh, { members, counts });
        for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) if (attribute) attribute.needsUpdate = true;
      }
    }
  }

  /**
   * Any other camera, and any other light, gets them all.
   * @param {THREE.InstancedMesh} mesh
   * @returns {Partial<THREE.InstancedMesh>}
   */
  #passesOf(mesh) {
    const isListedFor = (/** @type {THREE.Camera} */ camera) => camera === this.#listedFor.camera && camera.matrixWorld.equals(this.#listedFor.pose);
    const drawUpTo = (/** @type {number} */ kind) => void (mesh.count = this.#contents.get(mesh)?.counts[kind] ?? 0);
    return {
      onBeforeRender: (_, __, camera) => drawUpTo(isListedFor(camera) ? IN_PICTURE : ELSEWHERE),
      onBeforeShadow: (renderer, _, camera, shadowCamera) => {
        const sunlight = sunlightOf(renderer, this, shadowCamera);
        const isLike = (/** @type {number[]} */ other) => other.every((part, axis) => Math.abs(part - (sunlight?.[axis] ?? 2)) < 0.005);
        if (sunlight && !this.#suns.some(isLike)) this.#suns = [...this.#suns.slice(-3), sunlight];
        drawUpTo(isListedFor(camera) && this.#listedFor.suns.some(isLike) ? SHADING_PICTURE : ELSEWHERE);
      },
      onAfterRender: () => drawUpTo(ELSEWHERE),
      onAfterShadow: () => drawUpTo(ELSEWHERE),
    };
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
      const earlier = (old ?? this.#batches.get(key & ~1))?.[part]
        ?? Object.assign(this.#parts[key >> 1][part], { castShadow: true, receiveShadow: true });
      const { material, castShadow, receiveShadow, layers, renderOrder } = earlier;
      const mesh = new THREE.InstancedMesh(geometry, material, 2 * count + 30);
      mesh.setColorAt(0, new THREE.Color());
      mesh.scale.x = key % 2 ? -1 : 1;
      // The level answers rays, in its own numbers.
      Object.assign(mesh, { name, castShadow, receiveShadow, layers, renderOrder, count: 0, visible: false, frustumCulled: false, raycast() {} }, this.#passesOf(mesh));
      for (const caster of /** @type {const} */ (['customDepthMaterial', 'customDistanceMaterial'])) mesh[caster] = earlier[caster];
      this.#impostor.fadeMesh(mesh, name);
      return mesh;
    });
    for (const mesh of old ?? []) mesh.removeFromParent().dispose();
    this.#batches.set(key, batch);
    this.add(...batch);
    return batch;
  }
}
