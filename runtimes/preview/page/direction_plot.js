// The score by direction, as seen from above: straight down is the middle, and +Z is towards the reader.

import { byId, canvasById, fillItsBox, revealPicture } from './page_elements.js';
import { change, state } from './page_state.js';

/** @import { Angles, Judged } from './page_data.js' */

/**
 * From -1 to 1.
 * @param {Angles} angles
 * @param {number} lowest The elevation at the rim.
 */
function placeInPlot({ azimuth, elevation }, lowest) {
  const reach = 0.9 * Math.min((90 - elevation) / (90 - lowest), 1.05);
  return [Math.sin, Math.cos].map((each) => reach * each((azimuth * Math.PI) / 180));
}

/** @param {Judged[]} directions */
const rimOf = (directions) => Math.min(0, ...directions.map(({ elevation }) => elevation));

/** @param {Judged} judged */
function lookFrom({ azimuth, elevation, sun }) {
  change({ azimuth, elevation, sunAzimuth: sun.azimuth, sunElevation: sun.elevation });
  revealPicture();
}

/** @param {Judged[]} directions */
export function showPlot(directions) {
  const canvas = canvasById('plot');
  const context = fillItsBox(canvas);
  const [scores, rim] = [directions.map(({ psnr }) => psnr), rimOf(directions)];
  const [worst, best] = [Math.min(...scores), Math.max(...scores)];
  context.setTransform(canvas.width / 2, 0, 0, canvas.width / 2, canvas.width / 2, canvas.height / 2);
  const circle = (/** @type {number[]} */ [x, y], /** @type {number} */ radius) => {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    return context;
  };
  Object.assign(context, { strokeStyle: '#59616b', lineWidth: 0.01 });
  for (const elevation of [0, 30, 60]) circle([0, 0], placeInPlot({ azimuth: 0, elevation }, rim)[1]).stroke();
  for (const judged of directions) {
    const share = (judged.psnr - worst) / Math.max(best - worst, 0.01);
    context.fillStyle = `color-mix(in oklab, #4aa3ff ${100 * share}%, #ff5a36)`;
    circle(placeInPlot(judged, rim), 0.09 - 0.04 * share).fill();
  }
  Object.assign(context, { strokeStyle: 'white', lineWidth: 0.025 });
  circle(placeInPlot(state, rim), 0.11).stroke();
  byId('plot-key').textContent = `From ${worst.toFixed(1)} dB (large, red) to ${best.toFixed(1)} dB (small, blue). The rings are at 0°, 30° and 60° up.`;
}

/** @param {Judged[]} directions */
export function setUpPlot(directions) {
  const least = (/** @type {(judged: Judged) => number} */ cost) => directions.reduce((a, b) => (cost(b) < cost(a) ? b : a));
  byId('worst').onclick = () => lookFrom(least(({ psnr }) => psnr));
  byId('plot').onclick = ({ offsetX, offsetY }) => lookFrom(least((judged) => {
    const [x, y] = placeInPlot(judged, rimOf(directions)).map((place) => ((place + 1) * byId('plot').clientWidth) / 2);
    return Math.hypot(x - offsetX, y - offsetY);
  }));
}
