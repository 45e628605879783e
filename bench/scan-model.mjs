// Writes a model like a scan: one opaque, bumpy ball of small triangles, with normals.

import { writeFile } from 'node:fs/promises';

/** @param {number} rings The ball gets 4·rings² triangles. */
function ball(rings) {
  const around = 2 * rings + 1;
  const normals = new Float32Array(3 * (rings + 1) * around);
  const positions = new Float32Array(normals.length);
  const indices = new Uint32Array(12 * rings * rings);
  for (let ring = 0, vertex = 0, index = 0; ring <= rings; ++ring) {
    for (let step = 0; step < around; ++step, ++vertex) {
      const [polar, azimuth] = [(Math.PI * ring) / rings, (Math.PI * step) / rings];
      const normal = [Math.sin(polar) * Math.sin(azimuth), Math.cos(polar), Math.sin(polar) * Math.cos(azimuth)];
      const radius = 1 + 0.06 * Math.sin(9 * normal[0]) * Math.sin(11 * normal[1]) * Math.sin(13 * normal[2]);
      normals.set(normal, 3 * vertex);
      positions.set(normal.map((part) => part * radius), 3 * vertex);
      if (ring === rings || step === around - 1) continue;
      indices.set([vertex, vertex + around, vertex + around + 1, vertex, vertex + around + 1, vertex + 1], index);
      index += 6;
    }
  }
  return { positions, normals, indices };
}

/**
 * @param {string} path A .gltf file; its buffer goes beside it.
 * @param {number} triangles In one copy, roughly.
 * @param {number} [side] GPU instances along each side of a cube of them.
 */
export async function writeScan(path, triangles, side = 1) {
  const { positions, normals, indices } = ball(Math.round(Math.sqrt(triangles / 4)));
  const offsets = Float32Array.from({ length: 3 * side ** 3 }, (_, at) => 3 * (Math.floor(at / 3 / side ** (at % 3)) % side));
  const arrays = [positions, normals, offsets, indices];
  let byteLength = 0;
  const bufferViews = arrays.map((array) => ({ buffer: 0, byteLength: array.byteLength, byteOffset: (byteLength += array.byteLength) - array.byteLength }));
  const accessors = arrays.map((array, bufferView) => (array === indices
    ? { bufferView, componentType: 5125, type: 'SCALAR', count: array.length }
    : { bufferView, componentType: 5126, type: 'VEC3', count: array.length / 3 }));
  await writeFile(`${path}.bin`, arrays.map((array) => new Uint8Array(array.buffer)));
  await writeFile(path, JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['EXT_mesh_gpu_instancing'],
    nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } } }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1 }, indices: 3 }] }],
    accessors,
    bufferViews,
    buffers: [{ uri: `${path.split('/').at(-1)}.bin`, byteLength }],
  }));
}
