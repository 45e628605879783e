// Compiles a WebGL fragment shader for AMD's RDNA2 with Mesa's RADV driver, which needs no such GPU.

import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { inCheckout } from './paths.mjs';

const DRIVERS = '/usr/share/vulkan/icd.d';

/** @typedef {{ instructions: number, registers: number, varyings: number, writesDepth: boolean }} ShaderCost */
/** @typedef {{ type: string, location: number, binding: number }} Resource */

/**
 * @param {string} program
 * @param {string[]} words
 * @param {Record<string, string>} [variables]
 */
function outputOf(program, words, variables) {
  return execFileSync(program, words, { encoding: 'utf8', env: { ...process.env, ...variables }, maxBuffer: 1 << 26 });
}

/**
 * @param {string} path
 * @param {string} source
 */
function toSpirv(path, source) {
  writeFileSync(path, source);
  outputOf('glslangValidator', ['-V', '-R', '--amb', '--aml', path, '-o', `${path}.spv`]);
  return `${path}.spv`;
}

/** @param {Resource} input */
const vectorsIn = ({ type }) => Number(type.match(/^mat(\d)/)?.[1] ?? 1);

/**
 * Each number that it writes differs from all others, so that the driver cannot fold any away.
 * @param {Resource[]} inputs Of the fragment shader.
 */
function vertexShaderFor(inputs) {
  const valueOf = (/** @type {Resource} */ input) => {
    const columns = Array.from({ length: vectorsIn(input) }, (_, column) => `9.0 * sin(gl_VertexIndex * (vec4(1, 2, 3, 4) + ${4 * (input.location + column)}))`);
    return input.type.startsWith('mat') ? `${input.type}(mat${columns.length}x4(${columns}))` : `${input.type}(${columns})`;
  };
  return `#version 450
${inputs.map(({ type, location }) => `layout(location = ${location}) out ${type} varying${location};`).join('\n')}
void main() {
  gl_Position = vec4(gl_VertexIndex, gl_InstanceIndex, 0, 1);
${inputs.map((input) => `  varying${input.location} = ${valueOf(input)};`).join('\n')}
}`;
}

/**
 * @param {string} source GLSL ES 3.00.
 * @param {string} folder For the files on the way.
 * @returns {ShaderCost}
 */
export function costOfShader(source, folder) {
  const fragment = toSpirv(join(folder, 'shader.frag'), source.replace('#version 300 es', '#version 450'));
  /** @type {Record<string, Resource[] | undefined>} */
  const { inputs = [], ubos = [], textures = [] } = JSON.parse(outputOf('spirv-cross', [fragment, '--reflect']));
  const vertex = toSpirv(join(folder, 'shader.vert'), vertexShaderFor(inputs));
  const bindings = [...ubos.map(({ binding }) => `${binding}=buffer`), ...textures.map(({ binding }) => `${binding}=texture`)];
  const driver = readdirSync(DRIVERS).filter((name) => name.startsWith('radeon')).map((name) => join(DRIVERS, name)).join(':');
  const lines = outputOf(inCheckout('build/pipeline_statistics'), [vertex, fragment, ...bindings], { RADV_FORCE_FAMILY: 'navi21', VK_ICD_FILENAMES: driver });
  const statistics = Object.fromEntries(lines.trim().split('\n').map((line) => line.split(': ')));
  return {
    instructions: Number(statistics.Instructions),
    registers: Number(statistics.VGPRs),
    varyings: inputs.reduce((sum, input) => sum + vectorsIn(input), 0),
    writesDepth: outputOf('spirv-cross', [fragment]).includes('gl_FragDepth'),
  };
}
