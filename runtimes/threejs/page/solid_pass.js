// Writes the depth of blended cards where they are solid, before anything is blended. three.js draws a mesh once, so
// this pass is a child that follows its mesh in everything.

import * as THREE from 'three';

const FOLLOWED = [
  'geometry', 'layers', 'frustumCulled', 'isInstancedMesh', 'instanceMatrix', 'instanceColor', 'morphTexture',
  'boundingSphere', 'boundingBox', 'getMatrixAt', 'getColorAt',
];

export class SolidPass extends THREE.Mesh {
  /**
   * @param {THREE.BufferGeometry} [geometry]
   * @param {THREE.Material} [material]
   */
  constructor(geometry, material) {
    super(geometry, material);
    this.name = 'impostor depth';
    this.matrixAutoUpdate = false;
    // After all that is opaque, since that still shows through the last tenth of a solid pixel.
    this.follow('renderOrder', () => Number.MAX_SAFE_INTEGER);
    for (const key of FOLLOWED) this.follow(key, (card) => Reflect.get(card, key));
    /** @type {number | undefined} How many instances it draws, if not all. */
    this.drawnCount = undefined;
    this.follow('count', (card) => this.drawnCount ?? card.count);
    for (const key of ['castShadow', 'receiveShadow']) this.follow(key, () => false);
    this.follow('material', (card) => Reflect.get(card.material, 'solidMaterial') ?? material);
    this.follow('visible', ({ material: own, material: { visible, opacity, depthTest, colorWrite } }) =>
      'solidMaterial' in own && visible && depthTest && colorWrite && opacity >= 1);
  }

  /**
   * Code that walks a scene and sets this property of every mesh leaves it as it is.
   * @param {string} key
   * @param {(card: THREE.Mesh<THREE.BufferGeometry, THREE.Material>) => unknown} read
   */
  follow(key, read) {
    const alone = Reflect.get(this, key);
    const get = () => (this.parent instanceof THREE.Mesh ? read(this.parent) : alone);
    Object.defineProperty(this, key, { get, set() {}, configurable: true });
  }

  // It passes for an InstancedMesh, so code that walks a scene may call these. Its parent does the work.
  raycast() {}

  dispose() {}

  setMatrixAt() {}

  setColorAt() {}

  computeBoundingBox() {}

  computeBoundingSphere() {}
}
