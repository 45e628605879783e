// Prints what the Khronos validator finds in a .glb file, as JSON.

import { readFile } from 'node:fs/promises';
import process from 'node:process';
import validator from 'gltf-validator';

console.log(JSON.stringify((await validator.validateBytes(new Uint8Array(await readFile(process.argv[2])))).issues));
