import { FileLoader, LoaderUtils, LoadingManager } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

/**
 * Loads an OBJ file with the material library that it names, if any.
 * @param {string} url
 * @returns {Promise<import('three').Object3D>}
 */
export async function loadObj(url) {
  const text = /** @type {string} */ (await new FileLoader().loadAsync(url));
  const libraries = Array.from(text.matchAll(/^\s*mtllib\s+(.*\S)/gm), (match) => match[1]);
  if (libraries.length === 0) return new OBJLoader().parse(text);
  if (libraries.length > 1) throw new Error('OBJLoader takes only one material library');

  // MTLLoader does not wait for its textures. The manager does, and this item keeps it open until all have started.
  const manager = new LoadingManager();
  const texturesLoaded = new Promise((resolve) => (manager.onLoad = () => resolve(undefined)));
  manager.itemStart(url);
  const libraryUrl = LoaderUtils.extractUrlBase(url) + libraries[0].split('/').map(encodeURIComponent).join('/');
  const model = new OBJLoader().setMaterials(await new MTLLoader(manager).loadAsync(libraryUrl)).parse(text);
  manager.itemEnd(url);
  await texturesLoaded;
  return model;
}
