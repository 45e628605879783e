// Opens the forest and prints what it asked of WebGL: with a screenshot for its first frame, and else for the frame
// after the camera has moved.
//
//   node tests/engines/drive-forest.mjs URL [SCREENSHOT.png]

import process from 'node:process';
import { withBrowser } from '../browser/chromium.mjs';

const [url, screenshot] = process.argv.slice(2);

/** Runs in the page. */
function recordCalls() {
  globalThis.startRecording = () => (globalThis.recorded = { drawsAndUploads: 0, uploadedBytes: 0, instances: [] });
  globalThis.startRecording();
  const prototype = globalThis.WebGL2RenderingContext.prototype;
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value !== 'function' || name === 'constructor') continue;
    prototype[name] = function (...values) {
      const frame = globalThis.recorded;
      // State changes are left out: they follow the order of the materials, which is that in which their files arrived.
      if (/^(draw|buffer|tex(Sub)?Image)/.test(name)) frame.drawsAndUploads += 1;
      if (name.startsWith('buffer')) frame.uploadedBytes += values.find(ArrayBuffer.isView)?.byteLength ?? 0;
      if (name === 'drawElementsInstanced') frame.instances.push(values[4]);
      return value.apply(this, values);
    };
  }
}

await withBrowser(async ({ visit }) => {
  const { page, problems, requests } = await visit(url, recordCalls);
  await page.getByText('of them meshes').waitFor();
  if (screenshot) {
    await page.screenshot({ path: screenshot });
  } else {
    await page.evaluate('startRecording()');
    await page.mouse.move(480, 400);
    await page.mouse.wheel(0, -100);
    await page.waitForFunction('recorded.instances.length > 0');
  }
  console.log(JSON.stringify({ problems, requests, ...(await page.evaluate('recorded')) }));
});
