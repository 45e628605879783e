// The section that prices drawing a stand: in plain cards of time, and in what its shaders compile to.

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { standOf } from '../tests/engines/stand-layout.mjs';
import { costOfShader } from './compile-shader.mjs';
import { markdownTable } from './markdown.mjs';
import { recordFrames } from './recording.mjs';
import { timeImpostor } from './time-impostor.mjs';

const PAGE = new URL('page/draw-cost.mjs', import.meta.url);
const MODES = ['nearest', 'blend', 'parallax', 'march'];
const [TIMED_PIXELS, FLAT_PIXELS] = [64, 8];

/**
 * @param {import('./run.mjs').Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function drawCostSection({ browser, models, impostor, repeats, folder, record }) {
  const exported = join(folder, 'threejs');
  const [module, pack] = ['impostor.js', 'pack.json'].map((file) => browser.files.readUrl(join(exported, file)));
  await writeFile(join(folder, 'draw.json'), JSON.stringify({ jobs: models.map(({ name, path }) => ({ model: path, output: `draw/${name}` })) }));
  await timeImpostor(impostor, ['pack', join(folder, 'draw.json'), '-o', exported, '--for', 'threejs', '--name', 'pack']);
  /** @type {Record<string, import('../tests/engines/page/stand.mjs').Asset>} */
  const assets = {};
  for (const { name } of models) {
    await timeImpostor(impostor, ['export', join(folder, `draw/${name}.json`), '-o', exported, '--for', 'threejs']);
    const { frame, pivot } = JSON.parse(await readFile(join(exported, `${name}.json`), 'utf8'));
    assets[name] = { frame, pivot };
  }

  const rows = [];
  for (const isPack of [false, true]) {
    const names = Object.keys(assets).slice(0, isPack ? undefined : 1);
    const title = isPack ? `a pack of ${names.join(', ')}` : names[0];
    console.error(`Cost of drawing: ${title}`);
    const cards = { module, manifests: Object.fromEntries(names.map((name) => [name, browser.files.readUrl(join(exported, `${name}.json`))])) };
    const subjects = Object.fromEntries(MODES.map((mode) => [mode, { ...cards, pack: isPack ? pack : undefined, mode }]));
    const job = { ...standOf(names), assets, cards, subjects, samples: 4 };
    if (record) return recordFrames(browser, record, 'stand', PAGE, ['priceStand', { ...job, size: TIMED_PIXELS, repeats: 0 }]);
    const page = await browser.open(PAGE);
    const timed = await page.call('priceStand', { ...job, size: TIMED_PIXELS, repeats });
    const small = await page.call('priceStand', { ...job, size: FLAT_PIXELS, repeats: 0 });
    await page.close();
    for (const way of ['card', ...MODES]) {
      const costs = [...new Set([...timed[way].shaders, ...small[way].shaders])].map((source) => costOfShader(source, folder));
      const most = (/** @type {'instructions' | 'registers' | 'varyings'} */ key) => String(Math.max(...costs.map((cost) => cost[key])));
      rows.push([title, way, most('instructions'), most('registers'), most('varyings'), (timed[way].milliseconds / timed.card.milliseconds).toFixed(1)]);
    }
  }
  return `## Cost of drawing a stand\n\n${markdownTable(['Stand', 'Drawn', 'Instructions', 'Registers', 'Varyings', 'Frame time, in cards'], rows)}`;
}
