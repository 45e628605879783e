// Exports and packs of earlier releases, as today's shaders take them.

import { rowsOf, tableOf } from './pack_table.js';

/** @import { Manifest } from './impostor.js' */

/**
 * Version 0.1.0 kept several values in the spare lanes of other vectors, and its cut-off was a line over the mip levels.
 * src/runtime/migrate.cpp does the same for the program.
 * @param {Record<string, number[]>} old
 * @param {boolean} hasDepth
 */
function currentVectors(old, hasDepth) {
  const { impostorPivot: pivot, impostorGrid: grid, impostorRing: ring, impostorMaps: maps, impostorStyle: style } = old;
  return {
    ...old,
    impostorExtent: [1, 1, 1, 0],
    impostorDepthChannel: hasDepth ? old.impostorDepthChannel : [0, 0, 0, 0],
    impostorMaps: [...maps.slice(0, 3), grid[3]],
    impostorFinish: [1, 1, 0, 0],
    impostorEmission: [0, 0, 0, 0],
    impostorCutoffs: [0, 1, 2, 3].map((third) => maps[3] + (pivot[3] * old.impostorTile[2] * third) / 3),
    impostorLighting: [0, 0, 0, 0],
    impostorUnderside: [0, 0, 0, 0],
    impostorStyle: [style[0], style[1], ring[3], style[3]],
  };
}

/**
 * @param {Manifest} manifest
 * @returns {Manifest}
 */
export function migrated(manifest) {
  const { runtime, maps, assets = [] } = manifest;
  if ('impostorCutoffs' in runtime.uniforms) return manifest;
  const frames = assets.flatMap((asset) => asset.frames);
  const rows = runtime.table && rowsOf(runtime.table)
    .map(({ vectors, corners }, slot) => ({ vectors: currentVectors(vectors, 'depth' in frames[slot].maps), corners }));
  return { ...manifest, runtime: { ...runtime, uniforms: currentVectors(runtime.uniforms, 'depth' in maps), table: rows && tableOf(rows) } };
}
