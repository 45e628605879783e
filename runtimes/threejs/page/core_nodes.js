// Calls into the shader core from TSL: into its WGSL on the WebGPU back end, and into its GLSL on the WebGL one.

import * as THREE from 'three/webgpu';
import { sourcesOf } from './pack_table.js';
import { COLUMNS, TEXTURES, VECTORS } from './shader_inputs.js';

/** @import { Parts } from './impostor.js' */

/** @typedef {any} TslNode TSL's operators are added at run time, and differ between releases. */
/** @type {Record<string, TslNode>} */
export const TSL = THREE.TSL;

/** @param {TslNode} value */
export const flat = (value) => TSL.varying(value).setInterpolation('flat');

const OTHER_COLUMNS = COLUMNS.filter((name) => !VECTORS.includes(name));

// TSL cannot take several results from a call. So impostorPlace() keeps the rays in impostorStarts and impostorRates,
// and impostorTraced() keeps the taps, and returns the colour and the height as columns.
const glslRound = (/** @type {string} */ core) => `vec4 ${COLUMNS};
mat4 impostorStarts, impostorRates, impostorTaps;
${core}
vec3 impostorPlace(vec2 uv, vec4 eye, float pixelSize) {
  vec3 point;
  impostorCorner(uv, eye, pixelSize, point, impostorStarts, impostorRates);
  return point;
}
mat4 impostorTraced(mat4 starts, mat4 rates, vec3 ray) {
  vec4 color;
  float height;
  vec3 weights;
  impostorTaps = impostorTrace(starts, rates, ray, color, height, weights);
  return mat4(color, vec4(height), vec4(0.0), vec4(0.0));
}
uvec4 impostorHalves(vec4 first, vec4 second) {
  return uvec4(packHalf2x16(first.xy), packHalf2x16(first.zw), packHalf2x16(second.xy), packHalf2x16(second.zw));
}
vec4 impostorWholes(uvec2 halves) {
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}`;

const WGSL = `var<private> impostor: ImpostorParameters;
${['impostorStarts', 'impostorRates', 'impostorTaps'].map((name) => `var<private> ${name}: mat4x4f;`).join('\n')}
${OTHER_COLUMNS.map((name) => `var<private> ${name}: vec4f;`).join('\n')}
@@impostor.wgsl@@
fn impostorPlace(uv: vec2f, eye: vec4f, pixelSize: f32) -> vec3f {
  let corner = impostorCorner(uv, eye, pixelSize);
  impostorStarts = corner.starts;
  impostorRates = corner.rates;
  return corner.position;
}
fn impostorTraced(starts: mat4x4f, rates: mat4x4f, ray: vec3f) -> mat4x4f {
  let traced = impostorTrace(starts, rates, ray);
  impostorTaps = traced.taps;
  return mat4x4f(traced.color, vec4f(traced.height), vec4f(), vec4f());
}
fn impostorHalves(first: vec4f, second: vec4f) -> vec4u {
  return vec4u(pack2x16float(first.xy), pack2x16float(first.zw), pack2x16float(second.xy), pack2x16float(second.zw));
}
fn impostorWholes(halves: vec2u) -> vec4f {
  return vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y));
}`;

/** A piece of code that is spelled alike in both languages. */
class SnippetNode extends THREE.Node {
  /**
   * @param {string} type
   * @param {readonly string[]} parts The text round the values.
   * @param {TslNode[]} values
   * @param {Declarable} library
   * @param {TslNode} [earlier] A call that must come first.
   */
  constructor(type, parts, values, library, earlier) {
    super(/** @type {TslNode} */ (type));
    this.values = values;
    this.earlier = earlier;
    this.inputs = library.inputs;
    this.write = (/** @type {TslNode} */ builder) => {
      const named = library.declare(builder);
      earlier?.build(builder);
      return String.raw({ raw: parts.map(named) }, ...values.map((value) => value.build(builder, value.getNodeType(builder))));
    };
  }

  /**
   * @param {TslNode} builder
   * @param {string} [output]
   */
  generate(builder, output) {
    return builder.format(this.write(builder), this.nodeType, output);
  }
}

/** Shader code that TSL can call into. */
export class Library {
  /** @returns {TslNode[]} The nodes that the code reads. */
  get inputs() {
    return [];
  }

  /**
   * A template tag, as in core.call('float')`impostorDither(${pixel})`.
   * @param {string} type
   * @param {TslNode} [earlier] A call whose kept results it reads.
   * @returns {(parts: readonly string[], ...values: TslNode[]) => TslNode}
   */
  call(type, earlier) {
    return (parts, ...values) => TSL.nodeObject(new SnippetNode(type, parts, values, /** @type {any} */ (this), earlier)).toVar();
  }
}

/** @typedef {Library & { declare(builder: TslNode): (code: string) => string }} Declarable */

/** The core with its inputs. Each stage has one of its own, since each finds its slot in its own way. */
export class Core extends Library {
  /** @type {WeakMap<object, Record<string, (code: string) => string>>} */
  #declared = new WeakMap();
  #glsl;

  /**
   * The mode and the maps are compiled in, and so is whatever all slots of a pack share.
   * @param {Parts} parts
   * @param {TslNode} slot
   */
  constructor({ uniforms, table, glsl }, slot) {
    super();
    this.#glsl = glslRound(glsl.core);
    this.textures = Object.fromEntries(TEXTURES.map((name) => [name, TSL.texture(uniforms[name].value)]));
    this.tableAt = (/** @type {TslNode} */ column) => TSL.textureLoad(uniforms.impostorTable.value, TSL.ivec2(column, slot));
    const ownOf = (/** @type {string} */ name) => {
      if (!VECTORS.includes(name)) return name.endsWith('Place') ? TSL.vec4(0, 0, 1, 1) : TSL.vec4(1);
      return /Maps|Channel|Style/.test(name) ? TSL.vec4(...uniforms[name].value) : TSL.uniform(uniforms[name].value);
    };
    const nodes = table ? sourcesOf(table).map((source) => (Array.isArray(source) ? TSL.vec4(...source) : this.tableAt(TSL.float(source)))) : COLUMNS.map(ownOf);
    /** @type {Record<string, TslNode>} */
    this.vectors = Object.fromEntries(COLUMNS.map((name, column) => [name, nodes[column]]));
    this.vectors.impostorStyle = ownOf('impostorStyle');
  }

  get inputs() {
    return [...Object.values(this.textures), ...Object.values(this.vectors)];
  }

  /**
   * Adds the core to the stage that is being written, once.
   * @param {TslNode} builder
   * @returns {(code: string) => string} Puts in the names that three.js gave the textures.
   */
  declare(builder) {
    const stages = this.#declared.get(builder) ?? {};
    this.#declared.set(builder, stages);
    return (stages[builder.shaderStage] ??= this.#addTo(builder));
  }

  /** @param {TslNode} builder */
  #addTo(builder) {
    const isWgsl = 'isWebGPUBackend' in builder.renderer.backend;
    const names = Object.fromEntries(TEXTURES.map((name) => [name, this.textures[name].build(builder, 'property')]));
    if (isWgsl) names.impostorSampler = this.textures.impostorDiffuse.build(builder, 'sampler');
    const named = (/** @type {string} */ code) => code.replace(/\bimpostor\w+/g, (word) => names[word] ?? word);
    TSL.code(named(isWgsl ? WGSL : this.#glsl)).build(builder);
    const values = VECTORS.map((name) => this.vectors[name].build(builder, 'vec4'));
    builder.addLineFlowCode(isWgsl ? `impostor = ImpostorParameters(${values})` : VECTORS.map((name, index) => `${name} = ${values[index]}`).join('; '));
    for (const name of OTHER_COLUMNS) builder.addLineFlowCode(`${name} = ${this.vectors[name].build(builder, 'vec4')}`);
    return named;
  }
}
