import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CORPUS, inCheckout } from './paths.mjs';

/** @import { Browser } from '../tests/browser/chromium.mjs' */

/** @typedef {{ name: string, path: string }} Model */

/**
 * How to get each model's path.
 * @type {Record<string, (browser: Browser, folder: string) => string | Promise<string>>}
 */
const SOURCES = {
  pine: () => join(CORPUS, 'trees/evolveduk_pine.glb'),
  broadleaf: () => join(CORPUS, 'trees/real_tree1_png.glb'),
  palm: () => join(CORPUS, 'trees/evolveduk_coconut_palm_webp.glb'),
  castle: () => join(CORPUS, 'props/kaykit_castle/building_castle_blue.gltf'),
  truck: () => join(CORPUS, 'props/kenney_truck/vehicle-truck-green.glb'),
  sample: () => inCheckout('samples/tree.glb'),
  crown: generateCrown,
};

export const MODEL_NAMES = Object.keys(SOURCES);

export function defaultModelNames() {
  if (existsSync(CORPUS)) return ['pine', 'broadleaf', 'crown'];
  console.error(`No corpus at ${CORPUS} (set IMPOSTOR_CORPUS): using samples/tree.glb and the crown.`);
  return ['sample', 'crown'];
}

/**
 * @param {string[]} names
 * @param {Browser} browser
 * @param {string} folder Receives the generated models.
 * @returns {Promise<Model[]>}
 */
export function prepareModels(names, browser, folder) {
  return Promise.all(names.map(async (name) => ({ name, path: await SOURCES[name](browser, folder) })));
}

/**
 * @param {Browser} browser
 * @param {string} folder
 */
async function generateCrown(browser, folder) {
  const path = join(folder, 'crown.glb');
  const page = await browser.open(new URL('page/crown.mjs', import.meta.url));
  await page.call('writeCrown', browser.files.writeUrl(path));
  await page.close();
  return path;
}
