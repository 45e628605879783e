import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * Saves the frames that a page marks while one of its functions runs, and closes it.
 * @param {import('../tests/browser/chromium.mjs').Browser} browser
 * @param {string} folder
 * @param {string} name Of the file.
 * @param {URL} module It exports startRecording and saveRecording too.
 * @param {[string, unknown]} call
 * @returns {Promise<string>} A line of Markdown.
 */
export async function recordFrames(browser, folder, name, module, call) {
  const file = join(folder, `${name}.gz`);
  await mkdir(folder, { recursive: true });
  const page = await browser.open(module);
  await page.call('startRecording', null);
  await page.call(...call);
  await page.call('saveRecording', browser.files.writeUrl(file));
  await page.close();
  return `Recorded ${file}.`;
}
