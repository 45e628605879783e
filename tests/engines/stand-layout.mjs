// Where the instances of a stand are, and where it is seen from, as docs/quality.md defines the measure.

/** @typedef {{ asset: string, position: [number, number, number], yaw: number, radius: number }} Tree */
/** @typedef {{ azimuth: number, elevation: number, sun: number }} View The sun is so many degrees round from the camera. */

const SIDE = 20;

/**
 * The instances are listed in no order, and are the same every time.
 * @param {string[]} names Of the assets.
 * @returns {{ trees: Tree[], views: View[] }}
 */
export function standOf(names) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647; // Park and Miller's generator.
  const placeOf = (/** @type {number} */ cell) => 0.85 * (cell - (SIDE - 1) / 2) + 0.6 * random() - 0.3;
  const cells = Array.from({ length: SIDE ** 2 }, (_, cell) => [random(), cell]).sort(([a], [b]) => a - b);
  return {
    trees: cells.map(([, cell]) => ({
      asset: names[Math.floor(random() * names.length)],
      position: [placeOf(cell % SIDE), 0, placeOf(Math.floor(cell / SIDE))],
      yaw: 2 * Math.PI * random(),
      radius: 0.8 + 0.4 * random(),
    })),
    views: [{ azimuth: 11, elevation: 4, sun: 25 }, { azimuth: 137, elevation: 12, sun: 90 }, { azimuth: 262, elevation: 28, sun: 155 }],
  };
}
