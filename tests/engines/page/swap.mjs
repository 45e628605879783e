// Draws a model and its impostor in three.js under the same transforms, cameras and lights.

import {
  AmbientLight, DirectionalLight, InstancedMesh, Mesh, MeshStandardMaterial, Object3D, PerspectiveCamera, Plane, PlaneGeometry,
  PointLight, Scene, Vector3, WebGLRenderer, WebGLRenderTarget,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { upload } from '../../browser/page/upload.mjs';

const SIZE = 256;
const SCALE = 1.7;

function instanced(mesh, matrix) {
  mesh.setMatrixAt(0, matrix);
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

/** As the bake sees it: alpha is tested at full resolution, and the surface is rough. */
async function loadParts(url, matrix) {
  const { scene } = await new GLTFLoader().loadAsync(url);
  const parts = new Object3D();
  scene.updateMatrixWorld();
  scene.traverse((node) => {
    if (!node.isMesh) return;
    if (node.material.map) node.material.map.generateMipmaps = false;
    if (node.material.map) node.material.map.minFilter = node.material.map.magFilter;
    parts.add(instanced(new InstancedMesh(node.geometry.applyMatrix4(node.matrixWorld), node.material, 1), matrix));
  });
  return parts;
}

/** Writes 8-bit linear RGBA pictures, bottom row first: for each name that it returns, the mesh and then the impostor. */
export async function drawPairs({ module, manifest, model, output }) {
  const renderer = new WebGLRenderer();
  const impostor = await (await import(module)).loadImpostor(manifest, renderer);
  const placed = new Object3D();
  placed.position.set(30, 0, -20);
  placed.rotation.y = 2.1;
  placed.scale.setScalar(SCALE);
  placed.updateMatrix();
  const subjects = [await loadParts(model, placed.matrix), instanced(impostor.createInstances(1), placed.matrix)];
  const radius = impostor.manifest.frame.radius * SCALE;
  const center = new Vector3().fromArray(impostor.manifest.frame.center).applyMatrix4(placed.matrix);

  const sun = Object.assign(new DirectionalLight(0xffffff, 2.5), { castShadow: true, target: placed });
  sun.position.set(3, 4, 1).multiplyScalar(radius).add(placed.position);
  Object.assign(sun.shadow.camera, { left: -2 * radius, right: 2 * radius, top: 2 * radius, bottom: -2 * radius, far: 10 * radius });
  Object.assign(sun.shadow, { bias: -0.001 }).mapSize.set(1024, 1024);
  const lamp = Object.assign(new PointLight(0xffffff, 2.5, 0, 0), { castShadow: true, visible: false });
  lamp.position.copy(sun.position);
  lamp.shadow.mapSize.set(1024, 1024);
  const ground = new Mesh(new PlaneGeometry(9 * radius, 9 * radius).rotateX(-Math.PI / 2), new MeshStandardMaterial({ color: 0, emissive: 0xff00ff }));
  ground.position.copy(placed.position);
  const scene = new Scene().add(sun, lamp, placed, ground, new AmbientLight(0xffffff, 0.8), ...subjects);
  const camera = new PerspectiveCamera(30, 1, radius, 40 * radius);
  const target = new WebGLRenderTarget(SIZE, SIZE);
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 0);

  const names = [];
  const pictures = [];
  function shoot(name, { from = [2.2, 1.6, 7], at = center, shown = subjects.map((subject) => [subject]) } = {}) {
    camera.position.fromArray(from).multiplyScalar(radius).add(center);
    camera.lookAt(at);
    names.push(name);
    for (const visible of shown) {
      for (const subject of subjects) subject.visible = visible.includes(subject);
      renderer.render(scene, camera);
      pictures.push(new Uint8Array(4 * SIZE * SIZE));
      renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pictures.at(-1));
    }
  }

  ground.visible = false;
  shoot('lit');
  shoot('edge', { at: new Vector3(2.4 * radius, 0, -0.7 * radius).add(center) });
  renderer.clippingPlanes = [new Plane().setFromNormalAndCoplanarPoint(new Vector3(0.5, -1, 0).normalize(), center)];
  shoot('clipped');
  renderer.clippingPlanes = [];
  Object.assign(ground, { visible: true }).position.y = center.y + 0.2 * radius;
  shoot('cut', { from: [2, 4, 6] });

  renderer.shadowMap.enabled = true;
  for (const subject of subjects) subject.traverse((node) => node.material && (node.material.needsUpdate = true));
  Object.assign(ground, { material: new MeshStandardMaterial(), receiveShadow: true }).position.y = 0;
  shoot('shadow', { from: [-1, 8, -0.2], at: new Vector3(-0.9 * radius, 0, -0.3 * radius).add(placed.position) });
  [sun.visible, lamp.visible] = [false, true];
  shoot('lamp', { from: [-1, 8, -0.2], at: new Vector3(-0.9 * radius, 0, -0.3 * radius).add(placed.position) });
  [sun.visible, lamp.visible, ground.visible] = [true, false, false];
  shoot('self-shadowed');

  impostor.fadeMesh(subjects[0]);
  const farthest = impostor.updateSwitch(camera, SIZE, 1) * SCALE;
  for (const [name, share] of [['near', 0.8], ['fading', 0.93], ['far', 1.05]]) {
    impostor.updateSwitch(camera, SIZE, (share * farthest) / camera.position.distanceTo(center));
    shoot(name);
  }
  await upload(output, new Blob(pictures));
  return names;
}
