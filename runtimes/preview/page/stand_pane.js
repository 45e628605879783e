// 400 instances, planted as the stand of docs/quality.md is.

import { byId, canvasById, contextOf } from './page_elements.js';
import { BACKDROPS, LINEAR } from './picture_maths.js';

/** @typedef {{ instances: number[][], halfPicture: number[], pixels: number, backdrop: number[] }} Stand */

export const STAND_SIZES = ['16', '32', '8', '4', '2'];
const STAND_SIDE = 20;

/** Each is x, z, a yaw and a radius. They are the same every time. */
const STAND_TREES = Array.from({ length: STAND_SIDE ** 2 }, (_, index) => {
  const random = (/** @type {number} */ salt) => Math.abs(43758.5453 * Math.sin(12.9898 * index + 78.233 * salt)) % 1;
  const place = [index % STAND_SIDE, Math.floor(index / STAND_SIDE)].map((cell, axis) => 0.85 * (cell - (STAND_SIDE - 1) / 2) + 0.6 * random(axis) - 0.3);
  return [...place, 2 * Math.PI * random(2), 0.8 + 0.4 * random(3)];
});

/**
 * @param {import('./impostor_drawer.js').ImpostorDrawer} drawer
 * @param {import('./impostor_drawer.js').Drawing} drawing
 * @param {number} pixels Across a frame of radius 1.
 * @param {string} backdrop
 */
export function showStand(drawer, drawing, pixels, backdrop) {
  const [towardsX, , towardsZ] = drawing.camera.slice(6);
  const nearness = (/** @type {number[]} */ [x, z]) => x * towardsX + z * towardsZ;
  const instances = STAND_TREES.toSorted((a, b) => nearness(a) - nearness(b));
  const image = drawer.stand(drawing, { instances, halfPicture: [12, 6], pixels, backdrop: BACKDROPS[backdrop].map((byte) => LINEAR[byte]) });
  contextOf(Object.assign(canvasById('stand'), { width: image.width, height: image.height })).putImageData(image, 0, 0);
  byId('stand-size').textContent = `${pixels} px`;
}
