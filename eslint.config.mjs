import js from '@eslint/js';
import globals from 'globals';

// Modules in a folder named `page` run in the browser; all others run in Node.js.
const pageModules = ['**/page/**'];

export default [
  { ignores: ['build*/', 'out/', 'tests/frozen/', '**/*.bundle.js', 'runtimes/threejs/package/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: pageModules, languageOptions: { globals: globals.browser } },
  { ignores: pageModules, languageOptions: { globals: globals.nodeBuiltin } },
];
