// Times frames of the sample's forest, with its ground, sun, shadows and fog, while the camera flies.

import {
  Color, DirectionalLight, FogExp2, HemisphereLight, Mesh, MeshStandardMaterial, PerspectiveCamera, PlaneGeometry, Scene, WebGLRenderer,
} from 'three';
import { median } from '../statistics.mjs';
import { recordFrame } from './record-gl.mjs';

export { saveRecording, startRecording } from './record-gl.mjs';

/** @typedef {{ load: number, update: number, script: number, frame: number, cards: number }} Cost Medians in milliseconds, and the instances of all draws. */

const [WIDTH, HEIGHT] = [960, 540];
const UPDATES = 400; // Too quick to time one by one.

/** @type {Record<string, [number, number, number]>} The camera's height, and the height and distance of what it looks at. */
const VIEWS = { 'the ground': [2, 2, 100], 'the air': [1200, 0, 1800], 'looking up': [29, 200, 100] };

/**
 * @param {string[]} files The glue and the manifest.
 * @param {WebGLRenderer} renderer
 */
async function loadForest([glue, manifest], renderer) {
  const start = performance.now();
  const { loadLevel } = await import(glue);
  return { forest: await loadLevel(manifest, renderer), load: performance.now() - start };
}

/**
 * Contenders take turns.
 * @param {{ subjects: string[][], repeats: number }} job Each subject is its name, and then its files.
 */
export async function priceForests({ subjects, repeats }) {
  const renderer = new WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  const draw = gl.drawElementsInstanced.bind(gl);
  let cards = 0;
  // A level's squares start past the first index, and come many to an instance.
  gl.drawElementsInstanced = (...given) => void (draw(...given), (cards += given[4] * (given[3] > 0 ? given[1] / 6 : 1)));

  const sun = Object.assign(new DirectionalLight(0xfff2dd, 3.5), { castShadow: true });
  Object.assign(sun.shadow.camera, { left: -290, right: 290, top: 290, bottom: -290, far: 1160 });
  sun.shadow.mapSize.set(2048, 2048);
  sun.position.set(400, 355, 200);
  const ground = Object.assign(new Mesh(new PlaneGeometry(11000, 11000, 32, 32).rotateX(-Math.PI / 2), new MeshStandardMaterial()), { receiveShadow: true });
  const scene = Object.assign(new Scene(), { background: new Color(0xbfd5e8), fog: new FogExp2(0xbfd5e8, 1 / 3300) }).add(ground, sun, new HemisphereLight());
  const camera = new PerspectiveCamera(50, WIDTH / HEIGHT, 1, 19000);
  /** @type {Awaited<ReturnType<typeof loadForest>>[]} */
  const forests = [];
  for (const [, ...files] of subjects) forests.push(await loadForest(files, renderer));

  /** @type {Record<string, Record<string, Cost>>} */
  const costs = {};
  for (const [view, [height, aim, distance]] of Object.entries(VIEWS)) {
    // Half a metre a frame is 30 m/s.
    const flyTo = (/** @type {number} */ frame) => {
      camera.position.set(3, height, 120 - 0.5 * frame);
      camera.lookAt(3 + 0.05 * frame, aim, camera.position.z - distance);
      camera.updateMatrixWorld();
    };
    /** @type {Cost[][]} */
    const runs = forests.map(() => []);
    for (let repeat = 0; repeat <= repeats; repeat++) {
      forests.forEach(({ forest, load }, index) => {
        scene.add(forest);
        const times = [performance.now()];
        for (let frame = UPDATES; frame >= repeat; frame--) {
          flyTo(frame);
          forest.update(camera, HEIGHT);
        }
        cards = 0;
        times.push(performance.now());
        renderer.render(scene, camera);
        times.push(performance.now());
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        if (repeat > 0) runs[index].push({ load, update: (times[1] - times[0]) / UPDATES, script: times[2] - times[1], frame: performance.now() - times[1], cards });
        recordFrame(view, subjects[index][0], () => {
          forest.update(camera, HEIGHT);
          renderer.render(scene, camera);
        });
        scene.remove(forest);
      });
    }
    const medianOf = (/** @type {Cost[]} */ own, /** @type {keyof Cost} */ key) => median(own.map((run) => run[key]));
    costs[view] = Object.fromEntries(runs.map((own, index) =>
      [subjects[index][0], { load: medianOf(own, 'load'), update: medianOf(own, 'update'), script: medianOf(own, 'script'), frame: medianOf(own, 'frame'), cards: medianOf(own, 'cards') }]));
  }
  return costs;
}
