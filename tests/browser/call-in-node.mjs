// Calls an export of a module in Node.js, and prints its result as JSON.
//
//   node tests/browser/call-in-node.mjs MODULE FUNCTION ARGUMENTS.json

import { readFile } from 'node:fs/promises';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const [module, name, argumentsFile] = process.argv.slice(2);
const exports = await import(pathToFileURL(module).href);
console.log(JSON.stringify(await exports[name](...JSON.parse(await readFile(argumentsFile, 'utf8')))));
