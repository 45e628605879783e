// A level: all its instances as impostors, and those near the camera as meshes too.

import * as THREE from 'three';
import { distanceToBox, distanceToCenter } from '../../common/page/placements.js';
import { LevelCards, sightOf } from './level_cards.js';
import { NearMeshes } from './near_meshes.js';

/** @import { Placements } from '../../common/page/placements.js' */
/** @import { Impostor } from './impostor.js' */

const FAR_FADE = 0.1; // The share of the far limit over which instances fade out.
const NO_LIMIT = 1e30;

export class Level extends THREE.Group {
  /** Nothing is drawn beyond this distance from the camera. */
  farLimit = Infinity;

  #placements;
  #cards;
  #near;

  /**
   * @param {(cards: LevelCards) => Impostor} packWith
   * @param {Placements} placements
   * @param {THREE.Object3D[]} models The near meshes, by asset. There may be none.
   */
  constructor(packWith, placements, models) {
    super();
    this.#placements = placements;
    this.#cards = new LevelCards(placements);
    /** The pack, with the material of all cards. */
    this.impostor = packWith(this.#cards);
    this.#near = new NearMeshes(placements, models, this.impostor);
    this.add(this.impostor.createMesh(), this.#near);
  }

  /** Instances are numbered from 0 to one less than this, by where they stand. */
  get instanceCount() {
    return this.#placements.count;
  }

  /** How many are meshes, since the last update(). */
  get meshCount() {
    return this.#near.shown.flat().length;
  }

  /**
   * Chooses each instance's detail. Call it before each frame.
   * @param {THREE.PerspectiveCamera | THREE.OrthographicCamera} camera
   * @param {number} viewportHeight In the pixels of what is drawn to.
   */
  update(camera, viewportHeight) {
    const { impostorViewer, impostorMagnification, impostorFarRange, impostorFadeRange } = this.impostor.uniforms;
    this.updateWorldMatrix(true, false);
    this.impostor.updateSwitch(camera, viewportHeight);
    const showsMeshes = this.#near.hasMeshes;
    if (!showsMeshes) impostorFadeRange.value.set(-2, -1);

    const scale = this.matrixWorld.getMaxScaleOnAxis();
    const behind = camera.getWorldPosition(new THREE.Vector3()).distanceTo(impostorViewer.value);
    const magnification = (viewportHeight * camera.projectionMatrix.elements[5] * (behind || 1)) / 2;
    const limit = Math.min(this.farLimit, NO_LIMIT);
    impostorMagnification.value = magnification * scale;
    impostorFarRange.value.set(behind + (1 - FAR_FADE) * limit, behind + limit);
    const place = this.worldToLocal(impostorViewer.value.clone()).toArray();
    this.#cards.viewer = { place, magnification, farLimit: (behind + limit) / scale, showsMeshes };
    if (showsMeshes) this.#near.update(this.#cards.viewer, sightOf(camera, this.matrixWorld), camera);
  }

  /**
   * @param {THREE.Vector3} point In the level's own space.
   * @param {number} [within]
   * @returns {number[]} The instances whose frames hold it, or come that near it. The nearest is first.
   */
  find(point, within = 0) {
    const [{ spheres }, place] = [this.#placements, point.toArray()];
    /** @type {number[][]} */
    const found = [];
    this.#placements.forEachIn((layer, boxes, node) => distanceToBox(boxes, node, place) <= within + layer.radius, (index) => {
      const distance = distanceToCenter(spheres, index, place);
      if (distance <= within + spheres[4 * index + 3]) found.push([distance, index]);
    });
    return found.sort(([a], [b]) => a - b).map(([, index]) => index);
  }

  /**
   * @param {number} index
   * @param {THREE.Matrix4} [matrix]
   */
  getMatrixAt(index, matrix = new THREE.Matrix4()) {
    return this.#near.matrixAt(this.#checked(index), matrix);
  }

  /** @param {number} index */
  getAssetAt(index) {
    return this.impostor.manifest.assets?.[this.#placements.assetOf[this.#checked(index)]].name;
  }

  /** @param {number} index */
  getVisibleAt(index) {
    return !this.#placements.hidden[this.#checked(index)];
  }

  /**
   * Its mesh follows at the next update().
   * @param {number} index
   * @param {boolean} isVisible
   */
  setVisibleAt(index, isVisible) {
    this.#placements.hidden[this.#checked(index)] = isVisible ? 0 : 1;
    this.#placements.version++;
  }

  /** Frees its textures, geometries and materials. */
  dispose() {
    for (const part of [this.#cards, this.#near, this.impostor]) part.dispose();
  }

  /** @param {number} index */
  #checked(index) {
    if (!(Number.isInteger(index) && index >= 0 && index < this.instanceCount)) throw new RangeError(`the level has no instance ${index}`);
    return index;
  }
}
