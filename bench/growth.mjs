// The section that shows how time and memory follow the size of the job, and the number of cores.

import { join } from 'node:path';
import { markdownTable } from './markdown.mjs';
import { writeScan } from './scan-model.mjs';
import { timeInTurns } from './time-impostor.mjs';

/**
 * @param {import('./run.mjs').Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function growthSection({ models, impostor, repeats, folder }) {
  const [small, large, single, copies] = ['1M', '10M', 'single', 'copies'].map((name) => join(folder, `scan-${name}.gltf`));
  await writeScan(small, 1e6);
  await writeScan(large, 1e7);
  await writeScan(single, 1e4);
  await writeScan(copies, 1e4, 10);
  const [first] = models;
  /** @type {[string, string[], string[]][]} */
  const pairs = [
    ['Scan: 1M to 10M triangles', [small], [large]],
    ['10k triangles: 1 to 1,000 GPU instances', [single], [copies]],
    [`${first.name}: 10 times the texels`, [first.path], [first.path, '--tile', '405']],
  ];
  for (const { name, path } of [...models, { name: 'Scan of 10M', path: large }]) {
    pairs.push([`${name}: 2 threads to 1`, [path, '--jobs', '2'], [path, '--jobs', '1']]);
  }

  const rows = [];
  for (const [label, ...sides] of pairs) {
    console.error(`Growth: ${label}`);
    const commands = sides.map((words) => [impostor, 'bake', ...words, '-o', join(folder, 'growth.json')]);
    const [before, after] = await timeInTurns(commands, repeats);
    rows.push([label, `${before.seconds.toFixed(2)} to ${after.seconds.toFixed(2)}`, `${(after.seconds / before.seconds).toFixed(2)}×`,
      `${before.peakMegabytes.toFixed(0)} to ${after.peakMegabytes.toFixed(0)}`]);
  }
  return `## Growth\n\n${markdownTable(['Change', 'Seconds', 'Time grows', 'Peak MB'], rows)}`;
}
