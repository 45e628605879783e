// A level: all its instances as impostors, and those near the camera as meshes too.

import * as THREE from 'three';
import { distanceToBox, distanceToCenter } from '../../common/page/placements.js';
import { copyValues, setValue, valueAt } from './effects.js';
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
  #cardMesh;
  #remake;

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
    this.#cardMesh = this.impostor.createMesh();
    this.#near = new NearMeshes(placements, models, this.impostor, (index) => this.getValueAt(index));
    this.#remake = () => new Level(packWith, placements.copy(), models);
    this.add(this.#cardMesh, this.#near);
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
    this.#cards.margin = this.impostor.effects.reachFor(Math.max(...this.#placements.layers.map(({ radius }) => radius), 0) * scale) / scale;
    if (showsMeshes) this.#near.update(this.#cards.viewer, sightOf(camera, this.matrixWorld, this.#cards.margin), camera);
  }

  /** @type {Impostor['setWind']} */
  setWind(wind, seconds) {
    this.impostor.setWind(wind, seconds);
  }

  /** @type {Impostor['setHooks']} */
  setHooks(hooks) {
    this.impostor.setHooks(hooks);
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

  /** @param {number} index */
  getValueAt(index) {
    return valueAt(this.#cardMesh, this.#checked(index));
  }

  /**
   * What the hooks get for this instance. Its mesh follows at the next update().
   * @param {number} index
   * @param {number} value From 0 to 1.
   */
  setValueAt(index, value) {
    setValue(this.#cardMesh, this.#checked(index), value, this.instanceCount);
    this.#near.hasStaleValues = true;
  }

  /**
   * A hit's `instanceId` is the level's number for that instance, whether it is a mesh or an impostor.
   * @param {THREE.Raycaster} raycaster
   * @param {THREE.Intersection[]} intersects
   */
  raycast(raycaster, intersects) {
    const ray = raycaster.ray.clone().applyMatrix4(this.matrixWorld.clone().invert());
    const { assets, assetOf, hidden } = this.#placements;
    const [meshes, box, toWorld] = [new Set(this.#near.shown.flat()), new THREE.Box3(), new THREE.Matrix4()];
    for (const hit of this.#near.hitsOf(raycaster)) intersects.push({ ...hit, object: this });
    this.#placements.forEachIn(({ radius }, boxes, node) => ray.intersectsBox(box.setFromArray(boxes.subarray(6 * node, 6 * node + 6)).expandByScalar(radius)), (instanceId) => {
      if (hidden[instanceId] || meshes.has(instanceId)) return;
      const hit = this.impostor.raycasts.hit(raycaster, this.#near.matrixAt(instanceId, toWorld).premultiply(this.matrixWorld), assets[assetOf[instanceId]].slot);
      if (hit) intersects.push({ ...hit, object: this, instanceId });
    });
  }

  /** The copy shares its textures and meshes, and has wind, hooks and hidden instances of its own. */
  clone(recursive = true) {
    const copy = /** @type {this} */ (this.#remake().copy(this, false));
    const { hooks, isBlown, wind, seconds } = this.impostor.effects;
    copy.farLimit = this.farLimit;
    copy.setHooks(hooks);
    if (isBlown) copy.setWind({ x: wind.x, z: wind.y }, seconds);
    copyValues(this.#cardMesh, copy.#cardMesh);
    for (const child of recursive ? this.children : []) if (child !== this.#cardMesh && child !== this.#near) copy.add(child.clone());
    return copy;
  }

  /** Frees its textures, geometries and materials. */
  dispose() {
    for (const part of [this.#cards, this.#near, this.#cardMesh, this.impostor]) part.dispose();
  }

  /** @param {number} index */
  #checked(index) {
    if (!(Number.isInteger(index) && index >= 0 && index < this.instanceCount)) throw new RangeError(`the level has no instance ${index}`);
    return index;
  }
}
