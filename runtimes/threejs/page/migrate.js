// Exports and packs of earlier releases, as today's shaders take them.

import { rowsOf, tableOf } from './pack_table.js';
import { COLUMNS } from './shader_inputs.js';

/** @import { Manifest } from './impostor.js' */

/**
 * Version 0.1.0 kept several values in the spare lanes of other vectors, and its cut-off was a line over the mip levels.
 * src/atlas/migrate.cpp does the same for the program.
 * @param {Record<string, number[]>} old
 * @param {Manifest} atlas
 */
function currentVectors(old, { maps: files, bounds: { min, max } }) {
  if ('impostorSway' in old) return old;
  const { impostorPivot: pivot, impostorGrid: grid, impostorRing: ring, impostorMaps: maps, impostorStyle: style } = old;
  return {
    ...old,
    impostorExtent: [1, 1, 1, 0],
    impostorDepthChannel: 'depth' in files ? old.impostorDepthChannel : [0, 0, 0, 0],
    impostorMaps: [...maps.slice(0, 3), grid[3]],
    impostorFinish: [1, 1, 0, 0],
    impostorEmission: [0, 0, 0, 0],
    impostorCutoffs: [0, 1, 2, 3].map((third) => maps[3] + (pivot[3] * old.impostorTile[2] * third) / 3),
    impostorLighting: [0, 0, 0, 0],
    impostorUnderside: [0, 0, 0, 0],
    impostorSway: [min[1], Math.max(max[1] - min[1], 0.01 * old.impostorFrame[3]), 0, 0],
    impostorFoliage: [0, 0, 0, 0],
    impostorStyle: [style[0], style[1], ring[3], style[3]],
  };
}

/**
 * @param {Manifest} manifest
 * @returns {Manifest} A pack's table has today's columns, in their order.
 */
export function migrated(manifest) {
  const { runtime, assets = [] } = manifest;
  const frames = assets.flatMap((asset) => asset.frames);
  const table = runtime.table && String(runtime.table.columns) !== String(COLUMNS)
    ? tableOf(rowsOf(runtime.table).map(({ vectors, corners }, slot) => ({ vectors: currentVectors(vectors, frames[slot]), corners })))
    : runtime.table;
  return { ...manifest, runtime: { ...runtime, uniforms: currentVectors(runtime.uniforms, { ...frames[0], ...manifest }), table } };
}
