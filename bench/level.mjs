// The section on levels: what their placements cost to make, and what a frame of a million trees costs to draw.

import { execFileSync } from 'node:child_process';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { markdownTable } from './markdown.mjs';
import { inCheckout } from './paths.mjs';
import { recordFrames } from './recording.mjs';
import { timeImpostor } from './time-impostor.mjs';

const PAGE = new URL('page/level-cost.mjs', import.meta.url);
const SIDES = [10, 100, 1000, 3163];
const GENERATOR = ['-B', inCheckout('samples/generator'), '--species'];

/**
 * @param {import('./run.mjs').Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function levelSection({ browser, impostor, repeats, folder, record }) {
  const source = join(folder, 'forest');
  const making = [];
  for (const side of record ? [1000] : SIDES) {
    console.error(`A level of ${side * side}`);
    execFileSync('/usr/bin/python3', [...GENERATOR, '--forest', String(side), source]);
    await copyFile(inCheckout('samples/forest/forest.json'), join(source, 'forest.json'));
    const make = (/** @type {string} */ output) => timeImpostor(impostor, ['level', join(source, 'forest.json'), '-o', output, '--for', 'threejs', '--budget', '6MB']);
    await make(join(folder, `level${side}`)); // It bakes.
    const { seconds, peakMegabytes } = await make(join(folder, `again${side}`));
    making.push([(side * side).toLocaleString('en'), seconds.toFixed(2), peakMegabytes.toFixed(0)]);
  }

  const filesOf = (/** @type {number} */ side) => ['impostor.js', 'forest.json'].map((file) => join(folder, `level${side}`, file));
  const subjects = {
    ...(!record && { 'A level of 10,000': filesOf(100) }),
    'A level of a million': filesOf(1000),
  };
  const urls = Object.entries(subjects).map(([name, files]) => [name, ...files.map(browser.files.readUrl)]);
  if (record) return recordFrames(browser, record, 'forest', PAGE, ['priceForests', { repeats: 0, subjects: urls }]);
  const page = await browser.open(PAGE);
  /** @type {Record<string, Record<string, import('./page/level-cost.mjs').Cost>>} */
  const costs = await page.call('priceForests', { repeats, subjects: urls });
  await page.close();
  const drawing = Object.entries(costs).flatMap(([view, bySubject]) => Object.entries(bySubject).map(([name, { load, update, frame, script, cards }]) =>
    [name, view, load.toFixed(0), update.toFixed(3), script.toFixed(1), frame.toFixed(0), cards.toLocaleString('en')]));
  return `## Levels\n\n${markdownTable(['Placements', 'Assembly, s', 'Peak MB'], making)}\n\n${
    markdownTable(['Forest', 'From', 'Loading, ms', 'update, ms', 'render, ms of script', 'Frame, ms', 'Instances drawn'], drawing)}`;
}
