// Looks at a level in three.js, and counts the cards that it draws.

import * as THREE from 'three';
import { directionAt } from './on-screen.mjs';

const SIZE = 160;

/** Adds up the instances of each draw of a card, which has an index buffer of at most 18. */
function countCards(renderer) {
  const [gl, drawn] = [renderer.getContext(), { cards: 0 }];
  const draw = gl.drawElementsInstanced.bind(gl);
  gl.drawElementsInstanced = (...given) => {
    // Only squares start past the first index.
    const inInstance = given[3] > 0 ? given[1] / 6 : Number(given[1] <= 18);
    if (gl.getParameter(gl.COLOR_WRITEMASK)[0]) drawn.cards += inInstance * given[4];
    draw(...given);
  };
  return drawn;
}

/**
 * From each view, at which a unit at the origin is so many `pixels` large: the cards, the area and the mean light,
 * both thinned and whole. The level must have no near meshes.
 */
export async function measureThinning({ module, manifest, views, distance }) {
  const renderer = new THREE.WebGLRenderer();
  const drawn = countCards(renderer);
  const level = await (await import(module)).loadLevel(manifest, renderer);
  const sun = new THREE.DirectionalLight(0xffffff, 0.9 * Math.PI);
  sun.position.copy(directionAt(70, 40));
  const scene = new THREE.Scene().add(level, sun, new THREE.AmbientLight(0xffffff, 0.3 * Math.PI));
  const target = new THREE.WebGLRenderTarget(SIZE, SIZE, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 0);
  const shoot = (camera, height) => {
    const pixels = new Float32Array(4 * SIZE * SIZE);
    drawn.cards = 0;
    level.update(camera, height);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels);
    const [green, area] = [1, 3].map((channel) => pixels.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0));
    return { cards: drawn.cards, area, light: green / area };
  };
  return views.map(({ elevation, pixels, isParallel, looksAway }) => {
    const half = SIZE / pixels / 2;
    const camera = isParallel ? new THREE.OrthographicCamera(-half, half, half, -half, 1, 2 * distance)
      : new THREE.PerspectiveCamera((360 / Math.PI) * Math.atan(half / distance), 1, 1, 2 * distance);
    camera.position.copy(directionAt(25, elevation)).multiplyScalar(distance);
    camera.lookAt(camera.position.clone().multiplyScalar(looksAway ? 2 : 0));
    return { thinned: shoot(camera, SIZE), whole: shoot(camera, 1000 * SIZE) };
  });
}

/** How much the picture changes, as a root mean square of coverage, for each 2% that trees shrink from 4 pixels to 0.9. */
export async function measurePopping({ module, manifest, grain }) {
  const renderer = new THREE.WebGLRenderer();
  const level = await (await import(module)).loadLevel(manifest, renderer);
  const scene = new THREE.Scene().add(level);
  const target = new THREE.WebGLRenderTarget(SIZE, SIZE, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 0);
  const half = (SIZE * grain) / 4; // A tree is 2 pixels across.
  const camera = new THREE.OrthographicCamera(-half, half, half, -half, 1, 4 * half);
  camera.position.copy(directionAt(25, 35)).multiplyScalar(2 * half);
  camera.lookAt(0, 0, 0);
  const pictures = Array.from({ length: 76 }, (_, step) => {
    const pixels = new Float32Array(4 * SIZE * SIZE);
    level.update(camera, 2 * SIZE * 0.98 ** step);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels);
    return pixels.filter((__, at) => at % 4 === 3);
  });
  const covered = pictures[0].filter((coverage) => coverage > 0).length;
  return pictures.slice(1).map((picture, step) => Math.sqrt(picture.reduce((sum, coverage, at) => sum + (coverage - pictures[step][at]) ** 2, 0) / covered));
}
