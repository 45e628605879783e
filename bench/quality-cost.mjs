// The section that prices the other steps of a user's run in default bakes.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { markdownTable } from './markdown.mjs';
import { median } from './statistics.mjs';
import { timeImpostor } from './time-impostor.mjs';

/**
 * @param {import('./run.mjs').Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function qualityCostSection({ models, impostor, repeats, folder }) {
  const [manifest, jobs, exported] = ['quality.json', 'quality-jobs.json', 'quality-export'].map((name) => join(folder, name));
  const rows = [];
  for (const { name, path } of models) {
    console.error(`Cost of quality: ${name}`);
    const steps = [
      ['bake', path, '-o', manifest],
      ['check', manifest, path],
      ['export', manifest, '-o', exported, '--for', 'threejs'],
      ['export', manifest, '-o', exported, '--codec', 'astc'],
      ['bake', path, '-o', manifest, '--ao'],
    ];
    const times = steps.map(() => /** @type {number[]} */ ([]));
    for (let repeat = 0; repeat < repeats; ++repeat) {
      for (const [index, step] of steps.entries()) times[index].push((await timeImpostor(impostor, step)).seconds);
    }
    const [bake, ...others] = times.map(median);
    const optimized = await timeImpostor(impostor, ['bake', path, '-o', manifest, '--optimize']);
    await writeFile(jobs, JSON.stringify({ jobs: [{ model: path, output: `quality-${name}` }] }));
    const packed = await timeImpostor(impostor, ['pack', jobs, '-o', join(folder, 'quality-pack'), '--budget', '1.5MB']);
    rows.push([name, bake.toFixed(2), ...[...others, optimized.seconds, packed.seconds].map((time) => (time / bake).toFixed(1)),
      optimized.peakMegabytes.toFixed(0)]);
  }
  const headings = ['Model', 'Default bake, s', 'check', 'export', 'export, astc', 'bake --ao', 'bake --optimize', 'pack',
    '--optimize, peak MB'];

  await timeImpostor(impostor, ['bake', models[0].path, '-o', manifest, '--grid', '64', '--samples', '1']);
  const { peakMegabytes } = await timeImpostor(impostor, ['export', manifest, '-o', exported, '--for', 'threejs']);
  const previewed = await timeImpostor(impostor, ['preview', manifest, '-o', join(folder, 'quality.html')]);
  return `## The other steps, in default bakes\n\n${markdownTable(headings, rows)}\n\n`
    + `Exporting an 8192² atlas peaks at ${peakMegabytes.toFixed(0)} MB, and its preview at ${previewed.peakMegabytes.toFixed(0)} MB.`;
}
