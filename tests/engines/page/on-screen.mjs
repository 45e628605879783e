// @ts-nocheck: it is test code, which the benchmark reaches through stand.mjs.
// What a player sees: a lit mesh or impostor in three.js, as docs/quality.md defines the measure.

import {
  AmbientLight, Color, DirectionalLight, FloatType, HalfFloatType, LinearFilter, MeshStandardMaterial, PerspectiveCamera, Scene,
  Vector3, WebGLRenderer, WebGLRenderTarget,
} from 'three';
import { upload } from '../../browser/page/upload.mjs';
import { loadGltf } from '../../reference/page/load-gltf.mjs';

const DISTANCE = 15; // In radii.
const TRUTH_SIZE = 768;

export function directionAt(azimuth, elevation) {
  return new Vector3().setFromSphericalCoords(1, ((90 - elevation) * Math.PI) / 180, (azimuth * Math.PI) / 180);
}

/** With the finish that a bake reads unless it is to be `matte`, and with `mipmaps` as an engine would draw it. */
export async function loadMesh(url, mipmaps, matte = false) {
  const model = await loadGltf(url, {});
  model.traverse((node) => {
    if (!node.isMesh) return;
    const { color, map, normalMap, normalScale, alphaTest, side, transparent, opacity, vertexColors, flatShading } = node.material;
    const { roughness, metalness, roughnessMap, metalnessMap, emissive, emissiveMap, emissiveIntensity, specularIntensity } = node.material;
    node.material = new MeshStandardMaterial({ color, map, normalMap, alphaTest, side, opacity, vertexColors, flatShading });
    if (!matte && specularIntensity !== 0) Object.assign(node.material, { roughness, metalness, roughnessMap, metalnessMap, emissive, emissiveMap, emissiveIntensity });
    // Unsorted layers would blend wrongly, so the truth dithers them.
    Object.assign(node.material, mipmaps ? { transparent, depthWrite: !transparent } : { alphaHash: transparent });
    if (normalScale) node.material.normalScale.copy(normalScale);
    for (const texture of mipmaps ? [] : [map, normalMap]) if (texture) Object.assign(texture, { generateMipmaps: false, minFilter: LinearFilter });
    node.castShadow = node.receiveShadow = true;
  });
  return model;
}

export class Stage {
  #targets = {};

  constructor({ center, radius }, shadows) {
    this.renderer = new WebGLRenderer();
    Object.assign(this.renderer.shadowMap, { enabled: shadows, autoUpdate: false });
    [this.center, this.radius] = [new Vector3().fromArray(center), radius];
    this.sun = Object.assign(new DirectionalLight(0xffffff, 0.9 * Math.PI), { castShadow: shadows });
    this.sun.target.position.copy(this.center);
    Object.assign(this.sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, near: radius, far: 3.5 * radius });
    this.sun.shadow.bias = -0.004;
    this.scene = new Scene().add(this.sun, this.sun.target, new AmbientLight(0xffffff, 0.3 * Math.PI));
    const fov = (360 / Math.PI) * Math.asin(1 / DISTANCE);
    this.camera = new PerspectiveCamera(fov, 1, (DISTANCE - 3) * radius, (DISTANCE + 3) * radius);
  }

  /** Linear colour times coverage, and coverage; bottom row first. */
  shoot(subject, { azimuth, elevation, sun }, size, samples) {
    this.camera.position.copy(directionAt(azimuth, elevation)).multiplyScalar(DISTANCE * this.radius).add(this.center);
    this.camera.lookAt(this.center);
    this.sun.position.copy(directionAt(azimuth + sun, 40)).multiplyScalar(2 * this.radius).add(this.center);
    const target = (this.#targets[`${size} ${samples}`] ??= new WebGLRenderTarget(size, size, { samples, type: size < TRUTH_SIZE ? FloatType : HalfFloatType }));
    this.renderer.setRenderTarget(target);
    this.scene.add(subject);
    const over = (shade) => {
      this.renderer.setClearColor(new Color(shade, shade, shade), size < TRUTH_SIZE ? 1 : 0);
      this.renderer.render(this.scene, this.camera);
      const [gl, pixels] = [this.renderer.getContext(), new Float32Array(4 * size * size)];
      if (size < TRUTH_SIZE) this.renderer.readRenderTargetPixels(target, 0, 0, size, size, pixels);
      else gl.readPixels(0, 0, size, size, gl.RGBA, gl.FLOAT, pixels);
      return pixels;
    };
    const picture = over(0);
    // The truth's own alpha serves, and saves drawing it twice.
    const onWhite = size < TRUTH_SIZE ? over(1) : null;
    for (let at = 0; onWhite && at < picture.length; at += 4) picture[at + 3] = 1 - (onWhite[at] - picture[at]);
    this.scene.remove(subject);
    return picture;
  }
}

function shrunk(picture, size) {
  const [small, factor] = [new Float32Array(4 * size * size), TRUTH_SIZE / size];
  for (let at = 0; at < picture.length; at++) {
    const [x, y] = [(at >> 2) % TRUTH_SIZE, Math.floor((at >> 2) / TRUTH_SIZE)];
    small[4 * (Math.floor(y / factor) * size + Math.floor(x / factor)) + (at & 3)] += picture[at] / factor ** 2;
  }
  return small;
}

/**
 * Writes each subject's pictures to its `output`: for each shot, one of each size. A subject has `truth` or `mesh`
 * with a model, or `module` and `manifest`.
 */
export async function drawOnScreen({ frame, shots, sizes, shadows, subjects }) {
  const stage = new Stage(frame, shadows);
  for (const { truth, matte, mesh, module, manifest, asset, mode, translucency, samples = 4, output } of subjects) {
    const impostor = module && (await (await import(module)).loadImpostor(manifest, stage.renderer));
    if (mode) impostor.setMode(mode);
    if (translucency !== undefined) impostor.setTranslucency(translucency);
    const subject = impostor ? impostor.createMesh(asset) : await loadMesh(truth ?? mesh, !truth, matte);
    const pictures = shots.flatMap((shot) => {
      stage.renderer.shadowMap.needsUpdate = true;
      const large = truth && stage.shoot(subject, shot, TRUTH_SIZE, 0);
      return sizes.map((size) => (large ? shrunk(large, size) : stage.shoot(subject, shot, size, samples)));
    });
    await upload(output, new Blob(pictures));
  }
}
