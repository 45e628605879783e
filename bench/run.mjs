// Runs the benchmark and prints it as Markdown. Progress goes to standard error.

import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { withBrowser } from '../tests/browser/chromium.mjs';
import { bakeSpeedSection } from './bake-speed.mjs';
import { batchMemorySection } from './batch-memory.mjs';
import { drawCostSection } from './draw-cost.mjs';
import { growthSection } from './growth.mjs';
import { levelSection } from './level.mjs';
import { prepareModels } from './models.mjs';
import { readOptions } from './options.mjs';
import { packGrowthSection } from './pack-growth.mjs';
import { peersSection } from './peers.mjs';
import { qualityCostSection } from './quality-cost.mjs';

/**
 * What every section of the benchmark works with.
 * @typedef {object} Setup
 * @property {import('../tests/browser/chromium.mjs').Browser} browser
 * @property {import('./models.mjs').Model[]} models
 * @property {string} impostor Path of the program.
 * @property {number} repeats
 * @property {string} [record] A folder for recorded frames.
 * @property {string} folder For generated models and outputs.
 */

/** @type {Record<string, (setup: Setup) => Promise<string>>} */
const SECTIONS = {
  bake: bakeSpeedSection, growth: growthSection, quality: qualityCostSection, draw: drawCostSection,
  batch: batchMemorySection, pack: packGrowthSection, level: levelSection, peers: peersSection,
};

const { modelNames, sectionNames, impostor, repeats, keep, record } = readOptions(Object.keys(SECTIONS));
const folder = await mkdtemp(join(keep ?? tmpdir(), 'impostor-bench-'));
try {
  await withBrowser(async (browser) => {
    const models = await prepareModels(modelNames, browser, folder);
    console.log(`Processor: ${cpus()[0].model}, ${availableParallelism()} cores.`);
    const setup = { browser, models, impostor, repeats, folder, record };
    for (const name of sectionNames) console.log(`\n${await SECTIONS[name](setup)}`);
  });
} finally {
  if (keep === undefined) await rm(folder, { recursive: true });
}
