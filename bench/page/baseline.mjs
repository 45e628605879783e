// The usual way to bake impostors: three.js draws each view once into its tile of a two-target atlas.

import { Box3, Mesh, Vector3, WebGLRenderer, WebGLRenderTarget } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { upload } from '../../tests/browser/page/upload.mjs';
import { viewCamera } from '../../tests/browser/page/view-camera.mjs';
import { bakeMaterial } from './bake-material.mjs';
import { hemiOctView } from './hemi-oct.mjs';

/** @import { Object3D } from 'three' */
/** @import { Frame } from '../../tests/browser/page/view-camera.mjs' */

/** @typedef {{ seconds: number, device: string }} BaselineRun */

const GRID = 12;
const TILE = 128;
const ATLAS = GRID * TILE;

/**
 * Times from loading the model to holding both PNGs. Creating the context and writing to disk are left out.
 * @param {{ model: string, outputs: string[] }} urls
 * @returns {Promise<BaselineRun>}
 */
export async function timeBake({ model, outputs }) {
  const renderer = new WebGLRenderer();
  const device = deviceName(renderer);

  const start = performance.now();
  const { scene } = await new GLTFLoader().loadAsync(model);
  const frame = boundingFrame(scene);
  useBakeMaterials(scene);
  const atlas = drawAtlas(renderer, scene, frame);
  const pngs = await Promise.all(atlas.textures.map((_, index) => readPng(renderer, atlas, index)));
  const seconds = (performance.now() - start) / 1000;

  await Promise.all(pngs.map((png, index) => upload(outputs[index], png)));
  return { seconds, device };
}

/** @param {WebGLRenderer} renderer */
function deviceName(renderer) {
  const info = /** @type {WEBGL_debug_renderer_info} */ (renderer.extensions.get('WEBGL_debug_renderer_info'));
  return renderer.getContext().getParameter(info.UNMASKED_RENDERER_WEBGL);
}

/**
 * The same sphere as the baker's, so that both fill as many texels.
 * @param {Object3D} scene
 * @returns {Frame}
 */
function boundingFrame(scene) {
  const center = new Box3().setFromObject(scene, true).getCenter(new Vector3());
  const vertex = new Vector3();
  let radius = 0;
  scene.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    for (let index = 0; index < mesh.geometry.attributes.position.count; ++index) {
      mesh.getVertexPosition(index, vertex).applyMatrix4(mesh.matrixWorld);
      radius = Math.max(radius, vertex.distanceTo(center));
    }
  });
  return { center: center.toArray(), radius };
}

/** @param {Object3D} scene */
function useBakeMaterials(scene) {
  scene.traverse((mesh) => {
    if (mesh instanceof Mesh) mesh.material = bakeMaterial(mesh.material);
  });
}

/**
 * @param {WebGLRenderer} renderer
 * @param {Object3D} scene
 * @param {Frame} frame
 */
function drawAtlas(renderer, scene, frame) {
  const atlas = new WebGLRenderTarget(ATLAS, ATLAS, { count: 2, generateMipmaps: false });
  renderer.autoClear = false;
  renderer.setClearColor(0x000000, 0);
  renderer.setRenderTarget(atlas);
  renderer.clear();

  for (let row = 0; row < GRID; ++row) {
    for (let column = 0; column < GRID; ++column) {
      atlas.viewport.set(column * TILE, (GRID - 1 - row) * TILE, TILE, TILE);
      renderer.setRenderTarget(atlas);
      renderer.render(scene, viewCamera(hemiOctView(column, row, GRID, frame), frame));
    }
  }
  return atlas;
}

/**
 * @param {WebGLRenderer} renderer
 * @param {WebGLRenderTarget} atlas
 * @param {number} textureIndex
 */
async function readPng(renderer, atlas, textureIndex) {
  const image = new ImageData(ATLAS, ATLAS);
  renderer.readRenderTargetPixels(atlas, 0, 0, ATLAS, ATLAS, new Uint8Array(image.data.buffer), 0, textureIndex);

  // A 2D canvas would premultiply the normals by the depth in alpha, and lose their precision.
  const bitmap = await createImageBitmap(image, { imageOrientation: 'flipY', premultiplyAlpha: 'none' });
  const canvas = new OffscreenCanvas(ATLAS, ATLAS);
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  return canvas.convertToBlob({ type: 'image/png' });
}
