// Sorts many instances by their distance.

const DIGIT_BITS = 11;

/**
 * A radix sort of the floats' own bits, so the time is in proportion to the count, and a stray key does no harm.
 * @param {Float32Array} keys
 * @param {Float32Array} indices Gets their places, from the least key to the greatest. NaN comes first.
 */
export function sortByKey(keys, indices) {
  const bits = new Int32Array(keys.buffer, keys.byteOffset, keys.length);
  const ranks = new Uint32Array(keys.length);
  let [places, next] = [new Uint32Array(keys.length), new Uint32Array(keys.length)];
  for (let index = 0; index < keys.length; index++) {
    // With the sign flipped, and all else too for a negative number, floats sort as whole numbers.
    ranks[index] = Number.isNaN(keys[index]) ? 0 : bits[index] ^ ((bits[index] >> 31) | 0x80000000);
    places[index] = index;
  }
  const mask = (1 << DIGIT_BITS) - 1;
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Uint32Array(mask + 2);
    for (let index = 0; index < ranks.length; index++) starts[1 + ((ranks[index] >>> shift) & mask)]++;
    for (let digit = 1; digit <= mask; digit++) starts[digit] += starts[digit - 1];
    for (let place = 0; place < ranks.length; place++) next[starts[(ranks[places[place]] >>> shift) & mask]++] = places[place];
    [places, next] = [next, places];
  }
  indices.set(places);
}
