// The section that times other ways to make the same bake against the default one.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { markdownTable } from './markdown.mjs';
import { inCheckout } from './paths.mjs';
import { timeInTurns } from './time-impostor.mjs';

/**
 * @param {import('./run.mjs').Setup} setup
 * @returns {Promise<string>} Markdown.
 */
export async function peersSection({ models, impostor, repeats, folder }) {
  /** @type {{ instructionSets: string[], renderers: { name: string, available: boolean, detail: string }[] }} */
  const { instructionSets, renderers } = JSON.parse(execFileSync(impostor, ['doctor', '--json'], { encoding: 'utf8' }));
  const sets = ['avx2', 'sse4'].filter((name) => instructionSets.indexOf(name) > 0);
  const egl = renderers.filter(({ name, available }) => name === 'egl' && available);

  const rows = [];
  for (const { name, path } of models) {
    console.error(`Peers: ${name}`);
    const bake = [impostor, 'bake', path, '-o', join(folder, 'peer.json')];
    const [usual, ...narrower] = await timeInTurns([bake, ...sets.map((set) => ['env', `IMPOSTOR_SIMD=${set}`, ...bake])], repeats);
    const blender = ['blender', '--background', '--factory-startup', '--python-exit-code', '1', '--python', inCheckout('bench/blender_bake.py'),
      '--', path, join(folder, 'peer.json'), join(folder, `${name}-blender.png`)];
    const slow = await timeInTurns([...egl.map(() => [...bake, '--renderer', 'egl']), blender], 1);
    rows.push([name, usual.seconds.toFixed(2), ...[...narrower, ...slow].map(({ seconds }) => `${(seconds / usual.seconds).toFixed(1)}×`)]);
  }
  return [
    '## Peers',
    `Time of a 16-sample bake, over that of \`cpu\` on ${instructionSets[0]}. ${egl.map(({ detail }) => `egl drew with ${detail}.`)}`,
    markdownTable(['Model', `${instructionSets[0]}, s`, ...sets, ...egl.map(() => 'egl'), 'Blender'], rows),
  ].join('\n\n');
}
