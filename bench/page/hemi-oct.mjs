import { Vector3 } from 'three';

/** @import { Frame, View } from '../../tests/browser/page/view-camera.mjs' */

/**
 * One view of the `hemi-oct` layout, fitted to the frame without padding.
 * @param {number} column
 * @param {number} row Counted from the top.
 * @param {number} grid Views per side; even, so that no view is at the pole.
 * @param {Frame} frame
 * @returns {View}
 */
export function hemiOctView(column, row, grid, frame) {
  const a = (2 * column) / (grid - 1) - 1;
  const b = (2 * row) / (grid - 1) - 1;
  const x = (a - b) / 2;
  const z = (a + b) / 2;
  const direction = new Vector3(x, 1 - Math.abs(x) - Math.abs(z), z).normalize();
  const right = new Vector3(0, 1, 0).cross(direction).normalize();
  return {
    direction: direction.toArray(),
    right: right.toArray(),
    up: direction.clone().cross(right).toArray(),
    center: frame.center,
    size: [2 * frame.radius, 2 * frame.radius],
  };
}
