// Any map at any mip, with the views in use outlined.

import { listenForGestures } from './gestures.js';
import { byId, canvasById, fillItsBox, revealPicture } from './page_elements.js';
import { change, state } from './page_state.js';

/** @import { Manifest } from './page_data.js' */

const IN_USE = '#ff9900';

/** @param {Manifest} manifest The whole atlas's size on the page, in CSS pixels. */
function atlasExtent({ atlas: { size } }) {
  const { clientWidth, clientHeight } = byId('atlas');
  const scale = state.atlasZoom * Math.min(clientWidth / size[0], clientHeight / size[1]);
  return size.map((side) => side * scale);
}

/**
 * @param {Manifest} manifest
 * @param {ImageBitmap} image
 * @param {{ view: number, weight: number }[]} inUse
 * @param {boolean} isInAlpha Packed depth is.
 */
export function showAtlas(manifest, image, inUse, isInAlpha) {
  const canvas = canvasById('atlas');
  const context = fillItsBox(canvas);
  const [width, height] = atlasExtent(manifest).map((side) => side * devicePixelRatio);
  const [left, top] = [canvas.width / 2 - state.atlasX * width, canvas.height / 2 - state.atlasY * height];
  context.imageSmoothingEnabled = width < image.width;
  context.drawImage(image, left, top, width, height);
  if (isInAlpha) {
    Object.assign(context, { globalCompositeOperation: 'source-in', fillStyle: 'white' }).fillRect(left, top, width, height);
  }
  Object.assign(context, { globalCompositeOperation: 'destination-over', fillStyle: isInAlpha ? 'black' : '#aab4be' }).fillRect(left, top, width, height);

  Object.assign(context, { globalCompositeOperation: 'source-over', strokeStyle: IN_USE });
  const scale = width / manifest.atlas.size[0];
  for (const { view, weight } of inUse) {
    const [x, y, across, down] = manifest.views[view].rect.map((texels) => texels * scale);
    const line = (context.lineWidth = (2 + 3 * weight) * devicePixelRatio);
    context.strokeRect(left + x + line / 2, top + y + line / 2, across - line, down - line);
  }
  byId('in-use').textContent = `In use: ${inUse.map(({ view, weight }) => `view ${view}, ${Math.round(100 * weight)}%`).join('; ')}.`;
}

/** @param {Manifest} manifest */
export function setUpAtlas(manifest) {
  listenForGestures(byId('atlas'), {
    drag(right, down) {
      const [width, height] = atlasExtent(manifest);
      change({ atlasX: state.atlasX - right / width, atlasY: state.atlasY - down / height });
    },
    zoom(factor, x, y) {
      const before = atlasExtent(manifest);
      change({ atlasZoom: state.atlasZoom * factor });
      const after = atlasExtent(manifest);
      const isWhole = state.atlasZoom === 1;
      change({ atlasX: isWhole ? 0.5 : state.atlasX + x / before[0] - x / after[0], atlasY: isWhole ? 0.5 : state.atlasY + y / before[1] - y / after[1] });
    },
    tap(x, y) {
      const [width, height] = atlasExtent(manifest);
      const [u, v] = [(state.atlasX + x / width) * manifest.atlas.size[0], (state.atlasY + y / height) * manifest.atlas.size[1]];
      const view = manifest.views.find(({ rect }) => u >= rect[0] && u < rect[0] + rect[2] && v >= rect[1] && v < rect[1] + rect[3]);
      if (!view) return;
      change({ azimuth: view.azimuth, elevation: view.elevation });
      revealPicture();
    },
  });
}
