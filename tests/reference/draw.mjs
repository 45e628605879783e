// Draws meshes with three.js, as a reference that shares no code with the baker.
//
//   node tests/reference/draw.mjs JOBS.json
//
// JOBS.json is a list of `Job`s (page/draw-job.mjs). Each output is raw little-endian float32, shaped
// [view][row][column][8] with row 0 at the top. The channels are linear red, green and blue, coverage, the world
// normal's x, y and z, and height: each the mean of 8x8 samples, where an uncovered sample counts as 0.

import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import process from 'node:process';
import { withBrowser } from '../browser/chromium.mjs';

if (process.argv.length !== 3) {
  console.error('usage: node tests/reference/draw.mjs JOBS.json');
  process.exit(2);
}

/** @type {import('./page/draw-job.mjs').Job[]} */
const jobs = JSON.parse(await readFile(process.argv[2], 'utf8'));

await withBrowser(async ({ files, open }) => {
  const page = await open(new URL('page/draw-job.mjs', import.meta.url));
  for (const job of jobs) {
    await mkdir(dirname(job.output), { recursive: true });
    try {
      await page.call('drawJob', { ...job, model: files.readUrl(job.model), output: files.writeUrl(job.output) });
    } catch (error) {
      console.error(`${job.model}: ${/** @type {Error} */ (error).message}`);
      process.exitCode = 1;
      return;
    }
  }
});
