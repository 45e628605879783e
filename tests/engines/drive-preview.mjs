// Uses a preview page as a person would. Saves a picture of the canvas after each step, and prints what the page says.
//
//   node tests/engines/drive-preview.mjs PAGE.html

import { resolve } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { withBrowser } from '../browser/chromium.mjs';

await withBrowser(async ({ visit }) => {
  const { page, problems, requests } = await visit(pathToFileURL(resolve(process.argv[2])).href);
  const canvas = page.locator('canvas');
  const maps = async () => page.locator('#map option').allTextContents();
  const steps = {
    opened: () => page.getByText('azimuth 30').waitFor(),
    sun: () => page.getByLabel('Sun azimuth').fill('225'),
    diffuse: () => page.getByLabel('Map').selectOption('diffuse'),
    nearest: () => page.getByLabel('Mode').selectOption('nearest'),
    orbited: () => canvas.dragTo(canvas, { sourcePosition: { x: 300, y: 100 }, targetPosition: { x: 100, y: 150 } }),
    last: async () => page.getByLabel('Map').selectOption((await maps()).at(-1)),
  };
  for (const [name, step] of Object.entries(steps)) {
    await step();
    await canvas.screenshot({ path: `${name}.png` });
  }
  const [heading, status] = await Promise.all([page.locator('h1').textContent(), page.getByRole('status').textContent()]);
  console.log(JSON.stringify({ problems, requests, heading, status, maps: await maps(), title: await page.title() }));
});
