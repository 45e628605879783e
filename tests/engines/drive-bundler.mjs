// Makes a production build of the game in a folder, plays it in Chromium, and prints what it found as JSON.
//
//   node tests/engines/drive-bundler.mjs vite|webpack|none FOLDER

import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import process from 'node:process';
import { promisify } from 'node:util';
import { withBrowser } from '../browser/chromium.mjs';

const [bundler, root] = [process.argv[2], resolve(process.argv[3])];
const pageWith = (scripts) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${scripts}`;
const MAIN = '<script type="module" src="./main.js"></script>';

const BUILDERS = {
  async vite() {
    await writeFile(`${root}/index.html`, pageWith(MAIN));
    await (await import('vite')).build({ root, base: './', logLevel: 'error' });
    return `${root}/dist/index.html`;
  },
  async webpack() {
    const stats = await promisify((await import('webpack')).default)({ mode: 'production', context: root, entry: './main.js', output: { path: `${root}/dist` }, performance: false });
    if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString('errors-warnings'));
    await writeFile(`${root}/dist/index.html`, pageWith('<script src="./main.js"></script>'));
    return `${root}/dist/index.html`;
  },
  async none() {
    const imports = { three: './node_modules/three/build/three.module.js', 'three/addons/': './node_modules/three/examples/jsm/' };
    await writeFile(`${root}/index.html`, pageWith(`<script type="importmap">${JSON.stringify({ imports })}</script>${MAIN}`));
    return `${root}/index.html`;
  },
};

const built = await BUILDERS[bundler]();
await withBrowser(async ({ files, visit }) => {
  const { page, problems, requests } = await visit(files.readUrl(built));
  console.log(JSON.stringify({ ...(await page.evaluate('window.played')), problems, requests }));
});
