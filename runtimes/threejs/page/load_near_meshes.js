// An export's near meshes. An image that several of them name is fetched once, and is one texture on the GPU.

import * as THREE from 'three';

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

export class NearMeshLoader {
  #files;
  /** @type {Map<string, Promise<THREE.Texture>>} */
  #images = new Map();

  /** @param {ExportFiles} files */
  constructor(files) {
    this.#files = files;
  }

  /** @param {string} name */
  async load(name) {
    const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
    /** @type {Promise<THREE.Texture>[]} GLTFLoader would go on without one that fails. */
    const wanted = [];
    const manager = new THREE.LoadingManager().setURLModifier((uri) => (/^(blob|data):/.test(uri) ? uri : this.#files.urlOf(decodeURIComponent(uri))));
    /** @type {(uri: string, onLoad: (texture: THREE.Texture) => void) => void} */
    const load = (uri, onLoad) => {
      wanted.push(this.#imageAt(decodeURIComponent(uri)));
      wanted.at(-1)?.then((texture) => onLoad(texture.clone()), () => onLoad(new THREE.Texture()));
    };
    manager.addHandler(/./, Object.assign(new THREE.Loader(), { load }));
    const { scene } = await this.#files.read(name, 'GLB file', (bytes) => new GLTFLoader(manager).parseAsync(bytes, ''));
    await Promise.all(wanted);
    return scene;
  }

  /** @param {string} name */
  #imageAt(name) {
    const texture = this.#images.get(name) ?? this.#files.readImage(name).then((image) => new THREE.Texture(image));
    this.#images.set(name, texture);
    return texture;
  }
}
