// The section that prices drawing an impostor in plain cards.

import { join } from 'node:path';
import { markdownTable } from './markdown.mjs';
import { timeImpostor } from './time-impostor.mjs';

const MODES = ['nearest', 'blend', 'parallax', 'march'];

/**
 * @param {import('./run.mjs').Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function drawCostSection({ browser, models, impostor, repeats, folder }) {
  const rows = [];
  for (const { name, path } of models) {
    console.error(`Cost of drawing: ${name}`);
    const [bake, exported] = [join(folder, `${name}-draw.json`), join(folder, 'threejs')];
    await timeImpostor(impostor, ['bake', path, '-o', bake]);
    await timeImpostor(impostor, ['export', bake, '-o', exported, '--for', 'threejs', '--name', name]);
    const [module, manifest] = ['impostor.js', `${name}.json`].map((file) => browser.files.readUrl(join(exported, file)));
    const page = await browser.open(new URL('page/draw-cost.mjs', import.meta.url));
    const times = await page.call('timeDrawing', { module, manifest, modes: MODES, repeats, samples: 4 });
    await page.close();
    rows.push([name, ...MODES.map((mode) => (times[mode] / times.card).toFixed(1))]);
  }
  return `## Cost of drawing, in plain lit cards\n\n${markdownTable(['Model', ...MODES], rows)}`;
}
