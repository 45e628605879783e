// Uses the forest sample as a person would, and notes how things stand after each step.
//
//   node tests/engines/drive-forest.mjs URL VISIT.json
//
// A visit has `steps` of [NAME, ACTION, ...ARGUMENTS], and may have `phone`, `missing` or `lacksWebgl`.

import { readFile } from 'node:fs/promises';
import process from 'node:process';
import { withBrowser } from '../browser/chromium.mjs';

const [url, file] = process.argv.slice(2);
const { steps, phone, missing, lacksWebgl } = JSON.parse(await readFile(file, 'utf8'));

const ACTIONS = {
  look: () => {},
  screenshot: (page, path) => page.screenshot({ path }),
  press: (page, key) => page.keyboard.press(key),
  scroll: (page, amount) => page.mouse.wheel(0, amount),
  fell: (page, x, y) => page.mouse.dblclick(x, y),
  async drag(page, button, fromY, toY) {
    await page.mouse.move(480, fromY);
    await page.mouse.down({ button });
    await page.mouse.move(480, toY);
    await page.mouse.up({ button });
  },
};

/** These run in the page. */
function countInstances() {
  const { prototype } = globalThis.WebGL2RenderingContext;
  const draw = prototype.drawElementsInstanced;
  prototype.drawElementsInstanced = function (...given) {
    globalThis.mostInstances = Math.max(globalThis.mostInstances ?? 0, given[4] * (given[3] > 0 ? given[1] / 6 : 1)); // Or squares.
    draw.apply(this, given);
  };
}

function refuseWebgl() {
  globalThis.HTMLCanvasElement.prototype.getContext = () => null;
}

async function readPage() {
  await new Promise((done) => globalThis.requestAnimationFrame(() => setTimeout(done, 50)));
  const { document, level, camera, sun, mostInstances } = globalThis;
  const seen = { text: document.querySelector('footer').innerText, width: document.querySelector('canvas').width, mostInstances };
  if (!level) return seen;
  const ray = camera.position.clone().set(0, -1, 0.5).unproject(camera).sub(camera.position);
  const inShadowMap = camera.position.clone().addScaledVector(ray, -camera.position.y / ray.y).project(sun.shadow.camera);
  return {
    ...seen,
    camera: camera.position.toArray(),
    nearestGroundHasShadows: inShadowMap.toArray().every((part) => Math.abs(part) < 0.9),
    hidden: Array.from({ length: level.instanceCount }, (_, index) => level.getVisibleAt(index)).filter((isVisible) => !isVisible).length,
  };
}

await withBrowser(async ({ visit }) => {
  const device = phone ? { viewport: { width: 390, height: 300 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true } : {};
  const { page, problems, requests } = await visit('about:blank', lacksWebgl ? refuseWebgl : countInstances, device);
  if (missing) await page.route(`**/${missing}`, (route) => route.fulfill({ status: 404 }));
  await page.goto(url);
  await page.getByText(/of them meshes|cannot be shown/).waitFor();
  const seen = { problems, requests };
  for (const [name, action, ...values] of steps) {
    await ACTIONS[action](page, ...values);
    seen[name] = await page.evaluate(readPage);
  }
  console.log(JSON.stringify(seen));
});
