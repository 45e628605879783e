// An impostor's materials for WebGLRenderer.

import * as THREE from 'three';
import { drawWithOthers, SortedView, waitingMeshes } from './draw_slices.js';
import { InstanceOrders } from './instance_order.js';
import { COLUMNS, sourcesOf } from './pack_table.js';
import { SolidPass } from './solid_pass.js';
import { DITHER, FADE, litFragmentShader, SHADOW_SHADER, solidShader, VERTEX_SHADER } from './webgl_shaders.js';

/** @import { Slot } from './instance_order.js' */
/** @import { LevelCards } from './level_cards.js' */
/** @import { Table } from './pack_table.js' */

export const glslOf = (/** @type {Iterable<number>} */ vector) => `vec4(${[...vector]})`;

/** @type {WeakMap<THREE.WebGLRenderer, number>} */
const canvasSamples = new WeakMap();

/** @param {THREE.WebGLRenderer} renderer While it draws. */
function samplesOf(renderer) {
  const [target, gl] = [renderer.getRenderTarget(), renderer.getContext()];
  if (!target && !canvasSamples.has(renderer)) canvasSamples.set(renderer, gl.getParameter(gl.SAMPLES));
  return Math.max(Math.min(target?.samples ?? canvasSamples.get(renderer) ?? 1, renderer.capabilities.maxSamples), 1);
}

/**
 * Whether three.js is drawing what materials with `transmission` will show. It says so only by its target's settings.
 * @param {THREE.WebGLRenderer} renderer
 */
export function isBehindGlass(renderer) {
  const target = renderer.getRenderTarget();
  return Boolean(target?.texture.generateMipmaps && !target.resolveDepthBuffer && !target.resolveStencilBuffer);
}

/**
 * Has three.js's own draw of this mesh, which is about to follow, draw nothing.
 * @param {THREE.InstancedMesh} mesh
 */
function skipOwnDraw(mesh) {
  const { count, onAfterRender } = mesh;
  mesh.count = 0;
  mesh.onAfterRender = (...given) => Object.assign(mesh, { count, onAfterRender }).onAfterRender(...given);
}

export class WebglMaterials {
  #fading = new WeakSet();
  #orders;
  #inputs;

  /**
   * @param {Record<string, THREE.IUniform>} uniforms
   * @param {THREE.MeshStandardMaterialParameters} settings
   * @param {Slot[]} slots
   * @param {Table} [table]
   * @param {LevelCards} [cards] Of a level.
   */
  constructor(uniforms, settings, slots, table, cards) {
    /** @type {Record<string, THREE.IUniform>} */
    this.uniforms = {
      ...uniforms,
      impostorViewportHeight: { value: 1 },
      impostorInstances: { value: null },
      impostorOrder: { value: null },
      impostorFirst: { value: 0 },
    };
    this.#orders = new InstanceOrders(slots);
    const [, hasOrm, emission, hasTranslucency] = uniforms.impostorMaps.value;
    const inputs = table
      ? sourcesOf(table).map((source, column) => [COLUMNS[column], Array.isArray(source) ? glslOf(source) : `impostorColumn${source}`])
      : ['impostorMaps', 'impostorDepthChannel', 'impostorFinish', 'impostorEmission'].map((name) => [name, glslOf(uniforms[name].value)]);
    this.#inputs = {
      ...Object.fromEntries(inputs),
      IMPOSTOR_PACK: Boolean(table),
      IMPOSTOR_LEVEL: Boolean(cards),
      IMPOSTOR_ORM: hasOrm > 0,
      IMPOSTOR_EMISSIVE: emission > 0,
      IMPOSTOR_TRANSLUCENCY: hasTranslucency > 0,
    };

    this.material = new THREE.MeshStandardMaterial(settings);
    this.material.defines = { ...this.material.defines, IMPOSTOR_SORTS: Boolean(settings.transparent) };
    this.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = VERTEX_SHADER;
      shader.fragmentShader = litFragmentShader(shader.fragmentShader);
    };
    this.solidMaterial = new THREE.ShaderMaterial({
      uniforms: this.uniforms,
      defines: { IMPOSTOR_SORTS: true },
      vertexShader: VERTEX_SHADER,
      fragmentShader: solidShader(),
      side: THREE.DoubleSide,
      colorWrite: false,
      clipping: true,
    });
    this.material.onBeforeRender = (renderer, scene, camera, _, card) => this.beforeColor(renderer, scene, camera, card);
    this.solidMaterial.onBeforeRender = (renderer, scene, camera, _, pass) => this.beforeDepth(renderer, scene, camera, /** @type {SolidPass} */ (pass));
    const caster = (/** @type {boolean} */ isPoint) => new THREE.ShaderMaterial({
      uniforms: this.uniforms,
      defines: { REVISION: parseInt(THREE.REVISION), FOR_POINT_LIGHT: isPoint, IMPOSTOR_SHADOW: true },
      vertexShader: VERTEX_SHADER,
      fragmentShader: SHADOW_SHADER,
    });
    this.shadowMaterial = caster(false);
    this.pointShadowMaterial = caster(true);
    this.restyle();
  }

  /** Compiles the mode and the maps in, so that the others cost nothing. */
  restyle() {
    for (const material of [this.material, this.solidMaterial, this.shadowMaterial, this.pointShadowMaterial]) {
      material.defines = { ...material.defines, ...this.#inputs, impostorStyle: glslOf(this.uniforms.impostorStyle.value) };
      material.needsUpdate = true;
    }
  }

  dispose() {
    for (const material of [this.material, this.solidMaterial, this.shadowMaterial, this.pointShadowMaterial]) material.dispose();
  }

  /** @param {THREE.Mesh} card */
  prepareCard(card) {
    card.customDepthMaterial = this.shadowMaterial;
    card.customDistanceMaterial = this.pointShadowMaterial;
    if (this.material.defines?.IMPOSTOR_SORTS) card.add(new SolidPass(card.geometry, this.solidMaterial));
  }

  /**
   * @param {THREE.Mesh} mesh
   * @param {THREE.Vector4} own Its frame's centre, and its share of the switch's distance.
   */
  fadeOut(mesh, own) {
    mesh.customDepthMaterial = new THREE.MeshDepthMaterial();
    mesh.customDistanceMaterial = new THREE.MeshDistanceMaterial();
    for (const material of [mesh.material, mesh.customDepthMaterial, mesh.customDistanceMaterial].flat()) this.#fadeMaterial(material, own);
  }

  /** @param {THREE.WebGLRenderer} renderer */
  readTarget(renderer) {
    const { clippingPlanes, clipIntersection } = this.material;
    Object.assign(this.solidMaterial, { clippingPlanes, clipIntersection });
    this.uniforms.impostorSamples.value = samplesOf(renderer);
    this.uniforms.impostorViewportHeight.value = renderer.getCurrentViewport(new THREE.Vector4()).w;
  }

  /** @param {boolean} isFlat */
  chooseDepth(isFlat) {
    const defines = (this.material.defines ??= {});
    if (Boolean(defines.IMPOSTOR_FLAT) === isFlat) return;
    defines.IMPOSTOR_FLAT = isFlat;
    this.material.needsUpdate = true; // three.js keeps both programs.
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {SortedView} view
   * @param {number} first
   */
  #startAt(renderer, { card, order }, first) {
    this.bindOrder(renderer, this.#orders.of(card).instances(), order.texture, first);
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Texture | undefined} instances
   * @param {THREE.Texture} order
   * @param {number} first
   */
  bindOrder(renderer, instances, order, first) {
    this.uniforms.impostorInstances.value = instances;
    this.uniforms.impostorOrder.value = order;
    this.uniforms.impostorFirst.value = first;
    Reflect.apply(renderer.state.useProgram, renderer.state, [null]); // Or three.js would keep the last draw's uniforms.
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {THREE.InstancedMesh} card
   */
  #viewOf(renderer, scene, camera, card) {
    return new SortedView(card, this.#orders.of(card), camera, this.uniforms.impostorViewportHeight.value, (view, first, end, isFlat) => {
      const { count } = card;
      this.#startAt(renderer, view, first);
      card.count = end - first;
      this.drawColor(renderer, scene, camera, card, isFlat);
      card.count = count;
    });
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {THREE.Mesh} card
   * @param {boolean} isFlat
   */
  drawColor(renderer, scene, camera, card, isFlat) {
    this.chooseDepth(isFlat);
    card.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, card.matrixWorld);
    renderer.renderBufferDirect(camera, scene, card.geometry, this.material, card, /** @type {any} */ (null));
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {SolidPass} pass
   */
  beforeDepth(renderer, scene, camera, pass) {
    this.readTarget(renderer);
    const card = pass.parent;
    const hasOwnMaterial = card instanceof THREE.Mesh && card.material === this.material;
    // Glass shows only opaque objects, so there this pass brings the colour along.
    const drawsColor = hasOwnMaterial && isBehindGlass(renderer);
    if (!(card instanceof THREE.InstancedMesh)) return drawsColor ? this.drawColor(renderer, scene, camera, card, false) : undefined;
    const view = this.#viewOf(renderer, scene, camera, card);
    if (drawsColor) view.draw(view.first, view.end);
    else if (hasOwnMaterial) waitingMeshes(renderer, camera).set(card, view);
    this.#startAt(renderer, view, view.first);
    pass.drawnCount = view.end - view.first;
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {THREE.Object3D} card
   */
  beforeColor(renderer, scene, camera, card) {
    this.readTarget(renderer);
    if (!(card instanceof THREE.InstancedMesh && this.material.defines?.IMPOSTOR_SORTS)) return this.chooseDepth(false);
    const waiting = waitingMeshes(renderer, camera);
    const view = waiting.get(card);
    waiting.delete(card);
    if (view !== null) drawWithOthers(waiting, view ?? this.#viewOf(renderer, scene, camera, card));
    skipOwnDraw(card);
  }

  /**
   * @param {THREE.Material} material
   * @param {THREE.Vector4} own
   */
  #fadeMaterial(material, own) {
    if (this.#fading.has(material)) return;
    this.#fading.add(material);
    const [patch, key] = [material.onBeforeCompile, material.customProgramCacheKey()];
    material.customProgramCacheKey = () => `impostor fade ${key}`;
    material.onBeforeCompile = (shader, renderer) => {
      patch.call(material, shader, renderer);
      Object.assign(shader.uniforms, this.uniforms, { impostorOwn: { value: own } });
      shader.vertexShader = shader.vertexShader.replace('void main() {', `${FADE}
        uniform vec4 impostorOwn;
        flat varying float vImpostorFade;
        $& vImpostorFade = impostorFade(impostorInstance(), impostorOwn.xyz, impostorOwn.w);`);
      shader.fragmentShader = shader.fragmentShader.replace('void main() {', `flat varying float vImpostorFade;
        ${DITHER}
        $& if (impostorDither(gl_FragCoord.xy) < vImpostorFade) discard;`);
      // A shadow map is coarse, and leaves would thin out or thicken in the mips that it picks.
      if (material instanceof THREE.MeshDepthMaterial || material instanceof THREE.MeshDistanceMaterial) {
        const finest = THREE.ShaderChunk.map_fragment.replace('texture2D( map, vMapUv )', 'textureLod( map, vMapUv, 0.0 )');
        shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', finest);
      }
    };
    material.needsUpdate = true;
  }
}
