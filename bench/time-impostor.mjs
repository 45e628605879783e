import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/**
 * Times one whole run of the program.
 * @param {string} impostor
 * @param {string[]} commandLine
 * @returns {Promise<{ seconds: number, peakMegabytes: number }>} Wall time, and peak resident memory in 10^6 bytes.
 */
export async function timeImpostor(impostor, commandLine) {
  // GNU time's own clock counts only hundredths of a second.
  const start = performance.now();
  const { stderr } = await promisify(execFile)('/usr/bin/time', ['--format=%M', impostor, ...commandLine]);
  const seconds = (performance.now() - start) / 1000;

  const peakKibibytes = Number(stderr.trim().split('\n').at(-1));
  return { seconds, peakMegabytes: (peakKibibytes * 1024) / 1e6 };
}
