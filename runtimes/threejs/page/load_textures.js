// An export's texture files as textures that this GPU can sample.

import * as THREE from 'three';
import { read as readKtx2 } from 'three/addons/libs/ktx-parse.module.js';
import { ZSTDDecoder } from 'three/addons/libs/zstddec.module.js';
import { decodeBlocks } from './decode_blocks.js';

/** @import { ExportFiles } from './export_files.js' */
/** @typedef {{ file: string, format: string, mips?: string[], colorSpace?: string }} TextureEntry */
/** @typedef {THREE.WebGLRenderer | import('three/webgpu').WebGPURenderer} Renderer */

const S3TC = ['WEBGL_compressed_texture_s3tc', 'WEBGL_compressed_texture_s3tc_srgb'];

// KTX2Loader is not used, since it misreads BC3 before r183. WebGPU has BC1 only with alpha.
/** @type {Record<string, { format: THREE.CompressedPixelFormat, extensions: string[], feature: string }>} */
const COMPRESSED = {
  bc1: { format: THREE.RGBA_S3TC_DXT1_Format, extensions: S3TC, feature: 'texture-compression-bc' },
  bc3: { format: THREE.RGBA_S3TC_DXT5_Format, extensions: S3TC, feature: 'texture-compression-bc' },
  bc4: { format: THREE.RED_RGTC1_Format, extensions: ['EXT_texture_compression_rgtc'], feature: 'texture-compression-bc' },
  astc4x4: { format: THREE.RGBA_ASTC_4x4_Format, extensions: ['WEBGL_compressed_texture_astc'], feature: 'texture-compression-astc' },
};

/**
 * @param {Renderer} renderer
 * @param {string} format
 */
function canSample(renderer, format) {
  if (format === 'bc4' && parseInt(THREE.REVISION) < 180) return false; // Those releases cannot upload it.
  const { extensions, feature } = COMPRESSED[format];
  if ('backend' in renderer && 'isWebGPUBackend' in renderer.backend) return renderer.hasFeature(feature);
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  return extensions.every((name) => gl.getExtension(name));
}

const ZSTANDARD = 2; // KTX2's number for that supercompression.

/** @param {ArrayBuffer} file */
async function levelsOf(file) {
  /** @type {{ levels: { levelData: Uint8Array, uncompressedByteLength: number }[], pixelWidth: number, pixelHeight: number, supercompressionScheme: number }} */
  const { levels, pixelWidth, pixelHeight, supercompressionScheme } = readKtx2(new Uint8Array(file));
  const zstd = supercompressionScheme === ZSTANDARD ? new ZSTDDecoder() : undefined;
  await zstd?.init();
  return levels.map(({ levelData, uncompressedByteLength }, level) => {
    const data = zstd?.decode(levelData, uncompressedByteLength) ?? levelData.slice();
    if (data.length !== uncompressedByteLength) throw new RangeError(`level ${level} is damaged`);
    return { data, width: pixelWidth >> level, height: pixelHeight >> level };
  });
}

/**
 * @param {ExportFiles} files
 * @param {TextureEntry} entry
 * @param {Renderer} renderer
 */
async function loadKtx2(files, { file, format }, renderer) {
  const stored = await files.read(file, 'KTX2 file', levelsOf);
  const { width, height } = stored[0];
  if (format in COMPRESSED && canSample(renderer, format)) return new THREE.CompressedTexture(stored, width, height, COMPRESSED[format].format);
  if (format === 'astc4x4') throw new Error(`${file} is ASTC, which this GPU cannot sample; export it with --codec bc, which works on any`);

  const levels = stored.map((level) =>
    format in COMPRESSED ? decodeBlocks(format, level) : format === 'r16f' ? { ...level, data: new Uint16Array(level.data.buffer) } : level);
  const channels = ['bc4', 'r8', 'r16f'].includes(format) ? THREE.RedFormat : THREE.RGBAFormat;
  const texture = new THREE.DataTexture(levels[0].data, width, height, channels, format === 'r16f' ? THREE.HalfFloatType : THREE.UnsignedByteType);
  return Object.assign(texture, { mipmaps: levels });
}

/**
 * @param {ExportFiles} files
 * @param {TextureEntry} entry
 */
async function loadPngs(files, { file, mips = [] }) {
  const levels = await Promise.all([file, ...mips].map((name) => files.readImage(name)));
  return Object.assign(new THREE.Texture(levels[0]), { mipmaps: levels, flipY: false });
}

/**
 * @param {Record<string, TextureEntry>} entries By uniform. Those that name one file share its texture.
 * @param {ExportFiles} files
 * @param {Renderer} renderer
 * @returns {Promise<Record<string, THREE.Texture>>}
 */
export async function loadTextures(entries, files, renderer) {
  const load = async (/** @type {TextureEntry} */ entry) => {
    const { file, colorSpace } = entry;
    if (!/\.(ktx2|png)$/.test(file)) throw new Error(`${file} cannot be loaded here; export it with --for threejs`);
    /** @type {THREE.Texture} */
    const texture = await (file.endsWith('.ktx2') ? loadKtx2(files, entry, renderer) : loadPngs(files, entry));
    texture.colorSpace = colorSpace === 'srgb' ? THREE.SRGBColorSpace : THREE.NoColorSpace;
    return Object.assign(texture, { generateMipmaps: false, magFilter: THREE.LinearFilter, minFilter: THREE.LinearMipmapLinearFilter, needsUpdate: true });
  };
  /** @type {Record<string, Promise<THREE.Texture>>} */
  const byFile = {};
  return Object.fromEntries(await Promise.all(Object.entries(entries).map(async ([name, entry]) => [name, await (byFile[entry.file] ??= load(entry))])));
}
