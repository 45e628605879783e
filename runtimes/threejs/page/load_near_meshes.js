// An export's near meshes. A file that several of them name is fetched once, and such an image is one texture on the GPU.

import * as THREE from 'three';
import { valuesOf } from './effects.js';

/** @import { ExportFiles } from './export_files.js' */

/**
 * A model that repeats a part has a transform for each.
 * @param {THREE.Object3D} model
 */
export function applyNodeTransforms(model) {
  model.updateMatrixWorld();
  model.traverse((node) => {
    if (node instanceof THREE.Mesh && !node.matrixWorld.equals(model.matrixWorld)) {
      node.geometry = node.geometry.clone().applyMatrix4(node.matrixWorld);
      if (node.matrixWorld.determinant() < 0) node.geometry.index.array.reverse();
    }
    model.matrixWorld.decompose(node.position, node.quaternion, node.scale);
  });
}

/** @param {THREE.Object3D} model */
export function disposeOfModel(model) {
  for (const mesh of /** @type {THREE.InstancedMesh[]} */ (model.getObjectsByProperty('isMesh', true))) {
    const materials = [mesh.material].flat();
    const textures = materials.flatMap(Object.values).filter((value) => value instanceof THREE.Texture);
    for (const part of [mesh, mesh.geometry, mesh.customDepthMaterial, mesh.customDistanceMaterial, valuesOf(mesh), ...materials, ...textures]) part?.dispose?.();
  }
}

export class NearMeshLoader {
  #files;
  /** @type {Map<string, Promise<any>>} */
  #byName = new Map();
  /** @type {THREE.Object3D[]} */
  #models = [];

  /** @param {ExportFiles} files */
  constructor(files) {
    this.#files = files;
  }

  /** @param {string} name */
  async load(name) {
    const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
    /** @type {Promise<unknown>[]} GLTFLoader would go on without an image that fails. */
    const wanted = [];
    const manager = new THREE.LoadingManager();
    /** @type {(uri: string, onLoad: (texture: THREE.Texture) => void) => void} */
    const load = (uri, onLoad) => {
      const image = this.#shared(decodeURIComponent(uri), async (own) => new THREE.Texture(await this.#files.readImage(own)));
      wanted.push(image);
      image.then((texture) => onLoad(texture.clone()), () => onLoad(new THREE.Texture()));
    };
    manager.addHandler(/./, Object.assign(new THREE.Loader(), { load }));
    const loader = new GLTFLoader(manager).register((parser) => ({
      name: 'IMPOSTOR_shared_buffers',
      loadBufferView: (index) => {
        const { buffer, byteOffset = 0, byteLength } = parser.json.bufferViews[index];
        const { uri } = parser.json.buffers[buffer];
        if (!uri) return null;
        const file = this.#shared(decodeURIComponent(uri), (own) => this.#files.read(own, 'file', (bytes) => bytes));
        wanted.push(file);
        return file.then((bytes) => bytes.slice(byteOffset, byteOffset + byteLength));
      },
    }));
    // If a file that it names is at fault, that is the error to give.
    const { scene } = await this.#files.read(name, 'GLB file', (bytes) => loader.parseAsync(bytes, '')).finally(() => Promise.all(wanted));
    this.#models.push(scene);
    return scene;
  }

  dispose() {
    for (const model of this.#models.splice(0)) disposeOfModel(model);
  }

  /**
   * @template T
   * @param {string} name
   * @param {(name: string) => Promise<T>} load
   * @returns {Promise<T>}
   */
  #shared(name, load) {
    const loading = this.#byName.get(name) ?? load(name);
    this.#byName.set(name, loading);
    return loading;
  }
}
