// Draws the shots of tests/support/engines.py with three.js.

import * as THREE from 'three';
import { upload } from '../../browser/page/upload.mjs';

const vector = (items) => new THREE.Vector3().fromArray(items);

function hideExtensions(pattern) {
  const { getExtension, getSupportedExtensions } = WebGL2RenderingContext.prototype;
  Object.assign(WebGL2RenderingContext.prototype, {
    getExtension(name) { return pattern.test(name) ? null : getExtension.call(this, name); },
    getSupportedExtensions() { return getSupportedExtensions.call(this).filter((name) => !pattern.test(name)); },
  });
}

async function createRenderer(backEnd, hidden) {
  hideExtensions(hidden);
  if (backEnd === 'classic') return new THREE.WebGLRenderer();
  if (backEnd === 'webgl') return new THREE.WebGPURenderer({ forceWebGL: true, antialias: true });
  const adapter = await navigator.gpu.requestAdapter();
  return new THREE.WebGPURenderer({ device: await adapter.requestDevice({ requiredFeatures: [...adapter.features].filter((name) => !hidden.test(name)) }) });
}

function subjectsOf(impostor, { placements, batched }) {
  const meshes = placements.map(({ position, yaw, scale, asset, frame }) => {
    const mesh = impostor.createMesh(asset, frame);
    mesh.position.fromArray(position);
    mesh.rotation.y = yaw;
    mesh.scale.setScalar(scale);
    mesh.updateMatrix();
    return mesh;
  });
  if (!batched) return meshes;
  const instances = impostor.createInstances(meshes.length);
  meshes.forEach((mesh, index) => instances.setMatrixAt(index, mesh.matrix));
  placements.forEach(({ asset, frame, tint = [1, 1, 1] }, index) => {
    if (!asset) return;
    impostor.setAsset(instances, index, asset, frame);
    instances.setColorAt(index, new THREE.Color(...tint));
  });
  return [instances];
}

async function levelFor(level, { source, without, fell, farLimit = Infinity, size }, camera) {
  if (source) {
    const model = await (await import('./on-screen.mjs')).loadMesh(source, true);
    for (const name of without) model.getObjectByName(name).visible = false;
    return model;
  }
  const felled = fell ? level.find(vector(fell)) : [];
  for (let index = 0; index < level.instanceCount; index++) level.setVisibleAt(index, !felled.includes(index));
  level.farLimit = farLimit;
  level.update(camera, size);
  return level;
}

function sceneOf(subjects, shot) {
  const scene = new THREE.Scene().add(new THREE.AmbientLight(0xffffff, shot.ambient * Math.PI), ...subjects);
  const sun = Object.assign(new THREE.DirectionalLight(0xffffff, shot.sunlight * Math.PI), { castShadow: shot.shadows });
  sun.target.position.fromArray(shot.target);
  sun.position.copy(sun.target.position).addScaledVector(vector(shot.sun), 4 * shot.width);
  Object.assign(sun.shadow.camera, { left: -shot.width, right: shot.width, top: shot.width, bottom: -shot.width, far: 6 * shot.width });
  sun.shadow.mapSize.set(512, 512);
  sun.shadow.bias = -0.001;
  scene.add(sun, sun.target);
  if (shot.wall) {
    const wall = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(3 * shot.width, 3 * shot.width), new THREE.MeshStandardMaterial()), { receiveShadow: true });
    wall.position.fromArray(shot.target);
    wall.lookAt(vector(shot.eye));
    scene.add(wall);
  }
  return scene;
}

function cameraOf({ eye, target, width, fov }) {
  const range = [0.1 * width, vector(eye).distanceTo(vector(target)) + 3 * width];
  const camera = fov ? new THREE.PerspectiveCamera(fov, 1, ...range) : new THREE.OrthographicCamera(-width / 2, width / 2, width / 2, -width / 2, ...range);
  camera.position.fromArray(eye);
  camera.lookAt(vector(target));
  return camera;
}

/** Each shot's file gets linear RGBA half floats, bottom row first on WebGL. */
export async function drawShots({ module, manifest, shots, backEnd, hidden }) {
  const renderer = await createRenderer(backEnd, new RegExp(hidden ?? '^$'));
  renderer.shadowMap.enabled = true;
  const { loadImpostor, loadLevel } = await import(module);
  const level = shots[0]?.level && (await loadLevel(manifest, renderer));
  const impostor = level?.impostor ?? (await loadImpostor(manifest, renderer));
  const calls = [];
  for (const shot of shots) {
    const target = new (backEnd === 'classic' ? THREE.WebGLRenderTarget : THREE.RenderTarget)(shot.size, shot.size, { samples: shot.samples > 1 ? shot.samples : 0, type: THREE.HalfFloatType });
    impostor.uniforms.impostorViewer.value.fromArray(shot.eye);
    impostor.uniforms.impostorFadeRange.value.fromArray(shot.fade ?? [-2, -1]).divideScalar(shot.placements?.[0].scale ?? 1);
    renderer.setRenderTarget(target);
    renderer.setClearColor(shot.background ? 0xffffff : 0);
    const camera = cameraOf(shot);
    const scene = sceneOf(level ? [await levelFor(level, shot, camera)] : subjectsOf(impostor, shot), shot);
    if (shot.shadows && backEnd === 'webgpu') { // In r180, a light's first frame has no shadows.
      renderer.render(scene, camera);
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    }
    renderer.info.autoReset = false;
    renderer.info.reset();
    renderer.render(scene, camera);
    calls.push(renderer.info.render.drawCalls ?? renderer.info.render.calls);
    let halves = new Uint16Array(4 * shot.size ** 2);
    if (backEnd === 'classic') renderer.readRenderTargetPixels(target, 0, 0, shot.size, shot.size, halves);
    else halves = await renderer.readRenderTargetPixelsAsync(target, 0, 0, shot.size, shot.size);
    await upload(shot.file, new Blob([halves]));
  }
  const textures = new Set(Object.values(impostor.uniforms).map(({ value }) => value).filter((value) => value.isTexture));
  const bytes = [...textures].flatMap(({ mipmaps, image }) => (mipmaps.length ? mipmaps : [image])).reduce((sum, { data }) => sum + (data?.byteLength ?? 0), 0);
  return { calls, bytes, compressed: Object.keys(impostor.uniforms).filter((name) => impostor.uniforms[name].value.isCompressedTexture) };
}
