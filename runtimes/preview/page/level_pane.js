// A flight over a level. The camera looks at a point on the ground, which goes round the level until the user takes over.

import { Placements } from '../../common/page/placements.js';
import { listenForGestures } from './gestures.js';
import { shotOf } from './gl_target.js';
import { LevelDrawer, ZOOM } from './level_drawer.js';
import { bytesOf, decodeLevels } from './page_data.js';
import { byId, canvasById, fillItsBox } from './page_elements.js';

/** @import { LevelData } from './page_data.js' */

const RADII_PER_SECOND = 3;
const DEGREES_PER_PIXEL = 0.3;
const SLOW_FRAME = 50; // Milliseconds. After one, the page gets as long again for its other work.

/**
 * The middle and the extent of most instances, so that a stray one does not lead the flight astray.
 * @param {Placements} placements
 */
function extentOf({ spheres, count }) {
  const step = Math.ceil(count / 4096);
  const sorted = (/** @type {number} */ part) => Float32Array.from({ length: Math.ceil(count / step) }, (_, at) => spheres[4 * at * step + part]).sort();
  const [x, y, z, radii] = [0, 1, 2, 3].map(sorted).map((values) => [0.05, 0.5, 0.95].map((share) => values[Math.floor(share * values.length)]));
  const half = [(x[2] - x[0]) / 2, (z[2] - z[0]) / 2];
  return { middle: [x[0] + half[0], y[1], z[0] + half[1]], half, radius: radii[1] };
}

/** @param {LevelData} data */
export async function openLevel(data) {
  const placements = new Placements(new DataView(bytesOf(data.placements).buffer));
  const drawer = new LevelDrawer(data.manifest.runtime, await decodeLevels(data), placements);
  const [canvas, button] = [canvasById('flight'), byId('fly')];
  const { middle, half, radius } = extentOf(placements);
  const widest = 3 * Math.hypot(...half, 2 * radius);
  const start = { azimuth: 30, elevation: 20, distance: Math.min(0.6 * widest, 40 * radius), target: middle, turn: 0 };
  let view = { ...start };
  let [isFlying, pending, lastTime, restUntil] = [false, 0, 0, 0];

  const pose = () => {
    const shot = shotOf({ ...view, sunAzimuth: 60, sunElevation: 40 });
    return { shot, place: view.target.map((part, axis) => part + view.distance * shot.camera[6 + axis]) };
  };

  /** @param {number} seconds */
  function fly(seconds) {
    const step = seconds * Math.min((RADII_PER_SECOND * radius) / (Math.max(...half) / 2), 0.15);
    const turn = view.turn + step;
    const moves = [half[0] * (Math.sin(turn) - Math.sin(view.turn)), 0, (half[1] * (Math.sin(2 * turn) - Math.sin(2 * view.turn))) / 2];
    view = { ...view, turn, azimuth: view.azimuth + 4 * seconds, target: view.target.map((part, axis) => part + moves[axis] / 2) };
  }

  /** @param {number} time */
  function draw(time) {
    if (isFlying) pending = requestAnimationFrame(draw);
    if (isFlying && time < restUntil) return;
    if (isFlying) fly(Math.min(time - lastTime, 200) / 1000);
    lastTime = time;
    const started = performance.now();
    if (canvas.clientWidth > 0) {
      const [context, { shot, place }] = [fillItsBox(canvas), pose()];
      context.putImageData(drawer.draw(shot, place, canvas.width, canvas.height), 0, 0);
      byId('flight-status').textContent = `${placements.count.toLocaleString('en')} instances, and ${drawer.list.count.toLocaleString('en')} cards in view.`;
    }
    const taken = performance.now() - started;
    if (taken > SLOW_FRAME) restUntil = started + 2 * taken;
  }

  /** @param {Partial<typeof view>} changes */
  function steer(changes, fliesOn = false) {
    view = { ...view, ...changes };
    [isFlying, restUntil] = [fliesOn, 0];
    button.textContent = isFlying ? 'Stop' : 'Fly';
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(draw);
  }

  listenForGestures(canvas, {
    drag: (right, down) => steer({ azimuth: view.azimuth - DEGREES_PER_PIXEL * right, elevation: Math.min(Math.max(view.elevation + DEGREES_PER_PIXEL * down, 1), 90) }),
    zoom: (factor) => steer({ distance: Math.min(Math.max(view.distance / factor, 2 * radius), 2 * widest) }, isFlying),
    tap(x, y) {
      const { shot: { camera }, place } = pose();
      const ray = [0, 1, 2].map((axis) => (2 * (x * camera[axis] - y * camera[3 + axis])) / (ZOOM * canvas.clientHeight) - camera[6 + axis]);
      const along = (middle[1] - place[1]) / ray[1];
      if (along > 0 && along < widest + view.distance) steer({ target: place.map((part, axis) => part + along * ray[axis]) });
    },
  });
  button.onclick = () => steer({}, !isFlying);
  byId('whole-level').onclick = () => steer({ ...start, elevation: 60, distance: widest });
  steer({}, !matchMedia('(prefers-reduced-motion: reduce)').matches);
  return () => steer({}, isFlying);
}
