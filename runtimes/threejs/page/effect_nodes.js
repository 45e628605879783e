// Wind and the game's hooks for WebGPURenderer. The hooks are TSL, so this joins them to the parts of effects.glsl as
// its impostorOffset(), impostorBend() and impostorMeanSurface() do.

import * as THREE from 'three/webgpu';
import { ORDER_WIDTH } from '../../common/page/card_list.js';
import { Library, TSL } from './core_nodes.js';
import { valuesOf } from './effects.js';

/** @import { TslNode } from './core_nodes.js' */
/** @import { Effects } from './effects.js' */

const { float, vec3, vec4 } = TSL;
const WGSL = `@@hooks.wgsl@@
@@effects.wgsl@@`;

export class EffectNodes extends Library {
  #effects;
  #weather;
  #code;

  /**
   * @param {Effects} effects
   * @param {{ hooks: string, effects: string }} glsl
   */
  constructor(effects, glsl) {
    super();
    this.#effects = effects;
    this.#weather = TSL.uniform(new THREE.Vector3()).onObjectUpdate(() => effects.value);
    this.#code = { glsl: TSL.code(`${glsl.hooks}\n${glsl.effects}`), wgsl: TSL.code(WGSL) };
  }

  /** @param {TslNode} builder */
  declare(builder) {
    this.#code['isWebGPUBackend' in builder.renderer.backend ? 'wgsl' : 'glsl'].build(builder);
    return (/** @type {string} */ code) => code;
  }

  /**
   * @param {TslNode} index Of an instance of the mesh that is being drawn.
   * @param {(object: THREE.Object3D) => THREE.Object3D} [holderOf]
   */
  valueAt(index, holderOf = (object) => object) {
    if (!this.#effects.hooks.displacement && !this.#effects.hooks.surface) return float(0);
    const values = TSL.texture(valuesOf(new THREE.Object3D()));
    const bound = TSL.uniform(1).onObjectUpdate((/** @type {TslNode} */ { object }) => ((values.value = valuesOf(holderOf(object))), 1));
    return values.load(TSL.ivec2(index.mod(TSL.int(ORDER_WIDTH)), index.div(TSL.int(ORDER_WIDTH)))).r.mul(bound);
  }

  /**
   * @param {TslNode} point
   * @param {Record<string, TslNode>} instance Its matrix into the world, its two vectors, and its value.
   */
  offset(point, { toWorld, frame, sway, value }) {
    const root = toWorld.mul(vec4(this.call('vec3')`impostorFoot(${frame}, ${sway})`, 1)).xyz;
    const height = toWorld.element(1).xyz.length().mul(sway.y);
    const blown = this.call('vec3')`impostorBlown(${point.y}, ${root}, ${height}, ${sway}, ${vec4(this.#weather, value)})`;
    const { displacement } = this.#effects.hooks;
    return displacement ? blown.add(displacement(toWorld.mul(vec4(point, 1)).xyz, root, height, value, this.#weather.z)) : blown;
  }

  /**
   * @param {Record<string, TslNode>} instance As for offset().
   * @returns {TslNode} What to add to its matrix in the mesh's space.
   */
  bend(instance) {
    const { frame, sway } = instance;
    const [foot, crown, x, z] = [0, 1, 2, 3].map((probe) =>
      TSL.modelWorldMatrixInverse.mul(vec4(this.offset(this.call('vec3')`impostorProbe(${float(probe)}, ${frame}, ${sway})`, instance), 0)).xyz);
    return this.call('mat4')`impostorThrough(${foot}, ${crown}, ${x}, ${z}, ${frame}, ${sway})`;
  }

  /**
   * @param {TslNode} normal
   * @param {Record<string, TslNode>} given `own` is the colour before any tint, and `rule` is impostorFoliage.
   */
  surface(normal, { position, color, own, rule, roughness, value }) {
    return vec4(this.#effects.hooks.surface?.(position, normal, color, roughness, this.call('float')`impostorFoliageOf(${own}, ${rule})`, value)).toVar();
  }

  /**
   * @param {TslNode} meanNormal
   * @param {Record<string, TslNode>} given As for surface(), and `sway`.
   */
  meanSurface(meanNormal, given) {
    let [sum, normals] = [vec4(0), vec4(0)];
    for (let index = 0; index < 6; index++) {
      const normal = this.call('vec3')`impostorSpreadNormal(${meanNormal}, ${given.sway}, ${float(index)})`;
      const surface = this.surface(normal, given);
      [sum, normals] = [sum.add(surface), normals.add(vec4(normal, 1).mul(this.call('float')`impostorShareOfLight(${vec3(surface.rgb)})`))];
    }
    return { surface: sum.div(6).toVar(), litNormal: normals.xyz.div(normals.w) };
  }
}
