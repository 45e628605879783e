// Blended impostors among other things: ground, walls, water, and each other.

import * as THREE from 'three';
import { upload } from '../../browser/page/upload.mjs';
import { loadGltf } from '../../reference/page/load-gltf.mjs';

const SIZE = 192;
const DISTANCE = 60; // In radii.

function flatThing(color, settings) {
  return new THREE.Mesh(new THREE.PlaneGeometry(40, 40), new THREE.MeshBasicMaterial({ color, side: THREE.DoubleSide, ...settings }));
}

/** Each is made for a subject of radius 1 whose foot is at the origin, and the camera looks from +Z. */
const SURROUNDINGS = {
  nothing: () => new THREE.Group(),
  uphill: () => flatThing(0xff00ff).rotateX(-Math.PI / 2 + 0.4),
  downhill: () => flatThing(0xff00ff).rotateX(-Math.PI / 2 - 0.1),
  'wall in front': () => flatThing(0xff00ff).translateX(20).translateZ(1.1),
  'wall behind': () => flatThing(0xff00ff).translateZ(-1.1),
  buried: () => flatThing(0xff00ff).translateY(0.7).rotateX(-Math.PI / 2),
  'glass in front': () => new THREE.Mesh(new THREE.PlaneGeometry(40, 40), new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0, ior: 1 })).translateZ(2)
    .add(flatThing(0xff00ff).translateZ(-3.1)),
  'water behind': () => Object.assign(flatThing(0xff00ff, { transparent: true, depthWrite: false }).translateZ(-1.1), { renderOrder: 9 }),
};

/**
 * Writes linear RGBA half floats: for each shot, the mesh and then the impostor, whose frame is `pixels` across. A shot
 * may also `change` the impostor's instances after they have been drawn once.
 */
export async function drawInScenes({ module, manifest, model, shots, usesNodes, output }) {
  const renderer = usesNodes ? new THREE.WebGPURenderer() : new THREE.WebGLRenderer();
  const impostor = await (await import(module)).loadImpostor(manifest, renderer);
  const { frame: { radius }, pivot } = impostor.manifest;
  const placing = new THREE.Matrix4().makeScale(1 / radius, 1 / radius, 1 / radius).multiply(new THREE.Matrix4().makeTranslation(new THREE.Vector3(...pivot).negate()));
  const mesh = new THREE.Group().add(await loadGltf(model, {}));
  mesh.applyMatrix4(placing);
  const target = new (usesNodes ? THREE.RenderTarget : THREE.WebGLRenderTarget)(SIZE, SIZE, { type: THREE.HalfFloatType });
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 0);

  const pictures = [];
  for (const { surroundings, pixels, change } of shots) {
    const camera = new THREE.PerspectiveCamera((360 / Math.PI) * Math.atan(SIZE / pixels / DISTANCE), 1, 10, 200);
    camera.position.set(0, 0.26 * DISTANCE, 0.966 * DISTANCE);
    camera.lookAt(0, 0.8, 0);
    const instances = impostor.createInstances(2);
    instances.setMatrixAt(change ? 0 : 1, placing);
    instances.setMatrixAt(change ? 1 : 0, placing.clone().setPosition(0, 0, 500));
    for (const subject of [mesh, instances]) {
      const scene = new THREE.Scene().add(subject, SURROUNDINGS[surroundings](), new THREE.AmbientLight(0xffffff, Math.PI));
      renderer.render(scene, camera);
      if (change && subject === instances) {
        if (change === 'move') instances.setMatrixAt(0, placing.clone().premultiply(new THREE.Matrix4().makeTranslation(0.5, 0, 0)));
        if (change === 'count') instances.count = 0;
        if (change === 'layer') instances.layers.set(3);
        instances.instanceMatrix.needsUpdate = true;
        renderer.render(scene, camera);
      }
      let halves = new Uint16Array(4 * SIZE * SIZE);
      if (usesNodes) halves = await renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE);
      else renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, halves);
      pictures.push(halves);
    }
    instances.traverse((node) => { // As exporters and editors do.
      node.getMatrixAt(1, new THREE.Matrix4());
      node.setMatrixAt(0, placing);
    });
    if (instances.count !== (change === 'count' ? 0 : 2)) throw new Error('drawing changed the count');
  }
  await upload(output, new Blob(pictures));
}
