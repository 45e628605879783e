// A small game, as the manual has one: a level with wind, snow, fog and a post pass. Each test bundles it, with a
// `load.js` of its own.

import * as THREE from 'three';
import { BokehPass } from 'three/addons/postprocessing/BokehPass.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import load from './load.js';
import { SNOW } from './snow.js';

const SIZE = 256;

async function play() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  renderer.shadowMap.enabled = true;
  const level = await load(renderer);
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color(0x0000ff), fog: new THREE.Fog(0x0000ff, 100, 900) });
  scene.add(level, new THREE.AmbientLight(0xffffff, 2), Object.assign(new THREE.DirectionalLight(), { castShadow: true }));
  const camera = new THREE.PerspectiveCamera(50, 1, 1, 1000);
  camera.position.set(0, 25, 70);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const composer = new EffectComposer(renderer);
  for (const pass of [new RenderPass(scene, camera), new BokehPass(scene, camera, { focus: 50, aperture: 0.00002 }), new OutputPass()]) composer.addPass(pass);

  const pictures = {};
  const shoot = (name, shown = level) => {
    shown.update(camera, SIZE);
    composer.render();
    pictures[name] = renderer.domElement.toDataURL();
  };
  shoot('calm');
  const { meshCount, instanceCount } = level;
  level.setWind({ x: 4, z: 0 }, 1);
  shoot('blown');
  level.setHooks(SNOW);
  shoot('snowy');
  for (let index = 0; index < instanceCount; index++) level.setValueAt(index, 1);
  shoot('shaken');

  const copy = level.clone();
  const raycaster = new THREE.Raycaster();
  const hits = Array.from({ length: 40 }, (_, step) => {
    raycaster.setFromCamera(new THREE.Vector2(0.1, step / 25 - 1), camera);
    const all = raycaster.intersectObjects(scene.children);
    if (new Set(all.map(({ instanceId }) => instanceId)).size < all.length) throw new Error('an instance was hit twice');
    return all[0];
  }).filter(Boolean).map(({ object, instanceId, point, face }) => ({ isMesh: Boolean(face), isRight: object === level && level.find(point).includes(instanceId) }));
  for (let index = 0; index < instanceCount; index++) level.setVisibleAt(index, false);
  shoot('felled');
  scene.remove(level).add(copy);
  shoot('cloned', copy);
  return { pictures, meshCount, instanceCount, hits };
}

window.played = play().catch((error) => ({ error: error.message }));
