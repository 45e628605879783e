import { WebGLRenderer } from 'three';
import { upload } from '../../browser/page/upload.mjs';
import { viewCamera } from '../../browser/page/view-camera.mjs';
import { loadGltf } from './load-gltf.mjs';
import { loadObj } from './load-obj.mjs';
import { useReferenceMaterials } from './reference-materials.mjs';
import { Supersampler } from './supersampler.mjs';

/**
 * @typedef {object} Drawing
 * @property {string} model A .gltf, .glb or .obj file: a path in JOBS.json, a URL in the page.
 * @property {string} output Likewise.
 * @property {number[]} tile Width and height in texels.
 * @property {import('../../browser/page/view-camera.mjs').Frame} frame
 * @property {import('../../browser/page/view-camera.mjs').View[]} views
 *
 * @typedef {Drawing & import('./load-gltf.mjs').Selection} Job
 */

const renderer = new WebGLRenderer();
renderer.setClearColor(0x000000, 0);
// File order and three.js's default less-or-equal depth test let the later triangle win a tie.
renderer.sortObjects = false;

/** @param {Job} job */
export async function drawJob(job) {
  const model = /\.obj$/i.test(job.model) ? await loadObj(job.model) : await loadGltf(job.model, job);
  const resources = useReferenceMaterials(model);
  const supersampler = new Supersampler(renderer, job.tile[0], job.tile[1]);

  const tiles = job.views.map((view) => supersampler.draw(model, viewCamera(view, job.frame)));
  await upload(job.output, new Blob(tiles));

  for (const resource of [supersampler, ...resources]) resource.dispose();
}
