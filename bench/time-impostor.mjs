import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { median } from './statistics.mjs';

/** @typedef {{ seconds: number, peakMegabytes: number }} Run Wall time, and peak resident memory in 10^6 bytes. */

/**
 * Times one whole run of a program.
 * @param {string} program
 * @param {string[]} commandLine
 * @returns {Promise<Run & { stdout: string }>}
 */
export async function timeImpostor(program, commandLine) {
  // GNU time's own clock counts only hundredths of a second.
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)('/usr/bin/time', ['--format=%M', program, ...commandLine], { maxBuffer: 1e8 });
  const seconds = (performance.now() - start) / 1000;

  const peakKibibytes = Number(stderr.trim().split('\n').at(-1));
  return { seconds, peakMegabytes: (peakKibibytes * 1024) / 1e6, stdout };
}

/**
 * Each command's medians. They take turns, so that a slow spell of the machine hits them alike.
 * @param {string[][]} commands
 * @param {number} repeats
 * @returns {Promise<Run[]>}
 */
export async function timeInTurns(commands, repeats) {
  /** @type {Run[][]} */
  const runs = commands.map(() => []);
  for (let repeat = 0; repeat < repeats; ++repeat) {
    for (const [index, [program, ...words]] of commands.entries()) runs[index].push(await timeImpostor(program, words));
  }
  return runs.map((each) => ({ seconds: median(each.map((run) => run.seconds)), peakMegabytes: median(each.map((run) => run.peakMegabytes)) }));
}
