// Prints what the Khronos validator finds in a .glb file and the files beside it that it refers to, as JSON.

import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import process from 'node:process';
import validator from 'gltf-validator';

const read = async (/** @type {string} */ path) => new Uint8Array(await readFile(path));
const externalResourceFunction = (/** @type {string} */ uri) => read(join(dirname(process.argv[2]), decodeURIComponent(uri)));

console.log(JSON.stringify((await validator.validateBytes(await read(process.argv[2]), { externalResourceFunction })).issues));
