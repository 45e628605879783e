// Impostors for three.js, with WebGLRenderer or WebGPURenderer: lit, instanced, and casting and receiving shadows.
// impostor.d.ts describes what it exports.

import * as THREE from 'three';
import { FADE_END } from '../../common/page/card_list.js';
import { Placements } from '../../common/page/placements.js';
import { Card, Cards } from './card.js';
import { checkHooks, expect } from './check_arguments.js';
import { copyValues, Effects, setValue } from './effects.js';
import { ExportFiles, fetchFile, shown } from './export_files.js';
import { GLSL } from './glsl_text.js';
import { Level } from './level.js';
import { distanceBehind } from './level_cards.js';
import { applyNodeTransforms, NearMeshLoader } from './load_near_meshes.js';
import { loadTextures } from './load_textures.js';
import { migrated } from './migrate.js';
import { tableAt, tableTexture } from './pack_table.js';
import { Raycasts } from './raycast.js';
import { SolidPass } from './solid_pass.js';
import { WebglLevelMaterials } from './webgl_level_materials.js';
import { WebglMaterials } from './webgl_materials.js';

export { Level };

/** @import { Hooks } from '../package/impostor.js' */
/** @import { Addresses } from './export_files.js' */
/** @import { LevelCards } from './level_cards.js' */
/** @import { TextureEntry } from './load_textures.js' */
/** @import { Table } from './pack_table.js' */
/** @import { WebGPURenderer } from 'three/webgpu' */

/**
 * The parts of an export's manifest that are read here.
 * @typedef {object} Manifest
 * @property {{ center: number[], radius: number }} frame
 * @property {{ min: number[], max: number[] }} bounds
 * @property {number[]} pivot
 * @property {{ file: string }} [nearMesh]
 * @property {Record<string, TextureEntry>} maps
 * @property {{ outline: number[][], bounds: { min: number[], max: number[], center: number[], radius: number } }} card
 * @property {{ uniforms: Record<string, number[]>, textures: Record<string, TextureEntry>, switchPixels: number, table?: Table }} runtime
 * @property {{ name: string, slot: number, frames: Manifest[], nearMesh?: { file: string } }[]} [assets] Of a pack.
 * @property {{ file: string }} [placements] Of a level.
 */

/**
 * What the materials of either renderer are made from.
 * @typedef {object} Parts
 * @property {Record<string, { value: any }>} uniforms
 * @property {THREE.MeshStandardMaterialParameters} settings
 * @property {import('./instance_order.js').Slot[]} slots
 * @property {Table} [table] Of a pack.
 * @property {LevelCards} [cards] Of a level.
 * @property {Effects} effects
 * @property {typeof GLSL} glsl
 * @property {<T extends THREE.Material>(material: T) => T} counted The textures are freed with the last of these.
 */

/**
 * What has been loaded of an export.
 * @typedef {object} Loaded
 * @property {Manifest} manifest
 * @property {Record<string, THREE.Texture>} textures By uniform.
 * @property {NearMeshLoader} nearMeshes
 * @property {typeof WebglMaterials | typeof import('./impostor.nodes.js').NodeMaterials} Materials Those of the renderer.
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

/** Counts things that use the textures, and calls `free` whenever the last is disposed of. A later draw uploads them again. */
class Users {
  #count = 0;
  #free;

  /** @param {() => void} free */
  constructor(free) {
    this.#free = free;
  }

  /**
   * @template {THREE.EventDispatcher<any>} T
   * @param {T} user
   */
  add(user) {
    let share = 1;
    this.#count++;
    user.addEventListener('dispose', () => {
      this.#count -= share;
      share = 0;
      if (this.#count === 0) this.#free();
    });
    return user;
  }
}

export class Impostor {
  effects = new Effects();

  #materials;
  #assets;
  #isLevel;
  #nearMeshes;
  /** @type {import('./card.js').Maker} */
  #maker;
  /** @type {import('./effects.js').Near[]} By slot. */
  #nears = [];

  /**
   * @param {Loaded} loaded
   * @param {LevelCards} [cards] For a level, whose one mesh draws them all.
   */
  constructor({ manifest, textures, nearMeshes, Materials }, cards = undefined) {
    this.#isLevel = Boolean(cards);
    this.#nearMeshes = nearMeshes;
    this.manifest = manifest;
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
    const atlases = manifest.assets?.flatMap(({ frames }) => frames) ?? [manifest];
    const slots = atlases.map(({ pivot, frame, card }) =>
      ({ pivot, radius: frame.radius, reach: card.bounds.radius + Math.hypot(...pivot.map((part, axis) => part - frame.center[axis])) }));
    const [materials, meshes] = [0, 1].map(() => new Users(() => this.#freeTextures()));
    /** @type {Parts} */
    const parts = { uniforms: this.uniforms, settings, slots, table: manifest.runtime.table, cards, effects: this.effects, glsl: GLSL, counted: (material) => materials.add(material) };
    this.#materials = new (cards && Materials === WebglMaterials ? WebglLevelMaterials : Materials)(parts);
    /** Its colour, roughness and metalness multiply the maps'. */
    this.material = this.#materials.material;
    if (this.#materials instanceof WebglMaterials) this.shadowMaterial = this.#materials.material.shadowMaterial;
    this.raycasts = new Raycasts(textures, atlases, (slot, name) => this.#vectorOf(slot, name));
    this.#maker = {
      raycasts: this.raycasts,
      prepare: (card) => this.#materials.prepareCard(meshes.add(Object.assign(card, { castShadow: true, receiveShadow: true }))),
    };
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
   * @param {{ x: number, z: number }} wind Where it blows to, in the world. A length of 1 is a fresh breeze.
   * @param {number} [seconds] The game's own time. Without it, the wind follows the clock.
   */
  setWind(wind, seconds = undefined) {
    expect([wind?.x, wind?.z, seconds ?? 0].every(Number.isFinite), 'setWind() takes a vector with an x and a z, and may take a time in seconds');
    const { isBlown } = this.effects;
    Object.assign(this.effects, { seconds, isBlown: true }).wind.set(wind.x, wind.z);
    if (!isBlown) this.#materials.restyle();
  }

  /** @param {Hooks} hooks They take the place of any earlier ones. */
  setHooks(hooks) {
    checkHooks(hooks);
    this.#materials.checkHooks(hooks);
    this.effects.hooks = { ...hooks };
    this.#materials.restyle();
  }

  /**
   * @param {THREE.Object3D} object Cards of this impostor, or a model that was given to fadeMesh().
   * @param {number} index Of an instance, or 0 for what has none.
   * @param {number} value What the hooks get for it, from 0 to 1.
   */
  setValueAt(object, index, value) {
    expect(object?.isObject3D, 'setValueAt() takes cards or a near mesh, the number of an instance, and its value');
    object.traverse((node) => {
      const count = Reflect.get(node, 'instanceMatrix')?.count ?? Reflect.get(node, 'maxInstanceCount') ?? 1;
      if (node instanceof THREE.Mesh && !(node instanceof SolidPass)) setValue(node, index, value, count);
    });
  }

  /**
   * @param {string} [asset] Of a pack; its first by default.
   * @param {number} [frame]
   */
  createMesh(asset, frame = 0) {
    expect(!this.#isLevel || asset === undefined, "a level's pack draws only its own instances; to place an asset yourself, load the manifest with loadImpostor()");
    if (this.#isLevel) return Object.assign(new Card(this.#maker, this.geometry, this.material), { name: 'cards', frustumCulled: false, raycast() {} });
    if (!this.manifest.assets) return new Card(this.#maker, this.geometry, this.material);
    const geometry = cardGeometry(this.manifest);
    geometry.setAttribute('impostorSlot', new THREE.BufferAttribute(new Float32Array(this.manifest.card.outline.length), 1));
    const mesh = new Card(this.#maker, geometry, this.material);
    this.setAsset(mesh, 0, asset ?? this.manifest.assets[0].name, frame);
    return mesh;
  }

  /**
   * Those of a pack start as its first asset. Their setColorAt() tints them.
   * @param {number} count
   */
  createInstances(count) {
    expect(Number.isInteger(count) && count >= 0, 'createInstances() takes how many');
    const slots = new THREE.InstancedBufferAttribute(new Float32Array(count), 1);
    const geometry = this.manifest.assets ? cardGeometry(this.manifest).setAttribute('impostorSlot', slots) : this.geometry;
    return new Cards(this.#maker, geometry, this.material, count);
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
    return this.#vectorOf(this.#slotOf(asset), 'impostorSwitch')[0];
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
    expect(camera?.isCamera && typeof viewportHeight === 'number' && viewportHeight >= 0, "give the camera, and the picture's height in pixels, such as renderer.domElement.height");
    const behind = distanceBehind(camera);
    const start = (this.manifest.frame.radius * viewportHeight * camera.projectionMatrix.elements[5] * (behind || 1)) / pixels;
    camera.localToWorld(this.uniforms.impostorViewer.value.set(0, 0, behind));
    return this.uniforms.impostorFadeRange.value.set(start, FADE_END * start).y;
  }

  /**
   * Makes the model's own meshes, and their shadows, dither out exactly where the impostor dithers in, and gives them
   * its wind and hooks. Each must have the impostor's transform, so apply node transforms to the geometry first.
   * @param {THREE.Object3D} model
   * @param {string} [asset] Which it is, of a pack.
   */
  fadeMesh(model, asset) {
    expect(model?.isObject3D, "fadeMesh() takes an Object3D, such as a glTF's scene");
    const slot = this.#slotOf(asset);
    const { impostorViewer, impostorFadeRange } = this.uniforms;
    const own = ['impostorFrame', 'impostorSway', 'impostorFoliage'].map((name) => [name, { value: new THREE.Vector4().fromArray(this.#vectorOf(slot, name)) }]);
    const near = (this.#nears[slot] ??= {
      effects: this.effects,
      uniforms: { impostorViewer, impostorFadeRange, impostorWeather: this.effects, impostorShare: { value: this.switchShare(asset) }, ...Object.fromEntries(own) },
    });
    model.traverse((node) => {
      if (node instanceof THREE.Mesh) this.#fadeOut(node, near);
    });
  }

  /**
   * Loads the mesh that `--near-mesh` or `--near-meshes` wrote, and gives it to fadeMesh().
   * @param {string} [asset] Of a pack.
   */
  async loadNearMesh(asset) {
    const { nearMesh } = this.manifest.assets ? this.#assetNamed(asset) : this.manifest;
    if (!nearMesh) throw new Error(`this export has no near mesh; make it with ${this.manifest.assets ? '--near-meshes' : '--near-mesh MODEL'}`);
    const model = await this.#nearMeshes.load(nearMesh.file);
    applyNodeTransforms(model);
    model.traverse((node) => Object.assign(node, { castShadow: true, receiveShadow: true }));
    this.fadeMesh(model, asset);
    return model;
  }

  /** Frees its textures, its card, its material and the near meshes that it loaded. */
  dispose() {
    this.#nearMeshes.dispose();
    this.#freeTextures();
    this.geometry.dispose();
    this.material.dispose();
  }

  /**
   * @param {THREE.Mesh} mesh
   * @param {import('./effects.js').Near} near
   */
  #fadeOut(mesh, near) {
    this.#materials.fadeOut(mesh, near);
    // Such a mesh writes no depth, and three.js sorts all cards as one object, which may come out nearer than it.
    if ([mesh.material].flat().some(({ transparent }) => transparent)) mesh.renderOrder ||= 1;
    mesh.clone = (recursive) => {
      const copy = Object.getPrototypeOf(mesh).clone.call(mesh, recursive);
      copyValues(mesh, copy);
      this.#fadeOut(copy, near);
      return copy;
    };
  }

  #freeTextures() {
    for (const { value } of Object.values(this.uniforms)) if (value instanceof THREE.Texture) value.dispose();
  }

  /**
   * @param {number} slot
   * @param {string} name A column of a pack's table.
   */
  #vectorOf(slot, name) {
    const { table, uniforms } = this.manifest.runtime;
    return table ? tableAt(table, slot, name) : uniforms[name] ?? (name.endsWith('Place') ? [0, 0, 1, 1] : [1, 1, 1, 1]);
  }

  /** @param {string} [asset] */
  #slotOf(asset) {
    return this.manifest.assets ? this.#assetNamed(asset).slot : 0;
  }

  /** @param {string} [name] */
  #assetNamed(name) {
    const asset = this.#assets.get(name ?? '');
    if (!asset) throw new Error(`"${name}" is not one of this pack's assets: ${[...this.#assets.keys()].slice(0, 20).join(', ')}`);
    return asset;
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

/**
 * @param {string | URL} url
 * @param {THREE.WebGLRenderer | WebGPURenderer} renderer
 * @param {Addresses} addresses
 */
async function open(url, renderer, addresses) {
  expect(renderer instanceof Object && 'setRenderTarget' in renderer, 'loading an impostor or a level needs the renderer that will draw it');
  const [Materials, response] = await Promise.all([materialsFor(renderer), fetchFile(String(url))]);
  /** @type {Manifest} */
  const stored = await response.json().catch((cause) => Promise.reject(new Error(`${shown(String(url))} is not JSON; check its address`, { cause })));
  if (!stored.runtime) throw new Error(`${url} is not an export; make one with \`impostor export --for threejs\``);
  const files = new ExportFiles(response.url, addresses);
  return { Materials, manifest: migrated(stored), files, nearMeshes: new NearMeshLoader(files) };
}

/**
 * @param {string | URL} url Of the manifest that `impostor export` or `impostor pack` wrote, with `--for threejs`.
 * @param {THREE.WebGLRenderer | WebGPURenderer} renderer
 * @param {Addresses} [addresses]
 */
export async function loadImpostor(url, renderer, addresses = {}) {
  const { files, ...opened } = await open(url, renderer, addresses);
  return new Impostor({ ...opened, textures: await loadTextures(opened.manifest.runtime.textures, files, renderer) });
}

/**
 * @param {string | URL} url Of the manifest that `impostor level --for threejs` wrote.
 * @param {THREE.WebGLRenderer | WebGPURenderer} renderer
 * @param {Addresses} [addresses]
 */
export async function loadLevel(url, renderer, addresses = {}) {
  const { files, ...opened } = await open(url, renderer, addresses);
  const { manifest, nearMeshes } = opened;
  if (!manifest.placements) throw new Error(`${url} is not a level; make one with \`impostor level --for threejs\``);
  const [textures, placements, models] = await Promise.all([
    loadTextures(manifest.runtime.textures, files, renderer),
    files.read(manifest.placements.file, 'file of placements', (bytes) => new Placements(new DataView(bytes))),
    Promise.all((manifest.assets ?? []).flatMap(({ nearMesh }) => (nearMesh ? [nearMeshes.load(nearMesh.file)] : []))),
  ]);
  return new Level((cards) => new Impostor({ ...opened, textures }, cards), placements, models);
}
