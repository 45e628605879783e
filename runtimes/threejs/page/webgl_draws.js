// Steering the draws that WebGLRenderer makes.

import * as THREE from 'three';

/** @param {THREE.WebGLRenderer} renderer It would keep the last draw's uniforms, if the next has the same material. */
export const forgetUniforms = (renderer) => Reflect.apply(renderer.state.useProgram, renderer.state, [null]);

/**
 * Has three.js's own draw of this mesh, which is about to follow, draw nothing.
 * @param {THREE.Mesh} mesh
 */
export function skipOwnDraw(mesh) {
  const { onAfterRender, geometry: { drawRange } } = mesh;
  const { count } = drawRange;
  drawRange.count = -1; // At 0 it would still make the call.
  mesh.onAfterRender = (...given) => {
    drawRange.count = count;
    Object.assign(mesh, { onAfterRender }).onAfterRender(...given);
  };
}

/**
 * @param {THREE.WebGLRenderer} renderer While it draws.
 * @param {THREE.Scene} scene
 * @param {THREE.Camera} camera
 * @param {THREE.Mesh} mesh
 * @param {THREE.Material} material
 * @param {any} [group]
 */
export function drawNow(renderer, scene, camera, mesh, material, group = null) {
  mesh.normalMatrix.getNormalMatrix(mesh.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, mesh.matrixWorld));
  renderer.renderBufferDirect(camera, scene, mesh.geometry, material, mesh, group);
}

/** @type {WeakMap<THREE.Material, unknown[]>} */
const stamps = new WeakMap();

/**
 * Has three.js look the material's program up again if any of these has changed. It keeps each that it has compiled.
 * @template {THREE.Material} T
 * @param {T} material
 * @param {unknown[]} stamp
 */
export function fresh(material, ...stamp) {
  const earlier = stamps.get(material);
  if (!earlier || stamp.some((part, index) => part !== earlier[index])) material.needsUpdate = true;
  stamps.set(material, stamp);
  return material;
}

/**
 * Stands in for materials that a pass draws the whole scene with, as for depth of field, outlines and ambient
 * occlusion. Each follows its original in everything but its shaders.
 */
export class Understudies {
  /** @type {WeakMap<THREE.Material, THREE.Material>} */
  #byOriginal = new WeakMap();
  #owner;
  #patch;

  /**
   * @param {THREE.Material} owner That of the mesh. They take its sides, and are disposed of with it.
   * @param {THREE.Material['onBeforeCompile']} patch
   */
  constructor(owner, patch) {
    this.#owner = owner;
    this.#patch = patch;
  }

  /**
   * @param {THREE.Material} original
   * @param {string} key What tells the results of the patch apart.
   */
  of(original, key) {
    const understudy = this.#byOriginal.get(original) ?? this.#make(original);
    understudy.customProgramCacheKey = () => `${key} ${original.customProgramCacheKey()}`;
    understudy.side = this.#owner.side;
    return fresh(understudy, original.version, understudy.side, key);
  }

  /** @param {THREE.Material} original */
  #make(original) {
    /** @type {THREE.Material['onBeforeCompile']} */
    const onBeforeCompile = (shader, renderer) => {
      original.onBeforeCompile(shader, renderer);
      shader.uniforms = { ...shader.uniforms };
      this.#patch(shader, renderer);
    };
    const own = { id: Reflect.get(new THREE.Material(), 'id'), version: 0, _listeners: undefined, onBeforeCompile, customProgramCacheKey: undefined };
    const understudy = Object.create(original, Object.getOwnPropertyDescriptors(own));
    for (const material of [original, this.#owner]) material.addEventListener('dispose', () => understudy.dispose());
    this.#byOriginal.set(original, understudy);
    return understudy;
  }
}
