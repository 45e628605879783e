// What the impostor costs, and how good it is.

import { byId, make, showText, spellBytes } from './page_elements.js';
import { state } from './page_state.js';
import { sizesFrom } from './stage_pane.js';

/** @import { Asset, Manifest, Row } from './page_data.js' */

/**
 * At which the frame is so large, on the screen and with the field of view that were entered.
 * @param {Manifest} manifest
 * @param {number} pixels
 */
export function spellDistance({ frame }, pixels) {
  return `${Number(((frame.radius * state.lines) / (pixels * Math.tan((state.fov * Math.PI) / 360))).toPrecision(3))} m`;
}

/** @param {number[]} scores */
const meanOf = (scores) => scores.reduce((sum, each) => sum + each) / scores.length;

/** @type {(scores: number[], size: number) => string} */
const bySize = (scores, size) => sizesFrom(size).map((each, step) => `${scores[step].toFixed(1)} dB at ${each} px`).join(', ');

/** @typedef {{ taps: number, scores: number[], size: number, mode: string, multisampling: boolean }} Picture The one that is shown. */

/**
 * @param {Row} row
 * @param {Asset} asset
 * @param {Picture} now
 */
function scoreFigures({ screen }, { psnrBySize }, now) {
  const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
  const drawn = `in ${now.mode} mode, ${now.multisampling ? 'with' : 'without'} multisampling`;
  return {
    'On screen': screen ? `${screen.psnr.toFixed(2)} dB, the mean over ${sizesFrom(screen.size).join(', ')} px and over all directions` : 'Not measured: make this page with --model',
    'By size': screen && psnrBySize && bySize(psnrBySize, screen.size),
    'Worst direction': screen && `${screen.worst.psnr.toFixed(2)} dB, as a mean over those sizes`,
    'Off by up to': screen && `${percent(screen.area)} in area, ${percent(screen.light)} in light`,
    'Measured in': screen && `${screen.mode} mode, with 4× multisampling. The figures above do not follow the controls`,
    'This picture': now.scores.length > 0 && `${meanOf(now.scores).toFixed(1)} dB ${drawn}: the mean of ${bySize(now.scores, now.size)}`,
  };
}

/**
 * @param {Row} row
 * @param {Asset} asset
 */
function memoryFigures({ bytes }, { manifest, bytesByMap }) {
  const rest = manifest.bytes - Object.values(bytesByMap).reduce((sum, each) => sum + each);
  return {
    'GPU memory': spellBytes(manifest.bytes),
    'By map': Object.entries({ ...bytesByMap, ...(rest > 0 && { 'table of views': rest }) }).map(([map, each]) => `${map} ${spellBytes(each)}`).join(', '),
    'Share of the pack': spellBytes(bytes) !== spellBytes(manifest.bytes)
      && `${spellBytes(bytes)}. A map that several assets have in common is stored once and split between them, and a share counts all of an asset's frames.`,
  };
}

/**
 * @param {Row} row
 * @param {Asset} asset
 * @param {Picture} now
 */
export function showFigures(row, asset, now) {
  const { manifest, shipsAs, omittedLevels } = asset;
  const { switchPixels } = manifest.runtime;
  const figures = {
    ...scoreFigures(row, asset, now),
    ...memoryFigures(row, asset),
    Tiling: row.tiling,
    'Ships as': shipsAs,
    'Taps per pixel': `${now.taps.toFixed(1)} texture reads, as a mean over the card`,
    Switch: `${spellDistance(manifest, switchPixels)}, at ${switchPixels} px`,
    'Left out': omittedLevels > 0 && `The ${omittedLevels} finest mips, to keep this page small. Preview this asset alone to see them.`,
  };
  byId('figures').replaceChildren(...Object.entries(figures).flatMap(([name, text]) => (text ? [make('dt', {}, name), make('dd', {}, text)] : [])));
  byId('score-key').hidden = !row.screen;

  const { warnings } = row;
  byId('warnings').replaceChildren(...warnings.map(({ code, message, remedy }) => make('li', {}, `${message}; ${remedy} [${code}]`)));
  byId('warnings-title').textContent = warnings.length > 0 ? 'Warnings' : 'The bake recorded no warnings';
  const other = warnings.find(({ code }) => code === 'model-differs');
  showText('other-model', other ? `The scores on this page are against another model. ${other.message}; ${other.remedy}.` : '');
}
