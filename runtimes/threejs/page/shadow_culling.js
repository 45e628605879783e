// Which casters can throw a shadow into the picture.

import * as THREE from 'three';

/** @import { Sight } from '../../common/page/card_list.js' */

/** @type {WeakMap<THREE.Camera, THREE.LightShadow | undefined>} */
const shadowsByCamera = new WeakMap();

/**
 * @param {THREE.WebGLRenderer} renderer While it draws a shadow map.
 * @param {THREE.Object3D} object
 * @param {THREE.Camera} shadowCamera
 * @returns {number[] | undefined} The way that a sun's light goes, in the object's space. Nothing for a lamp, or for a
 * map that is kept for later frames, since those need all casters.
 */
export function sunlightOf(renderer, object, shadowCamera) {
  if (!shadowsByCamera.has(shadowCamera)) {
    let root = object;
    while (root.parent) root = root.parent;
    const suns = /** @type {THREE.DirectionalLight[]} */ (root.getObjectsByProperty('isDirectionalLight', true));
    shadowsByCamera.set(shadowCamera, suns.find(({ shadow }) => shadow.camera === shadowCamera)?.shadow);
  }
  if (!shadowsByCamera.get(shadowCamera)?.autoUpdate || renderer.shadowMap.autoUpdate === false) return undefined;
  return shadowCamera.getWorldDirection(new THREE.Vector3()).transformDirection(object.matrixWorld.clone().invert()).toArray();
}

/**
 * Those of a picture's planes that no shadow crosses inwards.
 * @param {Sight} sight
 * @param {number[]} sunlight
 */
export const planesAgainst = ({ planes }, [x, y, z]) => planes.filter((plane) => plane[0] * x + plane[1] * y + plane[2] * z <= 0);
