// The impostor, and its mesh, at their real sizes and under the magnifier.

import { listenForGestures } from './gestures.js';
import { byId, canvasById, contextOf, fillItsBox, make, sizeInScreenPixels } from './page_elements.js';
import { change, resetView, state } from './page_state.js';
import { BACKDROPS, compare, overBackdrop } from './picture_maths.js';

/** @import { Picture } from './gl_target.js' */
/** @typedef {{ impostor: Picture, mesh?: Picture }} Pair */
/** @typedef {{ label: string, image: ImageData }} Shown */

const HALVINGS = [0, 1, 2, 3];
const DEGREES_PER_PIXEL = 0.4;
const FLICKER_MILLISECONDS = 500;

/** @param {number} size */
export const sizesFrom = (size) => HALVINGS.map((halvings) => Math.max(size >> halvings, 1));

/** @type {Pair[]} */
let pairs = [];
let flickersToMesh = false;
let zoomInUse = 1;
let sideInUse = 1; // Of the magnified picture, in CSS pixels.

/**
 * @param {Pair} pair
 * @returns {Shown[]}
 */
function shownOf({ impostor, mesh }) {
  const backdrop = BACKDROPS[Object.hasOwn(BACKDROPS, state.backdrop) ? state.backdrop : 'sky'];
  const ours = () => ({ label: 'Impostor', image: overBackdrop(impostor, backdrop) });
  if (!mesh) return [ours()];
  const theirs = () => ({ label: 'Mesh', image: overBackdrop(mesh, backdrop) });
  if (state.compare === 'flicker') return [flickersToMesh ? theirs() : ours()];
  return state.compare === 'difference' ? [{ label: 'Difference', image: compare(mesh, impostor).image }] : [ours(), theirs()];
}

/** @param {Shown[]} shown */
function drawMagnifier(shown) {
  const canvas = canvasById('magnifier');
  const context = fillItsBox(canvas);
  const width = Math.floor(canvas.width / shown.length);
  const size = shown[0].image.width;
  zoomInUse = state.zoom || Math.max(Math.floor(Math.min(width, canvas.height) / size), 1);
  const side = size * Math.round(zoomInUse);
  sideInUse = side / devicePixelRatio;
  const [left, top] = [(width - side) / 2 + state.panX * side, (canvas.height - side) / 2 + state.panY * side].map(Math.floor);
  shown.forEach(({ image }, index) => {
    const source = make('canvas', { width: size, height: size });
    contextOf(source).putImageData(image, 0, 0);
    context.save();
    context.beginPath();
    context.rect(index * width, 0, width, canvas.height);
    context.clip();
    context.drawImage(source, 0, 0, 1, 1, index * width, 0, width, canvas.height);
    context.drawImage(source, index * width + left, top, side, side);
    context.restore();
  });
  byId('magnified-labels').replaceChildren(...shown.map(({ label }) => make('span', {}, `${label}, ${size} px at ${Math.round(zoomInUse)}×`)));
}

function paintStage() {
  const shown = pairs.map(shownOf);
  shown.forEach((images, step) => {
    const button = byId('sizes').children[step];
    const [size, canvases] = [images[0].image.width, button.querySelectorAll('canvas')];
    button.setAttribute('aria-pressed', String(step === Math.round(state.magnified)));
    /** @type {HTMLElement} */ (button.lastElementChild).textContent = `${size} px`;
    canvases.forEach((canvas, index) => {
      canvas.hidden = index >= images.length;
      if (canvas.hidden) return;
      sizeInScreenPixels(canvas, size, size);
      contextOf(canvas).putImageData(images[index].image, 0, 0);
    });
  });
  drawMagnifier(shown[Math.round(state.magnified)]);
  byId('difference-key').hidden = shown[0][0].label !== 'Difference';
}

/** @param {Pair[]} drawn One for each of HALVINGS. */
export function showStage(drawn) {
  pairs = drawn;
  paintStage();
}

export function setUpStage() {
  byId('sizes').append(...HALVINGS.map((magnified) =>
    make('button', { title: 'Magnify this size', onclick: () => change({ magnified, zoom: 0 }) }, make('canvas', {}), make('canvas', {}), make('span', {}))));
  listenForGestures(byId('magnifier'), {
    drag: (right, down) => change({
      azimuth: state.azimuth - DEGREES_PER_PIXEL * right,
      elevation: state.elevation + DEGREES_PER_PIXEL * down,
    }),
    zoom: (factor) => change({ zoom: (state.zoom || zoomInUse) * factor }),
    pan: (right, down) => change({ panX: state.panX + right / sideInUse, panY: state.panY + down / sideInUse }),
  });
  byId('reset').onclick = resetView;
  setInterval(() => {
    flickersToMesh = !flickersToMesh;
    if (state.compare === 'flicker' && pairs[0]?.mesh && !byId('inspector').hidden) paintStage();
  }, FLICKER_MILLISECONDS);
}
