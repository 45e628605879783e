// Uses a preview page as a person would. After each step it saves the page's canvases, and notes what the page says.
//
//   node tests/engines/drive-preview.mjs PAGE.html STEPS.json [phone]
//
// A step is [NAME, ACTION, ...ARGUMENTS].

import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { withBrowser } from '../browser/chromium.mjs';

const [file, stepsFile, device] = process.argv.slice(2);
const DEVICES = { phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true } };

async function middleOf(page, selector) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}

const ACTIONS = {
  look: () => {},
  wait: (page, text) => page.getByText(text).waitFor(),
  set: (page, label, value) => page.getByLabel(label).fill(value),
  choose: (page, name, option) => page.locator(`[name=${name}]`).selectOption(option),
  click: (page, selector) => page.locator(selector).first().click(),
  press: (page, selector, key) => page.locator(selector).press(key),
  back: (page) => page.goBack(),
  reload: (page) => page.reload(),
  screenshot: (page, path) => page.screenshot({ path, fullPage: true }),
  loseContext: (page) => page.evaluate("(window.loser = gl.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()"),
  restoreContext: (page) => page.evaluate('loser.restoreContext()'),
  async drag(page, selector, right, down) {
    const [x, y] = await middleOf(page, selector);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + right, y + down);
    await page.mouse.up();
  },
  async shiftDrag(page, ...values) {
    await page.keyboard.down('Shift');
    await ACTIONS.drag(page, ...values);
    await page.keyboard.up('Shift');
  },
  scrollTo: (page, selector) => page.locator(selector).last().scrollIntoViewIfNeeded(),
  /** Notes each title that the page shows beside any figures from now on. */
  watchFigures: (page) => page.evaluate(`(function watch() {
    if (figures.checkVisibility({ visibilityProperty: true })) (window.watched ??= {})[title.textContent + ': ' + figures.textContent] = true;
    requestAnimationFrame(watch);
  })()`),
  async clickAt(page, selector, right, down) {
    const [x, y] = await middleOf(page, selector);
    await page.mouse.click(x + right, y + down);
  },
  /** Each finger goes from [x, y] to [x, y], from the middle. */
  async touch(page, selector, ...fingers) {
    const [x, y] = await middleOf(page, selector);
    const session = await page.context().newCDPSession(page);
    const at = (end) => fingers.map((finger, id) => ({ x: x + finger[end][0], y: y + finger[end][1], id }));
    for (const [type, touchPoints] of [['touchStart', at(0)], ['touchMove', at(1)], ['touchEnd', []]]) await session.send('Input.dispatchTouchEvent', { type, touchPoints });
  },
};

/** Runs in the page. */
async function readPage() {
  const { document, location } = globalThis;
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  do await pause(150); while (all('#figures dt, #rows tr, #problem').length === 0);
  await new Promise((done) => globalThis.requestAnimationFrame(() => setTimeout(done, 20)));
  const texts = (selector) => all(selector).map((element) => element.textContent);
  return {
    title: document.title,
    address: Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
    ...Object.fromEntries(['title', 'status', 'flight-status', 'problem', 'distance-value', 'in-use', 'warnings', 'magnified-labels',
      'notice', 'beyond-views', 'other-model', 'total', 'total-parts', 'score-key', 'difference-key', 'idle-controls', 'warnings-title'].map((id) => [`#${id}`, texts(`#${id}`).join()])),
    figures: Object.fromEntries(all('dt').map((name) => [name.textContent, name.nextSibling.textContent])),
    rows: texts('#rows td.name'),
    warningCounts: texts('#rows td.warnings'),
    outputs: texts('output'),
    disabled: all(':disabled').map((input) => input.name),
    scroll: globalThis.scrollY,
    focus: document.activeElement.textContent.slice(0, 80),
    places: Object.fromEntries(all('#distance, #magnifier').map((element) => [element.id, element.getBoundingClientRect().toJSON()])),
    watched: Object.keys(globalThis.watched ?? {}),
    smallestControl: Math.min(...all('button, select, input').map((element) => element.getBoundingClientRect().height)),
    overflows: document.documentElement.scrollWidth > globalThis.visualViewport.width + 1,
    canvases: Object.fromEntries(all('canvas').map((canvas, index) => [canvas.id || `real${index}`, canvas.toDataURL().split(',')[1]])),
  };
}

await withBrowser(async ({ visit }) => {
  const [path, fragment = ''] = file.split('#');
  const { page, problems, requests } = await visit(`${pathToFileURL(resolve(path))}#${fragment}`, undefined, DEVICES[device] ?? { viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(15_000);
  const seen = { problems, requests };
  for (const [name, action, ...values] of JSON.parse(await readFile(stepsFile, 'utf8'))) {
    await ACTIONS[action](page, ...values);
    const { canvases, ...read } = await page.evaluate(readPage);
    seen[name] = read;
    for (const [canvas, png] of Object.entries(canvases)) await writeFile(`${name}.${canvas}.png`, png, 'base64');
  }
  console.log(JSON.stringify(seen));
});
