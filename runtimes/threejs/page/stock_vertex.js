// A card has no vertices where its model had them. So a vertex shader that was written for meshes, by three.js or by a
// game, becomes a function, which a card calls for any point of the model, in either stage.

import * as THREE from 'three';

/** @type {Record<string, string>} */
const CHUNKS = THREE.ShaderChunk ?? {}; // The build for WebGPU has none.
const INCLUDE = /^[ \t]*#include +<([\w./]+)>/gm;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const DECLARATION = /\b(?:(?:flat|smooth|centroid)\s+)?(uniform|varying|attribute|in|out)\s+((?:\w+p\s+)?\w+)\s+([^;(){}#]+);/g;

// These read attributes that a card lacks, or write what the card works out for itself.
const LEFT_OUT = /^(common|normal_pars_vertex|(batching|uv|displacementmap|color|fog|morph\w+?|skin\w+?|shadowmap|logdepthbuf|clipping_planes|envmap)(_pars)?_vertex)$/;

/** What the function reads in place of attributes, and writes in place of gl_Position. */
const STAND_INS = {
  position: 'vec3 impostorOwnPosition',
  normal: 'vec3 impostorOwnNormal = vec3(0.0, 1.0, 0.0)',
  instanceMatrix: 'mat4 impostorOwnMatrix',
  uv: 'vec2 impostorOwnUv = vec2(0.0)',
  color: 'vec3 impostorOwnColor = vec3(1.0)',
  instanceColor: 'vec3 impostorOwnTint = vec3(1.0)',
  gl_InstanceID: 'int impostorOwnIndex = 0',
  gl_Position: 'vec4 impostorOwnClip',
};

/**
 * @param {string} source
 * @param {Record<string, string>} [replacements] By chunk.
 * @returns {string} With three.js's chunks written out, and no comments.
 */
export const resolved = (source, replacements = {}) => source.replace(COMMENT, '').replace(INCLUDE, (line, name) => {
  if (name in replacements) return replacements[name];
  return name in CHUNKS ? resolved(CHUNKS[name], replacements) : line;
});

const declaratorsOf = (/** @type {string} */ list) => list.split(',').map((text) => ({ text, name: text.match(/\w+/)?.[0] ?? '' }));

/** The globals that stand for varyings and attributes. They come first, since some are declared under conditions. */
export class Globals {
  #declarations = new Map([
    ['vViewPosition', 'vec3'], ['vNormal', 'vec3'], ['vClipPosition', 'vec3'], ['vFogDepth', 'float'],
  ]);

  /**
   * @param {string} source
   * @param {string[]} qualifiers
   * @returns {string} Without those declarations. An array stays where it is, since its size may be 0.
   */
  take(source, qualifiers) {
    return source.replace(DECLARATION, (whole, qualifier, type, list) => {
      if (!qualifiers.includes(qualifier)) return whole;
      if (list.includes('[')) return `${type} ${list};`;
      for (const { name } of declaratorsOf(list)) this.#declarations.set(name, type);
      return '';
    });
  }

  toString() {
    return [...this.#declarations].map(([name, type]) => `${type} ${name} = ${type.split(/\s+/).at(-1)}(0);\n`).join('');
  }
}

/** @param {string} source */
const uniformsOf = (source) => new Set([...source.matchAll(DECLARATION)]
  .flatMap(([, qualifier, , list]) => (qualifier === 'uniform' ? declaratorsOf(list).map(({ name }) => name) : [])));

/** @param {string} source Those of its functions and constants, which the other stage may have too. */
function namesDefinedIn(source) {
  let outline = source;
  for (let earlier = ''; outline !== earlier;) [earlier, outline] = [outline, outline.replace(/{[^{}]*}/g, '@')];
  return [...outline.matchAll(/(\w+)\s*\([^()]*\)\s*@|\bconst\s+(?:\w+\s+)+(\w+)\s*=/g)].map(([, routine, constant]) => routine ?? constant);
}

/**
 * Defines impostorRunStock(position, normal, instanceMatrix), which sets the shader's varyings.
 * @param {string} vertexShader
 * @param {string} host All of the stage that comes before it. It must include <common>.
 * @param {Globals} globals
 * @param {string} [viewPosition] An expression for where the point is drawn, if that is settled.
 */
export function stockFunction(vertexShader, host, globals, viewPosition) {
  const replacements = Object.fromEntries(Object.keys(CHUNKS).filter((name) => LEFT_OUT.test(name)).map((name) => [name, '']));
  if (viewPosition) replacements.project_vertex = `vec4 mvPosition = vec4(${viewPosition}, 1.0);\ngl_Position = projectionMatrix * mvPosition;`;
  const [shared, own] = [uniformsOf(host), uniformsOf(vertexShader)];
  const source = globals.take(resolved(vertexShader, replacements), ['varying', 'attribute', 'in', 'out'])
    .replace(DECLARATION, (_, __, type, list) =>
      declaratorsOf(list).map(({ text, name }) => (shared.has(name) ? '' : `uniform ${type} ${text};`)).join(''));
  const names = new Map([
    ...Object.entries(STAND_INS).filter(([name]) => !own.has(name)).map(([name, text]) => /** @type {const} */ ([name, text.split(' ')[1]])),
    ...namesDefinedIn(source).map((name) => /** @type {const} */ ([name, `stock_${name}`])),
    ['USE_INSTANCING', 'IMPOSTOR_STOCK'],
  ]);
  const knowsInstances = /\binstanceMatrix\b|project_vertex/.test(vertexShader);
  return `
#define IMPOSTOR_STOCK
${Object.values(STAND_INS).join(';\n')};
${source.replace(/(?<![\w.])\w+/g, (word) => names.get(word) ?? word)}
void impostorRunStock(vec3 point, vec3 facing, mat4 instance) {
  impostorOwnPosition = ${knowsInstances ? 'point' : '(instance * vec4(point, 1.0)).xyz'};
  impostorOwnNormal = ${knowsInstances ? 'facing' : 'normalize(mat3(instance) * facing)'};
  impostorOwnMatrix = instance;
  stock_main();
}
`;
}
