// Refuses the slips that would otherwise draw nothing, or fail far from their cause.

/** @import { Hooks } from '../package/impostor.js' */

const HOOK_KEYS = ['glsl', 'uniforms', 'displacement', 'surface', 'reach'];
const HOOK_NAMES = ['impostorDisplacement', 'impostorSurface'];

/**
 * @param {unknown} holds
 * @param {string} usage
 */
export function expect(holds, usage) {
  if (!holds) throw new TypeError(usage);
}

/**
 * @param {Hooks} hooks
 * @returns {string[]} The functions of their GLSL.
 */
export const functionsOf = ({ glsl = '' }) => [...glsl.replace(/\/\/.*|\/\*[^]*?\*\//g, '').matchAll(/\bvec[34]\s+(\w+)\s*\(/g)].map(([, name]) => name);

/** @param {Hooks} hooks */
export function checkHooks(hooks) {
  expect(hooks instanceof Object && Object.keys(hooks).every((key) => HOOK_KEYS.includes(key)), `setHooks() takes an object with any of ${HOOK_KEYS.join(', ')}`);
  expect(typeof (hooks.glsl ?? '') === 'string' && (hooks.reach ?? 0) >= 0, "the hooks' glsl is text, and their reach is a distance");
  const functions = functionsOf(hooks);
  const misspelt = functions.find((name) => /^impost[eo]r/i.test(name) && !HOOK_NAMES.includes(name));
  expect(!hooks.glsl || (!misspelt && functions.some((name) => HOOK_NAMES.includes(name))),
    `the hooks' GLSL must define ${HOOK_NAMES.join('() or ')}()${misspelt ? `, and not ${misspelt}()` : ''}`);
  for (const [name, uniform] of Object.entries(hooks.uniforms ?? {})) expect(uniform instanceof Object && 'value' in uniform, `give the uniform ${name} as { value: ... }`);
}
