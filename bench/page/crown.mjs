// A dense tree crown: many small cut-out cards with heavy overdraw, the same on every run.

import {
  BufferGeometry, CanvasTexture, DoubleSide, Float32BufferAttribute, MathUtils, Mesh, MeshStandardMaterial, Quaternion,
  SRGBColorSpace, Vector3,
} from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { upload } from '../../tests/browser/page/upload.mjs';

const CARD_COUNT = 50_000;
const CARD_SIDE = 0.05;
const SEED = 1;
const TEXTURE_SIZE = 256;

const CORNER_UVS = [[0, 0], [1, 0], [1, 1], [0, 1]];
const CARD_INDICES = [0, 1, 2, 0, 2, 3];

/** @param {string} url Receives a .glb file. */
export async function writeCrown(url) {
  MathUtils.seededRandom(SEED);
  const material = new MeshStandardMaterial({ map: leafTexture(), alphaTest: 0.5, side: DoubleSide });
  const glb = await new GLTFExporter().parseAsync(new Mesh(scatterCards(), material), { binary: true });
  await upload(url, new Blob([/** @type {ArrayBuffer} */ (glb)]));
}

function scatterCards() {
  /** @type {Record<'positions' | 'normals' | 'uvs' | 'indices', number[]>} */
  const { positions, normals, uvs, indices } = { positions: [], normals: [], uvs: [], indices: [] };
  for (let card = 0; card < CARD_COUNT; ++card) {
    const center = new Vector3().fromArray(randomInUnitBall(3));
    // A uniform direction in four dimensions is a uniform rotation.
    const rotation = new Quaternion().fromArray(randomInUnitBall(4)).normalize();
    const normal = new Vector3(0, 0, 1).applyQuaternion(rotation);
    for (const [u, v] of CORNER_UVS) {
      const offset = new Vector3(u - 0.5, v - 0.5, 0).multiplyScalar(CARD_SIDE).applyQuaternion(rotation);
      positions.push(...offset.add(center));
      normals.push(...normal);
      uvs.push(u, v);
    }
    indices.push(...CARD_INDICES.map((corner) => card * CORNER_UVS.length + corner));
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('uv', new Float32BufferAttribute(uvs, 2))
    .setIndex(indices);
}

/** @param {number} dimensions */
function randomInUnitBall(dimensions) {
  for (;;) {
    const point = Array.from({ length: dimensions }, () => 2 * MathUtils.seededRandom() - 1);
    if (Math.hypot(...point) <= 1) return point;
  }
}

/** A pointed leaf with a midrib, covering a little over half of its card. */
function leafTexture() {
  const canvas = new OffscreenCanvas(TEXTURE_SIZE, TEXTURE_SIZE);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(TEXTURE_SIZE, TEXTURE_SIZE);
  context.fillStyle = '#4a8a32';
  context.fill(new Path2D('M 0.5 0 Q 1.3 0.6 0.5 1 Q -0.3 0.6 0.5 0'));
  context.fillStyle = '#9cc46a';
  context.fillRect(0.49, 0.1, 0.02, 0.9);

  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
