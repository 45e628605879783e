import { sortByKey } from '../../runtimes/common/page/sort_by_key.js';

export function placesInOrder(keys) {
  const places = new Float32Array(keys.length);
  sortByKey(Float32Array.from(keys), places);
  return [...places];
}
