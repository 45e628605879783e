import { sortByKey } from '../../runtimes/threejs/page/instance_order.js';

export function placesInOrder(keys) {
  const places = new Float32Array(keys.length);
  sortByKey(Float32Array.from(keys), places);
  return [...places];
}
