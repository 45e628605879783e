// Impostors for three.js, with WebGLRenderer or WebGPURenderer: lit, instanced, and casting and receiving shadows.
//
//   const impostor = await loadImpostor('trees/oak.json', renderer);
//   scene.add(impostor.createMesh());  // Or createInstances(count). Give it the mesh's own transform.
//
//   const level = await loadLevel('world/town.json', renderer);
//   scene.add(level);
//   level.update(camera, viewportHeight);  // Before each frame.

import * as THREE from 'three';
import { FADE_END } from '../../common/page/card_list.js';
import { Placements } from '../../common/page/placements.js';
import { Level } from './level.js';
import { distanceBehind } from './level_cards.js';
import { fetchFile, loadTextures } from './load_textures.js';
import { migrated } from './migrate.js';
import { tableAt, tableTexture } from './pack_table.js';
import { WebglLevelMaterials } from './webgl_level_materials.js';
import { WebglMaterials } from './webgl_materials.js';

export { Level };

/** @import { LevelCards } from './level_cards.js' */
/** @import { TextureEntry } from './load_textures.js' */
/** @import { Table } from './pack_table.js' */
/** @import { WebGPURenderer } from 'three/webgpu' */

/**
 * The parts of an export's manifest that are read here.
 * @typedef {object} Manifest
 * @property {{ center: number[], radius: number }} frame
 * @property {number[]} pivot
 * @property {Record<string, TextureEntry>} maps
 * @property {{ outline: number[][], bounds: { min: number[], max: number[], center: number[], radius: number } }} card
 * @property {{ uniforms: Record<string, number[]>, textures: Record<string, TextureEntry>, switchPixels: number, table?: Table }} runtime
 * @property {{ name: string, slot: number, frames: Manifest[], nearMesh?: { file: string } }[]} [assets] Of a pack.
 * @property {{ file: string }} [placements] Of a level.
 */

const OLDEST_FOR_WEBGL = 170;
const OLDEST_FOR_WEBGPU = 180;

const MODES = /** @type {const} */ (['nearest', 'blend', 'parallax', 'march']);
const BILLBOARDS = /** @type {const} */ (['spherical', 'screen', 'cylindrical', 'snapped']);

// The material's settings for test, coverage, dither and blend. Coverage keeps an opaque canvas opaque.
const ALPHA_SETTINGS = [
  {},
  { alphaToCoverage: true, blending: THREE.CustomBlending, blendSrc: THREE.OneFactor, blendDst: THREE.ZeroFactor, blendDstAlpha: THREE.OneMinusSrcAlphaFactor },
  {},
  { transparent: true, depthWrite: false, forceSinglePass: true },
];

/**
 * @param {string} choice
 * @param {readonly string[]} choices
 */
function numberOf(choice, choices) {
  if (!choices.includes(choice)) throw new Error(`"${choice}" is not one of this impostor's ${choices.join(', ')}`);
  return choices.indexOf(choice);
}

/** @param {Manifest} manifest */
function cardGeometry({ card, frame, pivot, assets }, geometry = new THREE.BufferGeometry()) {
  const { outline: corners, bounds } = card;
  const positions = corners.flatMap(([x, y]) => [frame.center[0] + x, frame.center[1] + y, pivot[2]]);
  const uvs = corners.flatMap(([x, y], index) => (assets ? [index, 0] : [0.5 + x / (2 * frame.radius), 0.5 - y / (2 * frame.radius)]));
  geometry.setAttribute('position', new THREE.BufferAttribute(new Float32Array(positions), 3));
  geometry.setAttribute('uv', new THREE.BufferAttribute(new Float32Array(uvs), 2));
  geometry.setIndex(corners.slice(2).flatMap((_, index) => [0, index + 1, index + 2]));
  geometry.boundingBox = new THREE.Box3().setFromArray([...bounds.min, ...bounds.max]);
  geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3().fromArray(bounds.center), bounds.radius);
  return geometry;
}

export class Impostor {
  #materials;
  #assets;
  #isLevel;

  /**
   * @param {Manifest} stored
   * @param {Record<string, THREE.Texture>} textures By uniform.
   * @param {typeof WebglMaterials | typeof import('./impostor.nodes.js').NodeMaterials} Materials Those of the renderer.
   * @param {LevelCards} [cards] For a level, whose one mesh draws them all.
   */
  constructor(stored, textures, Materials = WebglMaterials, cards = undefined) {
    this.#isLevel = Boolean(cards);
    const manifest = (this.manifest = migrated(stored));
    this.#assets = new Map(manifest.assets?.map((asset) => [asset.name, asset]));
    this.geometry = cardGeometry(manifest, cards && new THREE.InstancedBufferGeometry());
    /** @type {Record<string, THREE.IUniform>} */
    this.uniforms = {
      impostorSamples: { value: 1 },
      impostorBacklight: { value: 0.5 },
      impostorViewer: { value: new THREE.Vector3() },
      impostorFadeRange: { value: new THREE.Vector2(-2, -1) },
      ...(cards && { impostorMagnification: { value: 0 }, impostorFarRange: { value: new THREE.Vector2(1e30, 2e30) } }),
    };
    for (const [name, value] of Object.entries(manifest.runtime.uniforms)) this.uniforms[name] = { value: new THREE.Vector4().fromArray(value) };
    for (const [name, value] of Object.entries(textures)) this.uniforms[name] = { value };
    if (manifest.runtime.table) this.uniforms.impostorTable = { value: tableTexture(manifest.runtime.table) };
    for (const texture of [textures.impostorNormal, textures.impostorDepth]) {
      if (texture !== textures.impostorDiffuse) texture.minFilter = THREE.LinearMipmapNearestFilter; // They are read at whole levels.
    }

    const settings = { side: THREE.DoubleSide, metalness: 1, ...ALPHA_SETTINGS[manifest.runtime.uniforms.impostorStyle[3]] };
    const slots = (manifest.assets?.flatMap(({ frames }) => frames) ?? [manifest]).map(({ pivot, frame, card }) =>
      ({ pivot, radius: frame.radius, reach: card.bounds.radius + Math.hypot(...pivot.map((part, axis) => part - frame.center[axis])) }));
    this.#materials = new (cards && Materials === WebglMaterials ? WebglLevelMaterials : Materials)(this.uniforms, settings, slots, manifest.runtime.table, cards);
    /** Its colour, roughness and metalness multiply the maps'. */
    this.material = this.#materials.material;
    if (this.#materials instanceof WebglMaterials) this.shadowMaterial = this.#materials.shadowMaterial;
  }

  /** @param {(typeof MODES)[number]} mode The cheaper ones take fewer texture reads. */
  setMode(mode) {
    this.uniforms.impostorStyle.value.x = numberOf(mode, MODES.slice(0, 'depth' in this.manifest.maps ? 4 : 2));
    this.#materials.restyle();
  }

  /** @param {(typeof BILLBOARDS)[number]} billboard */
  setBillboard(billboard) {
    this.uniforms.impostorStyle.value.y = numberOf(billboard, BILLBOARDS);
    this.#materials.restyle();
  }

  /** @param {number} strength The share of the light behind it that a fully translucent texel passes on; 0.5 at first. */
  setTranslucency(strength) {
    this.uniforms.impostorBacklight.value = strength;
  }

  /**
   * @param {string} [asset] Of a pack; its first by default.
   * @param {number} [frame]
   */
  createMesh(asset, frame = 0) {
    if (this.#isLevel) return this.#withShadows(Object.assign(new THREE.Mesh(this.geometry, this.material), { name: 'cards', frustumCulled: false, raycast() {} }));
    if (!this.manifest.assets) return this.#withShadows(new THREE.Mesh(this.geometry, this.material));
    const geometry = cardGeometry(this.manifest);
    geometry.setAttribute('impostorSlot', new THREE.BufferAttribute(new Float32Array(this.manifest.card.outline.length), 1));
    const mesh = this.#withShadows(new THREE.Mesh(geometry, this.material));
    this.setAsset(mesh, 0, asset ?? this.manifest.assets[0].name, frame);
    return mesh;
  }

  /**
   * Those of a pack start as its first asset. Their setColorAt() tints them.
   * @param {number} count
   */
  createInstances(count) {
    const slots = new THREE.InstancedBufferAttribute(new Float32Array(count), 1);
    const geometry = this.manifest.assets ? cardGeometry(this.manifest).setAttribute('impostorSlot', slots) : this.geometry;
    return this.#withShadows(new THREE.InstancedMesh(geometry, this.material, count));
  }

  /**
   * @param {THREE.Mesh} instances From a pack's createInstances(), or its createMesh().
   * @param {number} index
   * @param {string} asset
   * @param {number} [frame] It wraps round.
   */
  setAsset(instances, index, asset, frame = 0) {
    const { slot, frames } = this.#assetNamed(asset);
    const slots = /** @type {THREE.BufferAttribute} */ (instances.geometry.getAttribute('impostorSlot'));
    const chosen = slot + THREE.MathUtils.euclideanModulo(Math.floor(frame), frames.length);
    if (instances instanceof THREE.InstancedMesh) slots.setX(index, chosen);
    else slots.array.fill(chosen);
    slots.needsUpdate = true;
  }

  /** @param {string} [asset] Of a pack. What to multiply the result of updateSwitch() by, for this asset. */
  switchShare(asset) {
    const { table } = this.manifest.runtime;
    return table ? tableAt(table, this.#assetNamed(asset).slot, 'impostorSwitch')[0] : 1;
  }

  /**
   * Switches to the meshes given to fadeMesh() where the impostor would be larger than it was made for. Call it
   * whenever the camera moves.
   * @param {THREE.PerspectiveCamera | THREE.OrthographicCamera} camera
   * @param {number} viewportHeight In pixels.
   * @param {number} [pixels] The frame's size on screen at which the fade to the impostor starts.
   * @returns {number} The distance to the frame's centre, for an instance of scale 1, beyond which no mesh shows. With
   * parallel rays it is from a point far behind the camera.
   */
  updateSwitch(camera, viewportHeight, pixels = this.manifest.runtime.switchPixels) {
    const behind = distanceBehind(camera);
    const start = (this.manifest.frame.radius * viewportHeight * camera.projectionMatrix.elements[5] * (behind || 1)) / pixels;
    camera.localToWorld(this.uniforms.impostorViewer.value.set(0, 0, behind));
    return this.uniforms.impostorFadeRange.value.set(start, FADE_END * start).y;
  }

  /**
   * Makes the model's own meshes, and their shadows, dither out exactly where the impostor dithers in. Each must have
   * the impostor's transform, so apply node transforms to the geometry first.
   * @param {THREE.Object3D} model
   * @param {string} [asset] Which it is, of a pack.
   */
  fadeMesh(model, asset) {
    const { frame } = this.manifest.assets ? this.#assetNamed(asset).frames[0] : this.manifest;
    const own = new THREE.Vector4(...frame.center, this.switchShare(asset));
    model.traverse((node) => {
      if (node instanceof THREE.Mesh) this.#materials.fadeOut(node, own);
    });
  }

  /** Frees its textures, its card and its materials. */
  dispose() {
    for (const { value } of Object.values(this.uniforms)) if (value instanceof THREE.Texture) value.dispose();
    this.geometry.dispose();
    this.#materials.dispose();
  }

  /** @param {string} [name] */
  #assetNamed(name) {
    const asset = this.#assets.get(name ?? '');
    if (!asset) throw new Error(`"${name}" is not one of this pack's assets: ${[...this.#assets.keys()].slice(0, 20).join(', ')}`);
    return asset;
  }

  /**
   * @template {THREE.Mesh} T
   * @param {T} mesh
   */
  #withShadows(mesh) {
    mesh.castShadow = mesh.receiveShadow = true;
    this.#materials.prepareCard(mesh);
    return mesh;
  }
}

/** @param {THREE.WebGLRenderer | WebGPURenderer} renderer */
async function materialsFor(renderer) {
  const usesNodes = 'backend' in renderer;
  const oldest = usesNodes ? OLDEST_FOR_WEBGPU : OLDEST_FOR_WEBGL;
  if (parseInt(THREE.REVISION) < oldest) {
    throw new Error(`impostors need three.js r${oldest} or newer with ${usesNodes ? 'WebGPU' : 'WebGL'}Renderer, and this is r${THREE.REVISION}; update three.js`);
  }
  if (!usesNodes) return WebglMaterials;
  await renderer.init();
  return (await import('./impostor.nodes.js')).NodeMaterials;
}

/** @param {string | URL} url */
async function loadManifest(url) {
  const response = await fetchFile(String(url));
  /** @type {Manifest} */
  const manifest = await response.json().catch((cause) => Promise.reject(new Error(`${url} is not JSON; check its address`, { cause })));
  if (!manifest.runtime) throw new Error(`${url} is not an export; make one with \`impostor export --for threejs\``);
  return { manifest, base: response.url };
}

/**
 * @param {string | URL} url Of the manifest that `impostor export` or `impostor pack` wrote, with `--for threejs`.
 * @param {THREE.WebGLRenderer | WebGPURenderer} renderer
 */
export async function loadImpostor(url, renderer) {
  const Materials = await materialsFor(renderer);
  const { manifest, base } = await loadManifest(url);
  return new Impostor(manifest, await loadTextures(manifest.runtime.textures, base, renderer), Materials);
}

/** @param {string} url */
async function loadPlacements(url) {
  const file = await (await fetchFile(url)).arrayBuffer();
  try {
    return new Placements(new DataView(file));
  } catch (cause) {
    throw new Error(`${url} is not a whole file of placements; make the level again`, { cause });
  }
}

/** @param {string} url */
async function loadNearMesh(url) {
  const [{ GLTFLoader }, response] = await Promise.all([import('three/addons/loaders/GLTFLoader.js'), fetchFile(url)]);
  const model = await new GLTFLoader().parseAsync(await response.arrayBuffer(), '')
    .catch((cause) => Promise.reject(new Error(`${url} is not a whole GLB file; make the level again`, { cause })));
  return model.scene;
}

/**
 * @param {string | URL} url Of the manifest that `impostor level --for threejs` wrote.
 * @param {THREE.WebGLRenderer | WebGPURenderer} renderer
 */
export async function loadLevel(url, renderer) {
  const Materials = await materialsFor(renderer);
  const { manifest, base } = await loadManifest(url);
  if (!manifest.placements) throw new Error(`${url} is not a level; make one with \`impostor level --for threejs\``);
  const urlOf = (/** @type {{ file: string }} */ { file }) => new URL(encodeURIComponent(file), base).href;
  const [textures, placements, models] = await Promise.all([
    loadTextures(manifest.runtime.textures, base, renderer),
    loadPlacements(urlOf(manifest.placements)),
    Promise.all((manifest.assets ?? []).flatMap(({ nearMesh }) => (nearMesh ? [loadNearMesh(urlOf(nearMesh))] : []))),
  ]);
  return new Level((cards) => new Impostor(manifest, textures, Materials, cards), placements, models);
}
