// Joins the modules of each `page` folder into the files that the program embeds. With --check, it only fails if one is stale.

import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const FOLDER = fileURLToPath(new URL('.', import.meta.url));
const BUNDLES = {
  'threejs/impostor.bundle.js': 'threejs/page/impostor.js',
  'threejs/impostor.nodes.bundle.js': 'threejs/page/impostor.nodes.js',
  'preview/preview.bundle.js': 'preview/page/preview.js',
};

for (const [bundle, entry] of Object.entries(BUNDLES)) {
  const [heading] = readFileSync(FOLDER + entry, 'utf8').split('\n\n');
  const { outputFiles = [] } = buildSync({
    absWorkingDir: FOLDER,
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    charset: 'utf8',
    external: ['three', './impostor.nodes.js'],
    // Before r171, the two builds of three.js share no classes.
    alias: entry.endsWith('.nodes.js') ? { three: 'three/webgpu', 'three/webgpu': 'three/webgpu' } : {},
    banner: { js: `${heading}\n// This file is generated, and so must not be edited.\n` },
    write: false,
  });
  const [{ text }] = outputFiles;
  if (!process.argv.includes('--check')) writeFileSync(FOLDER + bundle, text);
  else if (readFileSync(FOLDER + bundle, 'utf8') !== text) throw new Error(`Run scripts/generate, since ${bundle} is stale.`);
}
