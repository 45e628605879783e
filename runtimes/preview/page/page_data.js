// What the program put into the page.

/**
 * @typedef {object} Row One asset's line of the overview.
 * @property {string} name
 * @property {string} [thumbnail] A PNG file, in base 64. Only an overview has them.
 * @property {string} tiling
 * @property {number} bytes
 * @property {Screen} [screen]
 * @property {{ code: string, message: string, remedy: string }[]} warnings
 */

/** @typedef {{ psnr: number, area: number, light: number, worst: { psnr: number }, size: number, mode: string }} Screen */
/** @typedef {{ azimuth: number, elevation: number }} Angles */
/** @typedef {Angles & { psnr: number, sun: Angles }} Judged */
/** @typedef {{ file: string, mips: string[], size: number[], colorSpace: string, channels: string }} TextureEntry */

/**
 * @typedef {object} Asset
 * @property {Manifest} manifest Of an export to PNG files, which hold what a GPU decodes.
 * @property {Record<string, string>} files In base 64, by name. The first `omittedLevels` of each map are not there.
 * @property {number} omittedLevels
 * @property {string} shipsAs
 * @property {Record<string, number>} bytesByMap
 * @property {string} [mesh] A GLB file, in base 64.
 * @property {Judged[]} [directions]
 * @property {number[]} [psnrBySize]
 */

/**
 * @typedef {object} Manifest
 * @property {number} bytes
 * @property {{ type: string }} layout
 * @property {{ radius: number, center: number[] }} frame
 * @property {number[]} pivot
 * @property {{ size: number[], tile: number[], levels: number }} atlas
 * @property {Record<string, TextureEntry>} maps
 * @property {{ outline: number[][] }} card
 * @property {(Angles & { rect: number[] })[]} views
 * @property {{ switchPixels: number, uniforms: Record<string, number[]>, textures: Record<string, TextureEntry> }} runtime
 */

/**
 * @typedef {object} LevelData
 * @property {{ runtime: Manifest['runtime'] & { table: { columns: string[], size: number[], values: number[] } } }} manifest Of its pack, as PNG files.
 * @property {Record<string, string>} files
 * @property {number} omittedLevels
 * @property {string} placements In base 64.
 */

/** @param {string} id */
const jsonIn = (id) => JSON.parse(document.getElementById(id)?.textContent ?? '');

/** @type {{ title: string, core: string, hasOverview: boolean, hasLevel: boolean, packBytes: number, rows: Row[] }} */
export const PAGE = jsonIn('page');

/** @type {(index: number) => Asset} */
export const assetAt = (index) => jsonIn(`asset-${index}`);

/** @type {() => LevelData} */
export const levelData = () => jsonIn('level-data');

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * @param {Uint8Array<ArrayBuffer>} png
 * @param {ImageBitmapOptions} [options]
 */
export const decodePng = (png, options) =>
  createImageBitmap(new Blob([png]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none', ...options });

/**
 * Each texture's levels, by its file.
 * @param {Asset | LevelData} asset
 */
export async function decodeLevels({ manifest, files, omittedLevels }) {
  const load = async (/** @type {TextureEntry} */ { file, mips, size: [width, height] }) => Promise.all([file, ...mips].map(async (name, level, names) => {
    try {
      if (name in files) return await decodePng(bytesOf(files[name]));
      return await decodePng(bytesOf(files[names[omittedLevels]]), { resizeWidth: width >> level, resizeHeight: height >> level });
    } catch (cause) {
      throw new Error(`The texture ${name} could not be loaded. Make this page again.`, { cause });
    }
  }));
  const entries = new Map(Object.values(manifest.runtime.textures).map((entry) => [entry.file, entry]));
  return new Map(await Promise.all([...entries].map(async ([file, entry]) => /** @type {const} */ ([file, await load(entry)]))));
}
