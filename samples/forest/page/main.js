// A level, with a ground, a sun and a camera. The level itself takes three lines: loadLevel, add and update.

import {
  Color, DirectionalLight, FogExp2, HemisphereLight, Mesh, MeshStandardMaterial, PerspectiveCamera, Plane, PlaneGeometry,
  Raycaster, Scene, Vector2, Vector3, WebGLRenderer,
} from 'three';
import { loadLevel } from 'impostor';
import { addControls } from './controls.js';
import { SNOW } from './snow.js';

const SKY = new Color(0xbfd5e8);
const [GRASS, SNOWY_GROUND] = [0x7c8a48, 0xdde2ea];
const TO_SUN = new Vector3(0.7, 0.62, 0.35).normalize();
const SPACING = 11; // Metres between trees, as samples/generator plants them.
const SHADOW_REACH = 290; // Metres.

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const status = /** @type {HTMLElement} */ (document.querySelector('[role=status]'));
const renderer = new WebGLRenderer({ canvas });
renderer.shadowMap.enabled = true;

const level = await loadLevel('forest.json', renderer);
const side = SPACING * Math.sqrt(level.instanceCount);

const ground = new Mesh(new PlaneGeometry(side, side, 32, 32).rotateX(-Math.PI / 2), new MeshStandardMaterial({ color: GRASS }));
ground.receiveShadow = true;

const sun = Object.assign(new DirectionalLight(0xfff2dd, 3.5), { castShadow: true });
Object.assign(sun.shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH, far: 4 * SHADOW_REACH });
sun.shadow.mapSize.set(2048, 2048);
sun.shadow.bias = -0.0004;

const scene = Object.assign(new Scene(), { background: SKY, fog: new FogExp2(SKY, 1 / 3300) });
scene.add(level, ground, sun, sun.target, new HemisphereLight(SKY, 0x4a5230, 1.6));

const camera = new PerspectiveCamera(50, 1, 0.5, 1.5 * side + 2500);
camera.position.set(0, 29, 120);

/**
 * @param {Vector2} place On the screen, from -1 to 1.
 * @param {number} height
 */
function pointUnder(place, height) {
  const caster = new Raycaster();
  caster.setFromCamera(place, camera);
  return caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3());
}

// The nearest ground in the picture is at its lower edge, so the shadows start there.
function aimSun() {
  const ahead = camera.getWorldDirection(new Vector3()).setY(0).setLength(0.6 * SHADOW_REACH);
  sun.target.position.copy(pointUnder(new Vector2(0, -1), 0) ?? camera.position).add(ahead).setY(0);
  sun.position.copy(sun.target.position).addScaledVector(TO_SUN, 2 * SHADOW_REACH);
}

const weather = { isWindy: false, isSnowy: false };

function draw() {
  const [width, height] = [innerWidth, innerHeight].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  aimSun();
  level.update(camera, height);
  renderer.render(scene, camera);
  status.textContent = `This is a forest of ${level.instanceCount.toLocaleString('en')} trees and wells, ${level.meshCount} of them meshes.`;
  if (weather.isWindy) drawSoon();
}

let pending = 0;
function drawSoon() {
  cancelAnimationFrame(pending);
  pending = requestAnimationFrame(draw);
}

canvas.addEventListener('dblclick', ({ clientX, clientY }) => {
  const crown = pointUnder(new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), 6);
  const tree = crown ? level.find(crown).find((index) => level.getVisibleAt(index)) : undefined;
  if (tree !== undefined) level.setVisibleAt(tree, false);
  drawSoon();
});
addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
  if (ctrlKey || metaKey || !['w', 's'].includes(key)) return;
  if (key === 'w') level.setWind({ x: (weather.isWindy = !weather.isWindy) ? 1.5 : 0, z: 0 });
  if (key === 's') level.setHooks((weather.isSnowy = !weather.isSnowy) ? SNOW : {});
  ground.material.color.set(weather.isSnowy ? SNOWY_GROUND : GRASS);
  drawSoon();
});
addControls(camera, canvas, side / 2, drawSoon);
addEventListener('resize', drawSoon);
drawSoon();

// For trying things in the browser's console.
Object.assign(window, { level, camera, sun });
