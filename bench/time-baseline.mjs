/**
 * Times one three.js bake in a fresh page.
 * @param {import('../tests/browser/chromium.mjs').Browser} browser
 * @param {string} modelPath
 * @param {string} outputStem Receives `.color.png` and `.normal-depth.png`.
 * @returns {Promise<import('./page/baseline.mjs').BaselineRun>}
 */
export async function timeBaseline({ files, open }, modelPath, outputStem) {
  const page = await open(new URL('page/baseline.mjs', import.meta.url));
  const run = await page.call('timeBake', {
    model: files.readUrl(modelPath),
    outputs: ['color', 'normal-depth'].map((map) => files.writeUrl(`${outputStem}.${map}.png`)),
  });
  await page.close();
  return run;
}
