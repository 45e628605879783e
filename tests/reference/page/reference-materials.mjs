import { Mesh } from 'three';
import { surfaceMaterial, texturesOf } from './surface-material.mjs';

/**
 * Makes every triangle write its surface instead of its lit colour, and hides points and lines.
 * @param {import('three').Object3D} model
 * @returns {{ dispose(): void }[]} What will hold GPU memory once the model is drawn.
 */
export function useReferenceMaterials(model) {
  /** @type {{ dispose(): void }[]} */
  const resources = [];
  let meshCount = 0;
  model.traverse((object) => {
    if (object instanceof Mesh) {
      const materials = replaceMaterials(object, meshCount++);
      resources.push(object.geometry, ...materials, ...materials.flatMap(texturesOf));
    } else {
      // Unlike `visible`, layers do not hide the children too.
      object.layers.disableAll();
    }
  });
  return resources;
}

/**
 * @param {Mesh} mesh
 * @param {number} meshIndex
 */
function replaceMaterials(mesh, meshIndex) {
  const sources = [mesh.material].flat();
  const materials = sources.map((source) => surfaceMaterial(source, meshIndex));
  mesh.material = Array.isArray(mesh.material) ? materials : materials[0];
  // See `blendAsCoverage`.
  if (mesh.geometry.index && sources.some((source) => source.transparent)) mesh.geometry = mesh.geometry.toNonIndexed();
  // Culling trusts the bounds that the file declares.
  mesh.frustumCulled = false;
  return materials;
}
