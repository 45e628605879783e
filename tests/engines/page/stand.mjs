// @ts-nocheck: it is test code, whose types are given only as far as the benchmark uses it.
// A stand of many instances in three.js, as docs/quality.md defines the measure.

import {
  AmbientLight, Color, DirectionalLight, FloatType, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, PerspectiveCamera,
  PlaneGeometry, Scene, Vector3, WebGLRenderer, WebGLRenderTarget,
} from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { upload } from '../../browser/page/upload.mjs';
import { directionAt, loadMesh } from './on-screen.mjs';

/** @import { Tree, View } from '../stand-layout.mjs' */
/** @typedef {{ frame: { radius: number }, pivot: number[], model?: string }} Asset */
/** @typedef {{ module: string, manifests?: Record<string, string>, pack?: string, mode?: string }} Impostors An export for each asset, or else a pack of all. */

const DISTANCE = 120;
const [WIDTH, HEIGHT] = [24, 12];
const AIM = new Vector3(0, 1, 0);
const TRUTH_FRAME = 192; // Pixels across a frame of radius 1, which gives a picture at 32 px 36 samples to a pixel.

function matrixOf({ position, yaw, radius }, { frame, pivot }) {
  return new Matrix4().makeRotationY(yaw).scale(new Vector3().setScalar(radius / frame.radius)).setPosition(...position)
    .multiply(new Matrix4().makeTranslation(new Vector3(...pivot).negate()));
}

function placed(instances, trees, assets) {
  trees.forEach((tree, index) => instances.setMatrixAt(index, matrixOf(tree, assets[tree.asset])));
  return instances;
}

async function meshesOf(trees, assets, mipmaps, matte) {
  const group = new Group();
  for (const [name, { model }] of Object.entries(assets)) {
    const [own, loaded] = [trees.filter(({ asset }) => asset === name), await loadMesh(model, mipmaps, matte)];
    loaded.updateMatrixWorld();
    for (const { geometry, material, matrixWorld } of loaded.getObjectsByProperty('isMesh', true)) {
      const instances = new InstancedMesh(geometry, material, own.length);
      own.forEach((tree, index) => instances.setMatrixAt(index, matrixOf(tree, assets[name]).multiply(matrixWorld)));
      group.add(instances);
    }
  }
  return group;
}

/**
 * @param {Impostors} files
 * @param {Tree[]} trees
 * @param {Record<string, Asset>} assets
 * @param {WebGLRenderer} renderer
 */
export async function impostorsOf({ module, manifests, pack, mode }, trees, assets, renderer) {
  const { loadImpostor } = await import(module);
  const group = new Group();
  for (const [name, manifest] of Object.entries(pack ? { pack } : manifests)) {
    const impostor = await loadImpostor(manifest, renderer);
    if (mode) impostor.setMode(mode);
    const own = trees.filter(({ asset }) => pack || asset === name);
    const instances = placed(impostor.createInstances(own.length), own, assets);
    if (pack) own.forEach(({ asset }, index) => impostor.setAsset(instances, index, asset));
    group.add(Object.assign(instances, { userData: { impostor, trees: own } }));
  }
  return group;
}

/** Writes the stand as a scene, with three.js's own exporter. */
export async function exportStand({ trees, assets, output }) {
  const scene = new Scene();
  for (const [name, asset] of Object.entries(assets)) {
    const model = await loadMesh(asset.model, true);
    model.traverse(({ geometry }) => geometry?.attributes.normal && geometry.normalizeNormals()); // Or the exporter warns.
    for (const tree of trees.filter((each) => each.asset === name)) {
      const object = Object.assign(new Group(), { name }).add(model.clone());
      object.applyMatrix4(matrixOf(tree, asset));
      scene.add(object);
    }
  }
  await upload(output, new Blob([await new GLTFExporter().parseAsync(scene, { binary: true })]));
}

export class StandStage {
  #targets = {};

  constructor() {
    this.renderer = new WebGLRenderer();
    this.sun = new DirectionalLight(0xffffff, 0.9 * Math.PI);
    const ground = new Mesh(new PlaneGeometry(60, 60).rotateX(-Math.PI / 2), new MeshBasicMaterial({ colorWrite: false }));
    this.scene = new Scene().add(this.sun, new AmbientLight(0xffffff, 0.3 * Math.PI), Object.assign(ground, { renderOrder: -9 }));
    this.camera = new PerspectiveCamera((360 / Math.PI) * Math.atan(HEIGHT / 2 / DISTANCE), WIDTH / HEIGHT, DISTANCE - 50, DISTANCE + 50);
  }

  /**
   * Makes the target in which a frame of radius 1 is `size` pixels across the current one.
   * @param {View} view
   * @param {number} size
   * @param {number} samples
   * @param {import('three').TextureDataType} type
   */
  aim({ azimuth, elevation, sun }, size, samples, type = FloatType) {
    this.camera.position.copy(directionAt(azimuth, elevation)).multiplyScalar(DISTANCE).add(AIM);
    this.camera.lookAt(AIM);
    this.sun.position.copy(directionAt(azimuth + sun, 40));
    const target = (this.#targets[[size, samples, type]] ??= new WebGLRenderTarget((WIDTH * size) / 2, (HEIGHT * size) / 2, { samples, type }));
    this.renderer.setRenderTarget(target);
    return target;
  }

  #draw(target, shade, alpha) {
    const pixels = new Float32Array(4 * target.width * target.height);
    this.renderer.setClearColor(new Color(shade, shade, shade), alpha);
    this.scene.children.at(-1).update?.(this.camera, target.height); // Of a level.
    this.renderer.render(this.scene, this.camera);
    this.renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, pixels);
    return pixels;
  }

  /** Linear colour times coverage, and coverage; bottom row first. It is the mean of so many frames with a jittered projection. */
  shoot(view, size, samples, frames) {
    const target = this.aim(view, size, samples);
    const sum = new Float32Array(4 * target.width * target.height);
    for (let frame = 0; frame < frames; frame++) {
      const [x, y] = [0.7549, 0.5698].map((step) => ((0.5 + frame * step) % 1) - 0.5);
      this.camera.setViewOffset(target.width, target.height, x, y, target.width, target.height);
      const [black, white] = [0, 1].map((shade) => this.#draw(target, shade, 1));
      for (let at = 0; at < sum.length; at++) sum[at] += (at % 4 === 3 ? 1 - (white[at - 3] - black[at - 3]) : black[at]) / frames;
    }
    this.camera.clearViewOffset();
    return sum;
  }

  /** The same, from one picture of many samples. */
  shootTruth(view, sizes) {
    const target = this.aim(view, TRUTH_FRAME, 0);
    const large = this.#draw(target, 0, 0);
    return sizes.map((size) => {
      const factor = TRUTH_FRAME / size;
      const small = new Float32Array(large.length / factor ** 2);
      for (let at = 0; at < large.length; at++) {
        const [x, y] = [(at >> 2) % target.width, Math.floor((at >> 2) / target.width)];
        small[4 * (Math.floor(y / factor) * (target.width / factor) + Math.floor(x / factor)) + (at & 3)] += large[at] / factor ** 2;
      }
      return small;
    });
  }
}

/**
 * Writes each subject's pictures to its `output`: for each view, one of each size. A subject is the `truth`, the engine's
 * own `meshes`, a `level`, or what impostorsOf() takes.
 */
export async function drawStand({ trees, assets, views, sizes, subjects }) {
  const stage = new StandStage();
  for (const { truth, meshes, level, matte, samples = 4, frames = 1, output, ...files } of subjects) {
    const stand = level ? await (await import(files.module)).loadLevel(level, stage.renderer)
      : await (truth || meshes ? meshesOf(trees, assets, !truth, matte) : impostorsOf(files, trees, assets, stage.renderer));
    stage.scene.add(stand);
    const pictures = views.flatMap((view) => (truth ? stage.shootTruth(view, sizes) : sizes.map((size) => stage.shoot(view, size, samples, frames))));
    stage.scene.remove(stand);
    await upload(output, new Blob(pictures));
  }
}
