// One asset: draws it for the state, and hands the results to the panes.

import { setUpAtlas, showAtlas } from './atlas_pane.js';
import { setUpPlot, showPlot } from './direction_plot.js';
import { showFigures } from './figures_pane.js';
import { shotOf } from './gl_target.js';
import { ImpostorDrawer, LOOKS, MODES } from './impostor_drawer.js';
import { MeshDrawer, readMesh } from './mesh_drawer.js';
import { setUpControls, showControls } from './page_controls.js';
import { assetAt, bytesOf, decodeLevels, PAGE } from './page_data.js';
import { byId } from './page_elements.js';
import { state } from './page_state.js';
import { averaged, BACKDROPS, compare } from './picture_maths.js';
import { showStage, sizesFrom } from './stage_pane.js';
import { showStand, STAND_SIZES } from './stand_pane.js';

/** @import { Asset } from './page_data.js' */

const MOST_MESH_SAMPLES = 1536; // Along a side.

/**
 * The first of each is the default.
 * @param {Asset} asset
 * @returns {Record<string, string[]>}
 */
function choicesFor({ manifest: { maps, atlas }, mesh }) {
  return {
    look: LOOKS.filter((look) => (look === 'lit' ? 'normal' : look) in maps),
    mode: MODES.slice(0, 'depth' in maps ? 4 : 2),
    compare: mesh ? ['side by side', 'flicker', 'difference', 'impostor only'] : ['impostor only'],
    backdrop: Object.keys(BACKDROPS),
    stand: STAND_SIZES,
    map: Object.keys(maps),
    mip: Array.from({ length: atlas.levels }, (_, level) => String(level)),
  };
}

/**
 * Keeps the last result, since most changes leave the dearer pictures as they are.
 * @template {unknown[]} Inputs
 * @template Result
 * @param {(...inputs: Inputs) => Result} work
 */
function remembering(work) {
  /** @type {{ key: string, result: Result } | undefined} */
  let last;
  return (/** @type {Inputs} */ ...inputs) => {
    const key = JSON.stringify(inputs);
    if (last?.key !== key) last = { key, result: work(...inputs) };
    return last.result;
  };
}

/**
 * @param {import('./gl_target.js').GlTarget} target
 * @param {number} index
 * @returns {Promise<() => string[]>} Draws it, and says which choices of the state it does not have.
 */
export async function openInspector(target, index) {
  const asset = assetAt(index);
  const { manifest, directions } = asset;
  const [levels, meshFile] = await Promise.all([decodeLevels(asset), asset.mesh ? readMesh(bytesOf(asset.mesh)) : undefined]);
  target.release();
  const impostor = new ImpostorDrawer(target, manifest, levels);
  const mesh = meshFile && new MeshDrawer(target, meshFile, manifest.frame);
  const choices = choicesFor(asset);
  setUpControls(manifest, choices);
  setUpAtlas(manifest);
  byId('by-direction').hidden = !directions;
  byId('compare-label').hidden = !mesh;
  if (directions) setUpPlot(directions);

  const meshPictures = remembering((/** @type {import('./gl_target.js').Shot} */ shot, /** @type {number} */ size, /** @type {boolean} */ isLit) => {
    const samples = mesh?.samples(shot, size * Math.max(Math.min(Math.floor(MOST_MESH_SAMPLES / size), 8), 2), isLit);
    return sizesFrom(size).map((each) => samples && averaged(samples, each));
  });
  const impostorPictures = remembering((/** @type {import('./impostor_drawer.js').Drawing} */ drawing, /** @type {number} */ size, /** @type {string} */ look) =>
    ({ pictures: sizesFrom(size).map((each) => impostor.picture(drawing, each, look)), taps: impostor.tapsPerPixel(drawing, size), inUse: impostor.viewsInUse(drawing) }));
  const drawStand = remembering((/** @type {import('./impostor_drawer.js').Drawing} */ drawing, /** @type {number} */ pixels, /** @type {string} */ backdrop) =>
    showStand(impostor, drawing, pixels, backdrop));

  return () => {
    const shown = { ...state, size: Math.round(state.size || Math.min(manifest.runtime.switchPixels, 1024)), mode: state.mode || MODES[manifest.runtime.uniforms.impostorStyle[0]] };
    const refused = [];
    for (const [name, listed] of Object.entries(choices)) {
      const wanted = String(shown[/** @type {keyof typeof shown} */ (name)]);
      if (listed.includes(wanted)) continue;
      Object.assign(shown, { [name]: listed[0] });
      if (wanted !== '') refused.push(`This asset has no ${name} "${wanted}", so ${listed[0]} is used.`);
    }
    const shot = shotOf(shown);
    const drawing = { ...shot, mode: shown.mode, multisampling: shown.multisampling };
    const { pictures, taps, inUse } = impostorPictures(drawing, shown.size, shown.look);
    const showsMesh = shown.compare !== 'impostor only' && ['lit', 'diffuse'].includes(shown.look);
    const truths = showsMesh ? meshPictures(shot, shown.size, shown.look === 'lit') : [];
    const scores = truths.flatMap((truth, step) => (truth ? [compare(truth, pictures[step]).psnr] : []));

    showControls(manifest, shown);
    showStage(pictures.map((picture, step) => ({ impostor: picture, mesh: truths[step] })));
    drawStand(drawing, Number(shown.stand), shown.backdrop);
    const { file, channels } = manifest.maps[shown.map];
    showAtlas(manifest, (levels.get(file) ?? [])[shown.mip], inUse, channels === 'a');
    showFigures(PAGE.rows[index], asset, { ...shown, taps, scores });
    if (directions) showPlot(directions);
    return refused;
  };
}
