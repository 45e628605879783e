// Makes a model's own materials fade, sway and take the game's hooks, under WebGPURenderer.

import * as THREE from 'three/webgpu';
import { flat, TSL } from './core_nodes.js';
import { NEAR } from './effects.js';

/** @import { TslNode } from './core_nodes.js' */
/** @import { EffectNodes } from './effect_nodes.js' */
/** @import { Effects, Near } from './effects.js' */

const { Fn, mat4, uniform, vec4 } = TSL;
const MATRIX_COLUMNS = [0, 1, 2, 3].map((column) => `impostorInstance${column}`);
const OWN_NODES = Symbol.for('impostor: the nodes that a material came with');

/**
 * TSL does not give an instance's matrix out, so a mesh that fades gets a geometry of its own that also holds the matrices.
 * @param {THREE.Mesh} mesh
 */
function exposeMatrices(mesh) {
  if (!(mesh instanceof THREE.InstancedMesh)) return;
  const matrices = new THREE.InstancedInterleavedBuffer(mesh.instanceMatrix.array, 16);
  Object.defineProperty(matrices, 'version', { get: () => mesh.instanceMatrix.version });
  const { attributes, index, groups, drawRange, morphAttributes, boundingBox, boundingSphere } = mesh.geometry;
  mesh.geometry = Object.assign(new THREE.BufferGeometry(), { attributes: { ...attributes }, index, groups, drawRange, morphAttributes, boundingBox, boundingSphere });
  MATRIX_COLUMNS.forEach((name, column) => mesh.geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(matrices, 4, 4 * column)));
}

const instanceMatrix = Fn((/** @type {TslNode} */ { geometry }) =>
  geometry.hasAttribute(MATRIX_COLUMNS[0]) ? mat4(...MATRIX_COLUMNS.map((name) => TSL.attribute(name, 'vec4'))) : mat4(new THREE.Matrix4()), 'mat4');

/**
 * How much of the impostor shows in place of the mesh.
 * @param {TslNode} toWorld
 * @param {Record<string, TslNode>} inputs
 */
export function fadeOf(toWorld, { frame, share, viewer, range }) {
  const distance = viewer.distance(toWorld.mul(vec4(frame.xyz, 1)).xyz).div(toWorld.mul(vec4(0, share, 0, 0)).length());
  return distance.sub(range.x).div(range.y.sub(range.x)).saturate();
}

/**
 * Assets may share a material, so this is the uniform of the mesh that is being drawn.
 * @param {string} name
 * @param {unknown} otherwise For a mesh that only shares the material.
 */
const ofDrawnMesh = (name, otherwise) => uniform(otherwise).onObjectUpdate((/** @type {TslNode} */ { object }) =>
  (object[NEAR] ?? object.geometry[NEAR])?.uniforms[name].value ?? otherwise);

export class NearNodes {
  /** @type {Set<THREE.Material>} */
  #materials = new Set();
  #effects;
  #nodes;

  /**
   * @param {Effects} effects
   * @param {EffectNodes} nodes
   */
  constructor(effects, nodes) {
    this.#effects = effects;
    this.#nodes = nodes;
  }

  /**
   * @param {THREE.Mesh} mesh
   * @param {Near} near
   */
  fadeOut(mesh, near) {
    exposeMatrices(mesh);
    for (const holder of [mesh, mesh.geometry]) Reflect.set(holder, NEAR, near);
    for (const material of [mesh.material].flat().filter((each) => !this.#materials.has(each))) {
      this.#materials.add(material);
      this.#patch(material);
    }
  }

  restyle() {
    for (const material of this.#materials) this.#patch(material);
  }

  /** @param {TslNode} material */
  #patch(material) {
    const { positionNode, roughnessNode } = (material[OWN_NODES] ??= { positionNode: material.positionNode ?? null, roughnessNode: material.roughnessNode ?? null });
    const [frame, sway, rule] = ['Frame', 'Sway', 'Foliage'].map((name) => ofDrawnMesh(`impostor${name}`, new THREE.Vector4(0, 1, 0, 0)));
    const [viewer, range] = [ofDrawnMesh('impostorViewer', new THREE.Vector3()), ofDrawnMesh('impostorFadeRange', new THREE.Vector2(1e30, 2e30))];
    const toWorld = TSL.modelWorldMatrix.mul(instanceMatrix());
    const value = this.#nodes.valueAt(TSL.int(TSL.instanceIndex));
    // impostorDither(), without bringing the core's textures into the mesh's material.
    const dither = TSL.screenCoordinate.xy.dot(TSL.vec2(0.06711056, 0.00583715)).fract().mul(52.9829189).fract();
    const moved = Fn(() => {
      const offset = this.#nodes.offset(TSL.positionGeometry, { toWorld: toWorld.toVar(), frame, sway, value });
      return (positionNode ?? TSL.positionLocal).add(TSL.modelWorldMatrixInverse.mul(vec4(offset, 0)).xyz);
    }, 'vec3');
    // Roughness is worked out once the colour has its tints, and before anything is lit.
    const hooked = Fn((/** @type {TslNode} */ { geometry }) => {
      const own = material.vertexColors && geometry.hasAttribute('color') ? TSL.materialColor.rgb.mul(TSL.vertexColor().rgb) : TSL.materialColor.rgb;
      const given = { position: TSL.positionWorld, color: TSL.diffuseColor.rgb, own, rule, roughness: TSL.float(roughnessNode ?? TSL.materialRoughness), value: flat(value) };
      const surface = this.#nodes.surface(TSL.normalWorld, given);
      TSL.diffuseColor.rgb.assign(surface.rgb);
      return surface.w;
    }, 'float');
    Object.assign(material, {
      maskNode: dither.greaterThanEqual(flat(fadeOf(toWorld, { frame, share: ofDrawnMesh('impostorShare', 1), viewer, range }))),
      positionNode: this.#effects.moves ? moved() : positionNode,
      roughnessNode: this.#effects.colors ? hooked() : roughnessNode,
      impostorNodes: `nodes ${frame.id}`, // three.js tells plain materials' programs apart by their strings, and not by their nodes.
      needsUpdate: true,
    });
  }
}
