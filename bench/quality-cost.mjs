// The section that prices `check`, `--ao` and `--optimize` in default bakes.

import { join } from 'node:path';
import { markdownTable } from './markdown.mjs';
import { median } from './statistics.mjs';
import { timeImpostor } from './time-impostor.mjs';

/**
 * @param {import('./run.mjs').Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function qualityCostSection({ models, impostor, repeats, folder }) {
  const rows = [];
  for (const { name, path } of models) {
    console.error(`Cost of quality: ${name}`);
    const manifest = join(folder, `${name}-quality.json`);
    const bakes = [];
    const checks = [];
    const occluded = [];
    for (let repeat = 0; repeat < repeats; ++repeat) {
      occluded.push((await timeImpostor(impostor, ['bake', path, '-o', manifest, '--ao'])).seconds);
      bakes.push((await timeImpostor(impostor, ['bake', path, '-o', manifest])).seconds);
      checks.push((await timeImpostor(impostor, ['check', manifest, path])).seconds);
    }
    const optimized = await timeImpostor(impostor, ['bake', path, '-o', manifest, '--optimize']);
    const bake = median(bakes);
    rows.push([name, bake.toFixed(2), ...[checks, occluded].map((times) => (median(times) / bake).toFixed(1)),
      (optimized.seconds / bake).toFixed(0), optimized.peakMegabytes.toFixed(0)]);
  }
  const headings = ['Model', 'Default bake, s', 'check, bakes', '--ao, bakes', '--optimize, bakes', '--optimize, peak MB'];
  return `## Cost of measuring and optimising\n\n${markdownTable(headings, rows)}`;
}
