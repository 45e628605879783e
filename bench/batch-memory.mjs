// The section that shows whether a batch's memory grows with its length.

import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { markdownTable } from './markdown.mjs';
import { inCheckout } from './paths.mjs';
import { timeImpostor } from './time-impostor.mjs';

const SAMPLES = ['samples/tree.glb', 'samples/well.glb'].map(inCheckout);

/**
 * @param {import('./run.mjs').Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function batchMemorySection({ impostor, folder }) {
  const list = join(folder, 'jobs.json');
  const rows = [];
  let firstPeak;
  for (const count of [20, 200]) {
    console.error(`Batch memory: ${count} assets`);
    const jobs = Array.from({ length: count }, (_, index) => ({ model: SAMPLES[index % 2], output: `batch/${index}` }));
    await writeFile(list, JSON.stringify({ jobs }));
    const { seconds, peakMegabytes } = await timeImpostor(impostor, ['batch', list]);
    const again = await timeImpostor(impostor, ['batch', list]);
    await rm(join(folder, 'batch'), { recursive: true });
    firstPeak ??= peakMegabytes;
    rows.push([String(count), seconds.toFixed(1), again.seconds.toFixed(2), peakMegabytes.toFixed(0),
      `${(peakMegabytes / firstPeak).toFixed(2)}×`]);
  }
  const headings = ['Assets', 'First run, s', 'Second run, s', 'Peak MB', 'Growth'];
  return `## Batch memory\n\nDefault bakes of the two samples, in turn.\n\n${markdownTable(headings, rows)}`;
}
