// A pack's table of assets: a row for each slot, which is one frame of one asset.

import { textureOf } from './float_texture.js';
import { COLUMNS } from './shader_inputs.js';

/** @typedef {{ columns: string[], size: number[], values: number[] }} Table */
/** @typedef {{ vectors: Record<string, number[]>, corners: number[] }} Row */

/** @param {Table} table */
export const tableTexture = ({ size, values }) => textureOf(new Float32Array(values), size[0], 4);

/**
 * @param {Table} table
 * @param {number} slot
 * @param {string} column
 */
export function tableAt({ columns, size, values }, slot, column) {
  const start = 4 * (slot * size[0] + columns.indexOf(column));
  return values.slice(start, start + 4);
}

/**
 * @param {Table} table
 * @returns {Row[]}
 */
export function rowsOf(table) {
  const { columns, size: [width, slots], values } = table;
  return Array.from({ length: slots }, (_, slot) => ({
    vectors: Object.fromEntries(columns.map((column) => [column, tableAt(table, slot, column)])),
    corners: values.slice(4 * (slot * width + columns.length), 4 * (slot + 1) * width),
  }));
}

/**
 * @param {Row[]} rows
 * @returns {Table}
 */
export function tableOf(rows) {
  const values = rows.flatMap(({ vectors, corners }) => [...COLUMNS.flatMap((column) => vectors[column]), ...corners]);
  return { columns: COLUMNS, size: [values.length / 4 / rows.length, rows.length], values };
}

/**
 * What a shader need not read from the table.
 * @param {Table} table
 * @returns {(number[] | number)[]} For each column, its value if all slots share one, and else the first column that equals it.
 */
export function sourcesOf({ columns, size: [width, slots], values }) {
  const isAlike = (/** @type {number} */ column, /** @type {(slot: number) => number} */ other) => {
    for (let at = 0; at < 4 * slots; at++) {
      if (values[4 * ((at >> 2) * width + column) + (at & 3)] !== values[4 * other(at >> 2) + (at & 3)]) return false;
    }
    return true;
  };
  return columns.map((_, column) => (isAlike(column, () => column) ? values.slice(4 * column, 4 * column + 4)
    : columns.findIndex((__, earlier) => isAlike(column, (slot) => slot * width + earlier))));
}
