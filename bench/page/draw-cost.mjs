// Times a field of impostors against plain lit cards of the same outline.

import {
  AmbientLight, DirectionalLight, DoubleSide, InstancedMesh, Matrix4, MeshStandardMaterial, PerspectiveCamera, Scene, Vector3,
  WebGLRenderer, WebGLRenderTarget,
} from 'three';

const SIDE = 16;
const PIXELS = 64;
const DISTANCE = 200; // In radii.

/**
 * An alpha-tested card that shows one level view. Its outline's corners are moved into that view's tile.
 * @param {any} impostor
 */
function plainCards({ geometry, manifest, uniforms }) {
  const { column, row } = manifest.views.find((/** @type {{ elevation: number }} */ view) => view.elevation === 0);
  const card = geometry.clone();
  const { uv } = card.attributes;
  for (let at = 0; at < uv.count; at++) uv.setXY(at, (column + uv.getX(at)) / manifest.layout.columns, (row + uv.getY(at)) / manifest.layout.rows);
  card.computeVertexNormals();
  return new InstancedMesh(card, new MeshStandardMaterial({ map: uniforms.impostorDiffuse.value, alphaTest: 0.5, side: DoubleSide }), SIDE ** 2);
}

/**
 * Each instance is turned its own way and tipped up to 45 degrees, unless it is a plain card.
 * @param {InstancedMesh} instances
 * @param {{ center: number[], radius: number }} frame
 * @param {boolean} turned
 */
function arrange(instances, { center, radius }, turned) {
  for (let index = 0; index < SIDE ** 2; index++) {
    const place = new Matrix4().makeTranslation(2 * (index % SIDE) - SIDE + 1, 2 * Math.floor(index / SIDE) - SIDE + 1, 0);
    if (turned) place.multiply(new Matrix4().makeRotationX(0.785 * ((index * 0.7549) % 1))).multiply(new Matrix4().makeRotationY(index * 2.4));
    place.scale(new Vector3().setScalar(1 / radius)).multiply(new Matrix4().makeTranslation(new Vector3().fromArray(center).negate()));
    instances.setMatrixAt(index, place);
  }
  return instances;
}

/**
 * @param {{ module: string, manifest: string, modes: string[], repeats: number, samples: number }} job
 * @returns {Promise<Record<string, number>>} The least milliseconds for a frame of plain cards, and of each mode.
 */
export async function timeDrawing({ module, manifest, modes, repeats, samples }) {
  const renderer = new WebGLRenderer();
  const target = new WebGLRenderTarget(SIDE * PIXELS, SIDE * PIXELS, { samples });
  const camera = new PerspectiveCamera((360 / Math.PI) * Math.atan(SIDE / DISTANCE), 1, DISTANCE - 10, DISTANCE + 10);
  camera.position.z = DISTANCE;
  const impostor = await (await import(module)).loadImpostor(manifest, renderer);
  const cards = arrange(plainCards(impostor), impostor.manifest.frame, false);
  const impostors = arrange(impostor.createInstances(SIDE ** 2), impostor.manifest.frame, true);
  const scene = new Scene().add(new DirectionalLight(), new AmbientLight(), cards, impostors);
  renderer.setRenderTarget(target);

  /** @type {Record<string, number>} */
  const least = {};
  for (let repeat = 0; repeat <= repeats; repeat++) {
    for (const name of ['card', ...modes]) {
      cards.visible = name === 'card';
      impostors.visible = !cards.visible;
      if (impostors.visible) impostor.setMode(name);
      const start = performance.now();
      renderer.render(scene, camera);
      renderer.readRenderTargetPixels(target, 0, 0, 1, 1, new Uint8Array(4));
      least[name] = Math.min(least[name] ?? Infinity, performance.now() - start);
    }
  }
  return least;
}
