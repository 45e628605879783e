// Pictures on the processor: averaged, compared, and laid over a backdrop.

/** @import { Picture } from './gl_target.js' */

export const LINEAR = Array.from({ length: 256 }, (_, byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4));
const ENCODED = Array.from({ length: 4097 }, (_, step) => {
  const linear = (step / 4096) ** 2;
  return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
});
const byteOf = (/** @type {number} */ linear) => ENCODED[Math.round(4096 * Math.sqrt(Math.min(linear, 1)))];

/** @type {Record<string, number[]>} */
export const BACKDROPS = { sky: [191, 213, 232], ground: [106, 117, 70], black: [0, 0, 0], white: [255, 255, 255] };

/**
 * Each pixel is the mean of the samples in it, in linear light.
 * @param {Picture} samples
 * @param {number} size
 * @returns {Picture}
 */
export function averaged({ size: from, rgba }, size) {
  const sums = new Float32Array(5 * size * size);
  const pixelOf = Int32Array.from({ length: from }, (_, sample) => ((sample + 0.5) * size) / from);
  for (let y = 0, at = 0; y < from; ++y) {
    for (let x = 0; x < from; ++x, at += 4) {
      const to = 5 * (pixelOf[y] * size + pixelOf[x]);
      sums[to + 4] += 1;
      if (rgba[at + 3] === 0) continue;
      for (let channel = 0; channel < 3; ++channel) sums[to + channel] += LINEAR[rgba[at + channel]];
      sums[to + 3] += 1;
    }
  }
  return { size, rgba: new Uint8ClampedArray(4 * size * size).map((_, at) => {
    const pixel = 5 * (at >> 2);
    return at % 4 === 3 ? (255 * sums[pixel + 3]) / sums[pixel + 4] : byteOf(sums[pixel + (at % 4)] / Math.max(sums[pixel + 3], 1));
  }) };
}

/**
 * @param {Picture} picture
 * @param {number[]} backdrop
 */
export function overBackdrop({ size, rgba }, backdrop) {
  return new ImageData(rgba.map((byte, at) => {
    const alpha = rgba[at | 3] / 255;
    return at % 4 === 3 ? 255 : alpha === 0 ? backdrop[at % 4] : byteOf(LINEAR[byte] * alpha + LINEAR[backdrop[at % 4]] * (1 - alpha));
  }), size);
}

/**
 * As `impostor check` measures them. The image is black where they agree, and runs through red to white.
 * @param {Picture} mesh
 * @param {Picture} impostor
 */
export function compare({ size, rgba: truth }, { rgba: drawn }) {
  const image = new ImageData(size, size);
  let [sum, covered] = [0, 0];
  for (let at = 0; at < truth.length; at += 4) {
    const [ours, theirs] = [drawn[at + 3] / 255, truth[at + 3] / 255];
    let squared = (ours - theirs) ** 2 / 4;
    for (let channel = at; channel < at + 3; ++channel) squared += ((drawn[channel] * ours - truth[channel] * theirs) / 255) ** 2 / 4;
    sum += squared;
    covered += Math.sign(theirs);
    const heat = 2500 * Math.sqrt(squared);
    image.data.set([heat, heat - 255, heat - 510, 255], at);
  }
  return { image, psnr: Math.min(-10 * Math.log10(sum / Math.max(covered, 1)), 99) };
}
