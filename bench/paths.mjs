import { resolve } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

/** @param {string} path Relative to the checkout's root. */
export function inCheckout(path) {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** The folder of real models, which is not part of the project and may be absent. */
export const CORPUS = resolve(process.env.IMPOSTOR_CORPUS ?? inCheckout('../shared/corpus'));
