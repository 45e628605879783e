// The material of cards under WebGLRenderer. It can be cloned and patched as three.js's own can.

import * as THREE from 'three';
import { fresh, Understudies } from './webgl_draws.js';
import { cardVertexShader, foreignFragmentShader, litFragmentShader, shadowShader, solidShader } from './webgl_shaders.js';
import { wrapMethod } from './wrap_method.js';

/** @import { WebglMaterials } from './webgl_materials.js' */
/** @typedef {THREE.WebGLProgramParametersWithUniforms} Shader */
/** @typedef {Pick<Shader, 'vertexShader' | 'fragmentShader' | 'uniforms'>} Source */

const stock = () => THREE.ShaderLib.physical; // The build for WebGPU has none.
const REVISION = parseInt(THREE.REVISION);

export class CardMaterial extends THREE.MeshStandardMaterial {
  #owner;
  #gamesPatch;
  #gamesKey;
  /** @type {{ key: string, source: Source } | undefined} */
  #patched;
  #variant = { isFlat: false, isLean: false };
  #understudies;

  /**
   * @param {WebglMaterials} owner
   * @param {THREE.MeshStandardMaterialParameters} [settings]
   */
  constructor(owner, settings) {
    super(settings);
    this.#owner = owner;
    const litHeader = () => owner.headerFor({ ...this.#variant, sorts: true });
    this.#gamesKey = wrapMethod(this, 'customProgramCacheKey', () => this.#keyFor(litHeader()));
    this.#gamesPatch = wrapMethod(this, 'onBeforeCompile', (_, shader, renderer) => {
      const { fragmentShader, vertexShader } = this.#sourceFor(renderer);
      const hasVaryings = vertexShader !== stock().vertexShader && fragmentShader !== stock().fragmentShader;
      const header = litHeader() + (hasVaryings ? '#define IMPOSTOR_HAS_STOCK\n' : '');
      this.#compile(shader, renderer, header, litFragmentShader(header, owner.effectsGlsl, fragmentShader, hasVaryings ? vertexShader : undefined));
    });
    wrapMethod(this, 'onBeforeRender', (assigned, ...given) => {
      assigned(...given);
      owner.beforeColor(given[0], given[1], given[2], given[4], this);
    });

    this.solidMaterial = this.#pass(() => owner.headerFor({ sorts: true }), solidShader, { side: THREE.DoubleSide, colorWrite: false, clipping: true });
    this.solidMaterial.onBeforeRender = (renderer, scene, camera, _, pass) => {
      Object.assign(this.refreshed(this.solidMaterial), { clippingPlanes: this.clippingPlanes, clipIntersection: this.clipIntersection });
      owner.beforeDepth(renderer, scene, camera, /** @type {any} */ (pass), this);
    };
    const caster = (/** @type {string} */ light) => this.#pass(() => `${owner.headerFor({})}#define IMPOSTOR_SHADOW\n#define REVISION ${REVISION}\n#define ${light}\n`, shadowShader);
    this.shadowMaterial = caster('FOR_OTHER_LIGHT');
    this.pointShadowMaterial = caster('FOR_POINT_LIGHT');
    this.#understudies = new Understudies(this, (shader, renderer) => {
      const header = `${owner.headerFor({ isTested: true })}#define IMPOSTOR_HAS_STOCK\n`;
      this.#compile(shader, renderer, header, foreignFragmentShader(header, shader.fragmentShader, shader.vertexShader));
    });
  }

  /** @param {WebglMaterials} owner */
  belongsTo(owner) {
    return owner === this.#owner;
  }

  /**
   * @param {boolean} isFlat Whether a card has one depth.
   * @param {boolean} [isLean]
   */
  chooseVariant(isFlat, isLean = false) {
    this.#variant = { isFlat, isLean };
    return fresh(this, this.#owner.revision, this.#gamesKey(), isFlat, isLean);
  }

  /**
   * @template {THREE.Material} T
   * @param {T} pass One of its own.
   */
  refreshed(pass) {
    return fresh(pass, this.#owner.revision, this.#gamesKey());
  }

  /** @param {THREE.Material} original What a pass draws other meshes with. */
  understudyOf(original) {
    return this.#understudies.of(original, this.#keyFor(this.#owner.headerFor({ isTested: true })));
  }

  clone() {
    return /** @type {this} */ (this.#owner.counted(new CardMaterial(this.#owner).copy(this)));
  }

  dispose() {
    for (const pass of [this.solidMaterial, this.shadowMaterial, this.pointShadowMaterial]) pass.dispose();
    super.dispose();
  }

  /** @param {string} header */
  #keyFor(header) {
    return `${header} ${this.#owner.effectsGlsl} ${this.#gamesKey()}`;
  }

  /**
   * @param {() => string} headerOf
   * @param {(header: string) => string} fragmentShaderOf
   * @param {THREE.ShaderMaterialParameters} [settings]
   */
  #pass(headerOf, fragmentShaderOf, settings) {
    const pass = new THREE.ShaderMaterial(settings);
    pass.customProgramCacheKey = () => `${fragmentShaderOf === solidShader} ${this.#keyFor(headerOf())}`;
    pass.onBeforeCompile = (shader, renderer) => {
      this.#compile(shader, renderer, headerOf(), fragmentShaderOf(headerOf()));
      Object.assign(shader, { defines: this.defines });
    };
    return pass;
  }

  /**
   * three.js's own shaders, as the game has patched them. Its patch runs once for all passes and variants, so that they
   * share the uniforms that it makes.
   * @param {THREE.WebGLRenderer} renderer
   */
  #sourceFor(renderer) {
    const key = this.#gamesKey();
    if (this.#patched?.key === key) return /** @type {Source} */ (this.#patched?.source);
    const source = { ...stock(), uniforms: THREE.UniformsUtils.clone(stock().uniforms), defines: this.defines };
    this.#gamesPatch(source, renderer);
    return (this.#patched = { key, source }).source;
  }

  /**
   * @param {Shader} shader
   * @param {THREE.WebGLRenderer} renderer
   * @param {string} header
   * @param {string} fragmentShader
   */
  #compile(shader, renderer, header, fragmentShader) {
    const { vertexShader, uniforms } = this.#sourceFor(renderer);
    const added = Object.entries(uniforms).filter(([name]) => !(name in stock().uniforms));
    const material = this;
    Object.assign(shader.uniforms, Object.fromEntries(added), this.#owner.effects.hooks.uniforms, this.#owner.uniforms, {
      impostorGlow: { get value() { return material.emissiveIntensity; } },
    });
    shader.vertexShader = cardVertexShader(header, this.#owner.effectsGlsl, vertexShader === stock().vertexShader ? undefined : vertexShader);
    shader.fragmentShader = fragmentShader;
  }
}
