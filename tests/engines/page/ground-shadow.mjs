// How much sunlight a mesh or an impostor keeps from the ground.

import { Mesh, MeshLambertMaterial, OrthographicCamera, PlaneGeometry, WebGLRenderTarget } from 'three';
import { directionAt, loadMesh, Stage } from './on-screen.mjs';

const SIZE = 128;

/**
 * For each subject, as drawOnScreen() takes them, the shaded area in square radii, from each size of shadow map. A mesh
 * with a `module` too is given to that impostor's fadeMesh().
 */
export async function shadedAreas({ frame, mapSizes, subjects }) {
  const { renderer, scene, sun, center, radius } = new Stage(frame, true);
  scene.remove(...scene.children.filter((child) => child.isAmbientLight));
  sun.intensity = Math.PI;
  const ground = Object.assign(new Mesh(new PlaneGeometry(4 * radius, 4 * radius), new MeshLambertMaterial()), { receiveShadow: true });
  const camera = new OrthographicCamera(-radius, radius, radius, -radius, 0, radius);
  const [target, pixels] = [new WebGLRenderTarget(SIZE, SIZE), new Uint8Array(4 * SIZE * SIZE)];
  renderer.setRenderTarget(target);
  scene.add(ground);

  function shadedArea(azimuth) {
    const toSun = directionAt(azimuth, 40);
    for (const [thing, height] of [[sun, 2], [camera, -1.1], [ground, -1.3]]) thing.position.copy(center).addScaledVector(toSun, height * radius);
    ground.lookAt(center);
    camera.lookAt(ground.position);
    renderer.shadowMap.needsUpdate = true;
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels);
    return pixels.reduce((sum, value, at) => sum + (at % 4 === 0 ? 1 - value / 255 : 0), 0) * (4 / SIZE ** 2);
  }

  const areas = [];
  for (const { truth, mesh, module, manifest } of subjects) {
    const impostor = module && (await (await import(module)).loadImpostor(manifest, renderer));
    const subject = truth || mesh ? await loadMesh(truth ?? mesh, !truth) : impostor.createMesh();
    if (mesh && impostor) {
      impostor.fadeMesh(subject);
      impostor.updateSwitch(camera, 1e6 * radius);
    }
    subject.traverse((node) => node.material && Object.assign(node.material, { colorWrite: false, depthWrite: false }));
    scene.add(subject);
    areas.push(mapSizes.map((size) => {
      sun.shadow.map?.dispose();
      Object.assign(sun.shadow, { map: null }).mapSize.set(size, size);
      return [10, 82, 154, 226, 298].reduce((sum, azimuth) => sum + shadedArea(azimuth) / 5, 0);
    }));
    scene.remove(subject);
  }
  return areas;
}
