// Times a stand of impostors against plain lit cards of the same outlines, and collects the shaders that three.js builds.

import { BufferGeometry, DoubleSide, Float32BufferAttribute, Group, InstancedMesh, Matrix4, MeshStandardMaterial, UnsignedByteType, Vector3 } from 'three';
import { impostorsOf, StandStage } from '../../tests/engines/page/stand.mjs';
import { recordFrame } from './record-gl.mjs';

export { saveRecording, startRecording } from './record-gl.mjs';

/** @import { Asset, Impostors } from '../../tests/engines/page/stand.mjs' */

/**
 * @typedef {object} Job
 * @property {import('../../tests/engines/stand-layout.mjs').Tree[]} trees
 * @property {Record<string, Asset>} assets
 * @property {Record<string, Impostors>} subjects
 * @property {Impostors} cards The exports whose outlines and pictures the plain cards take.
 * @property {import('../../tests/engines/stand-layout.mjs').View[]} views
 * @property {number} size
 * @property {number} samples
 * @property {number} repeats
 */

/**
 * Alpha-tested cards that show one level view, and face the camera.
 * @param {import('three').Object3D} instances From impostorsOf().
 * @param {import('three').Camera} camera
 */
function plainCards({ userData: { impostor, trees } }, camera) {
  const { views, layout, frame, pivot, card } = impostor.manifest;
  const { column, row } = views.find((/** @type {{ elevation: number }} */ view) => view.elevation === 0);
  /** @type {number[][]} */
  const corners = card.outline.map((/** @type {number[]} */ corner) => corner.map((part) => part / frame.radius));
  const geometry = new BufferGeometry().setIndex(impostor.geometry.index)
    .setAttribute('position', new Float32BufferAttribute(corners.flatMap(([x, y]) => [x, y, 0]), 3))
    .setAttribute('uv', new Float32BufferAttribute(corners.flatMap(([x, y]) => [(column + 0.5 + x / 2) / layout.columns, (row + 0.5 - y / 2) / layout.rows]), 2));
  geometry.computeVertexNormals();
  const cards = new InstancedMesh(geometry, new MeshStandardMaterial({ map: impostor.uniforms.impostorDiffuse.value, alphaTest: 0.5, side: DoubleSide }), trees.length);
  for (const [index, { position: [x, y, z], radius }] of trees.entries()) {
    const center = new Vector3(x, y + (radius * (frame.center[1] - pivot[1])) / frame.radius, z);
    cards.setMatrixAt(index, new Matrix4().compose(center, camera.quaternion, new Vector3().setScalar(radius)));
  }
  return cards;
}

/**
 * @param {import('three').WebGLRenderer} renderer
 * @returns {string[]} A list that grows with each fragment shader that it builds.
 */
function watchFragmentShaders(renderer) {
  const gl = renderer.getContext();
  const shaderSource = gl.shaderSource.bind(gl);
  /** @type {string[]} */
  const sources = [];
  gl.shaderSource = (shader, source) => {
    if (gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.FRAGMENT_SHADER) sources.push(source);
    shaderSource(shader, source);
  };
  return sources;
}

/**
 * Contenders take turns. The plain cards are named `card`.
 * @param {Job} job
 * @returns {Promise<Record<string, { milliseconds: number, shaders: string[] }>>} The sum over the views of the least time for a frame.
 */
export async function priceStand({ trees, assets, subjects, cards, views, size, samples, repeats }) {
  const stage = new StandStage();
  const built = watchFragmentShaders(stage.renderer);
  const outlines = await impostorsOf(cards, trees, assets, stage.renderer);
  /** @type {Record<string, Group>} */
  const stands = { card: new Group() };
  for (const [name, subject] of Object.entries(subjects)) stands[name] = await impostorsOf(subject, trees, assets, stage.renderer);
  const found = Object.fromEntries(Object.keys(stands).map((name) => [name, { milliseconds: 0, shaders: /** @type {string[]} */ ([]) }]));
  for (const view of views) {
    const target = stage.aim(view, size, samples, UnsignedByteType);
    stage.renderer.render(stage.scene, stage.camera);
    built.length = 0; // That was the ground's.
    stands.card.clear().add(...outlines.children.map((instances) => plainCards(instances, stage.camera)));
    /** @type {Record<string, number>} */
    const least = {};
    for (let repeat = 0; repeat <= repeats; repeat++) {
      for (const [name, stand] of Object.entries(stands)) {
        stage.scene.add(stand);
        const start = performance.now();
        stage.renderer.render(stage.scene, stage.camera);
        stage.renderer.readRenderTargetPixels(target, 0, 0, 1, 1, new Uint8Array(4));
        least[name] = Math.min(least[name] ?? Infinity, performance.now() - start);
        found[name].shaders.push(...built.splice(0));
        recordFrame(`${view.elevation}° up`, name, () => stage.renderer.render(stage.scene, stage.camera));
        stage.scene.remove(stand);
      }
    }
    for (const [name, milliseconds] of Object.entries(least)) found[name].milliseconds += milliseconds;
  }
  return found;
}
