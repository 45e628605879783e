// The section that times `impostor bake` against the three.js baseline.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { markdownTable } from './markdown.mjs';
import { median } from './statistics.mjs';
import { timeBaseline } from './time-baseline.mjs';
import { timeImpostor } from './time-impostor.mjs';

/** @import { Model } from './models.mjs' */
/** @import { Setup } from './run.mjs' */

/** @typedef {Awaited<ReturnType<typeof timeRound>>} Round */

const STAGES = ['import', 'prepare', 'render', 'encode', 'write'];
const VARIANTS = [
  { label: '16 samples', options: [] },
  { label: '1 sample', options: ['--samples', '1'] },
];

/**
 * @param {Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function bakeSpeedSection(setup) {
  const { models, repeats } = setup;
  /** @type {Round[][]} */
  const roundsByModel = models.map(() => []);
  // Interleaved, so that a slow spell of the machine hits every contender alike.
  for (let repeat = 1; repeat <= repeats; ++repeat) {
    console.error(`Bake speed: repeat ${repeat} of ${repeats}`);
    for (const [index, model] of models.entries()) roundsByModel[index].push(await timeRound(setup, model));
  }

  const stageRows = models.map(({ name }, index) => stageRow(name, roundsByModel[index].map(({ variants }) => variants[0])));
  stageRows.push(stageRow('floor', await timeFloor(setup)));
  const headings = ['Model', 'three.js, s', ...VARIANTS.flatMap(({ label }) => [`${label}, s`, 'Speed-up', 'Peak MB'])];
  const rows = models.map((model, index) => tableRow(model, roundsByModel[index]));
  return [
    '## Bake speed',
    `12×12 hemi-oct views of 128 px; medians of ${repeats}. Speed-up is three.js's time, at 1 sample, over ours.\n` +
      `three.js drew with ${roundsByModel[0][0].baseline.device}.`,
    markdownTable(headings, rows),
    'Milliseconds in each stage at 16 samples. The rest is starting and ending the process. The floor is one thin triangle.',
    markdownTable(['Model', ...STAGES, 'rest'], stageRows),
  ].join('\n\n');
}

/**
 * One bake of a model by each contender.
 * @param {Setup} setup
 * @param {Model} model
 */
async function timeRound({ browser, impostor, folder }, model) {
  const baseline = await timeBaseline(browser, model.path, join(folder, `${model.name}-threejs`));
  // Untimed: Chromium is busy for a moment after a page closes, and it too was warm.
  await timeImpostor(impostor, ['bake', model.path, '-o', join(folder, 'warm-up.json'), '--samples', '4']);
  const variants = [];
  for (const { label, options } of VARIANTS) {
    const manifest = join(folder, `${model.name}-${label.replace(' ', '-')}.json`);
    variants.push(await timeImpostor(impostor, ['bake', model.path, '-o', manifest, '--json', ...options]));
  }
  return { baseline, variants };
}

/**
 * Default bakes of next to nothing.
 * @param {Setup} setup
 */
async function timeFloor({ impostor, folder, repeats }) {
  const model = join(folder, 'sliver.obj');
  await writeFile(model, 'v 0 0 0\nv 0.02 0 0\nv 0 1 0\nf 1 2 3\n');
  const bakes = [];
  while (bakes.length < repeats) bakes.push(await timeImpostor(impostor, ['bake', model, '-o', join(folder, 'sliver.json'), '--json']));
  return bakes;
}

/**
 * @param {string} name
 * @param {Round['variants']} bakes
 */
function stageRow(name, bakes) {
  const runs = bakes.map(({ seconds, stdout }) => {
    const stages = JSON.parse(stdout).seconds;
    return { ...stages, rest: seconds - stages.total };
  });
  return [name, ...[...STAGES, 'rest'].map((stage) => (1000 * median(runs.map((run) => run[stage]))).toFixed(0))];
}

/**
 * @param {Model} model
 * @param {Round[]} rounds
 */
function tableRow(model, rounds) {
  const baselineSeconds = median(rounds.map((round) => round.baseline.seconds));
  const variantCells = VARIANTS.flatMap((_, index) => {
    const seconds = median(rounds.map((round) => round.variants[index].seconds));
    const peakMegabytes = median(rounds.map((round) => round.variants[index].peakMegabytes));
    return [seconds.toFixed(2), `${(baselineSeconds / seconds).toFixed(1)}×`, peakMegabytes.toFixed(0)];
  });
  return [model.name, baselineSeconds.toFixed(2), ...variantCells];
}
