// A lit stage with one asset on it, as its near mesh or as its impostor, for tests of what games do to both.

import * as THREE from 'three';
import { upload } from '../../browser/page/upload.mjs';

export const SIZE = 192;

export class Stage {
  names = [];
  #pictures = [];

  static async open({ entry, usesNodes, forceWebGL, asset }) {
    const renderer = usesNodes ? new THREE.WebGPURenderer({ forceWebGL }) : new THREE.WebGLRenderer();
    const impostor = await (await import(entry)).default(renderer);
    return new Stage(renderer, impostor, await impostor.loadNearMesh(asset), asset);
  }

  constructor(renderer, impostor, near, asset) {
    const { frame, runtime } = impostor.manifest.assets?.find(({ name }) => name === asset).frames[0] ?? impostor.manifest;
    Object.assign(this, { renderer, impostor, near, card: impostor.createMesh(asset), radius: frame.radius, center: new THREE.Vector3(...frame.center) });
    const { radius, center } = this;
    this.sun = Object.assign(new THREE.DirectionalLight(0xffffff, 2), { castShadow: true });
    this.sun.position.set(2, 4, 3).multiplyScalar(radius);
    Object.assign(this.sun.shadow.camera, { left: -2.5 * radius, right: 2.5 * radius, top: 2.5 * radius, bottom: -2.5 * radius, far: 10 * radius });
    this.ground = new THREE.Mesh(new THREE.PlaneGeometry(20 * radius, 20 * radius).rotateX(-Math.PI / 2), new THREE.MeshStandardMaterial());
    Object.assign(this.ground, { visible: false, receiveShadow: true });
    this.scene = new THREE.Scene().add(this.sun, this.ground, new THREE.AmbientLight(0xffffff, 0.8));
    // The frame is as large as at the switch, if that fits.
    const pixels = Math.min(runtime.switchPixels, 0.75 * SIZE);
    this.camera = new THREE.PerspectiveCamera((360 / Math.PI) * Math.atan(SIZE / pixels / 12), 1, 6 * radius, 20 * radius);
    this.look(0, 10, center);
    this.target = new (renderer.isWebGLRenderer ? THREE.WebGLRenderTarget : THREE.RenderTarget)(SIZE, SIZE, { type: THREE.HalfFloatType, samples: 4 });
    renderer.setClearColor(0, 0);
  }

  look(azimuth, elevation, at = this.center) {
    this.camera.position.setFromSphericalCoords(12 * this.radius, THREE.MathUtils.degToRad(90 - elevation), THREE.MathUtils.degToRad(azimuth)).add(at);
    this.camera.lookAt(at);
    this.camera.updateMatrixWorld();
  }

  /** Puts the switch so far away, or so near, that only meshes or only impostors show. */
  show(side) {
    this.impostor.updateSwitch(this.camera, SIZE, side === 'mesh' ? 1e-3 : 1e6);
  }

  async keep(name, target = this.target) {
    let halves = new Uint16Array(4 * SIZE * SIZE);
    if (this.renderer.isWebGLRenderer) this.renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, halves);
    else halves = await this.renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE);
    this.names.push(name);
    this.#pictures.push(halves);
  }

  async shoot(name, ...objects) {
    for (const object of objects) this.scene.add(object);
    if (!this.renderer.isWebGLRenderer) await new Promise(requestAnimationFrame); // It draws a shadow map once in a frame.
    this.renderer.setRenderTarget(this.target);
    this.renderer.render(this.scene, this.camera);
    for (const object of objects) this.scene.remove(object);
    await this.keep(name);
  }

  async shootBoth(name, near = this.near, card = this.card) {
    for (const side of ['mesh', 'card']) {
      this.show(side);
      await this.shoot(`${name} ${side}`, near, card);
    }
  }

  /** Writes linear RGBA half floats. */
  async finish(output, facts = {}) {
    await upload(output, new Blob(this.#pictures));
    return { names: this.names, topFirst: Boolean(this.renderer.backend?.isWebGPUBackend), ...facts };
  }
}
