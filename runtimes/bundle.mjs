// Joins the modules of each `page` folder into the files that the program embeds. With --check, it only fails if one is stale.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const FOLDER = fileURLToPath(new URL('.', import.meta.url));
const BUNDLES = {
  'threejs/package/impostor.js': 'threejs/page/impostor.js',
  'threejs/package/impostor.nodes.js': 'threejs/page/impostor.nodes.js',
  'preview/preview.bundle.js': 'preview/page/preview.js',
};

const shaderNamed = (/** @type {string} */ name) => readFileSync(`${FOLDER}../shaders/runtime/${name}`, 'utf8');

const MODULES = readdirSync(`${FOLDER}threejs/page`).map((name) => readFileSync(`${FOLDER}threejs/page/${name}`, 'utf8')).join('');

/**
 * @param {string} shader Without comments.
 * @returns {string}
 */
function withoutUnusedFunctions(shader) {
  const isUsed = (/** @type {string} */ name) => MODULES.includes(`${name}(`) || shader.split(`${name}(`).length > 2;
  const shorter = shader.replace(/^\w+ (\w+)\([^]*?^}/gm, (whole, name) => (isUsed(name) ? whole : ''));
  return shorter === shader ? shader : withoutUnusedFunctions(shorter);
}

/**
 * What takes the place of @@name@@. Players download these, so shaders go with nothing that only a reader needs. A
 * pack's shader takes the places of the maps from its table.
 * @param {string} name
 */
function textFor(name) {
  if (name === 'vectors') return [...shaderNamed('impostor.glsl').matchAll(/^\/\/ {3}(impostor\w+) +\|/gm)].map(([, vector]) => vector).join(' ');
  const code = shaderNamed(name).replace(/ *\/\/.*|^const .*Place.*/gm, '');
  return (name.startsWith('impostor.') ? withoutUnusedFunctions(code) : code)
    .replace(/\n +/g, '').replace(/\n+/g, '\n').replace(/ ?([=*/?:,;{(]|[-+](?= [\w(])) ?/g, '$1');
}

for (const [bundle, entry] of Object.entries(BUNDLES)) {
  const [heading] = readFileSync(FOLDER + entry, 'utf8').split('\n\n');
  const isDownloaded = bundle.startsWith('threejs/');
  const { outputFiles = [] } = buildSync({
    absWorkingDir: FOLDER,
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    charset: 'utf8',
    external: ['three', './impostor.nodes.js'],
    // Before r171, the two builds of three.js share no classes.
    alias: entry.endsWith('.nodes.js') ? { three: 'three/webgpu', 'three/webgpu': 'three/webgpu' } : {},
    minifyWhitespace: isDownloaded,
    minifyIdentifiers: isDownloaded,
    banner: { js: `${heading}\n// This file is generated, and so must not be edited.\n` },
    write: false,
  });
  const text = isDownloaded ? outputFiles[0].text.replace(/@@([\w.]+)@@/g, (_, name) => textFor(name)) : outputFiles[0].text;
  if (!process.argv.includes('--check')) writeFileSync(FOLDER + bundle, text);
  else if (readFileSync(FOLDER + bundle, 'utf8') !== text) throw new Error(`Run scripts/generate, since ${bundle} is stale.`);
}
