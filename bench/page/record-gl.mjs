// Records a page's WebGL calls, so that bench/replay_gl.py can time its frames on a GPU that has no browser.
// Nothing is drawn meanwhile.

const IS_QUERY = /^(get(?!UniformLocation|AttribLocation)|is|check|readPixels|delete|detach|makeXR|constructor)/;
const IS_DRAW = /^draw(Arrays|Elements)/;

/** @type {{ calls: unknown[][], blobs: Uint8Array<ArrayBuffer>[], bytes: number, frames: object[] } | undefined} */
let recording;
/** @type {Map<object, number>} */
const objects = new Map();

/** @param {ImageBitmap} image */
function pixelsOf(image) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(image.width, image.height).getContext('2d'));
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
}

/** @param {any} value */
function encode(value) {
  if (value === null || typeof value !== 'object' || !recording) return value;
  if (value instanceof ImageBitmap) return { ...encodeBytes(pixelsOf(value)), width: value.width, height: value.height };
  if (ArrayBuffer.isView(value)) return encodeBytes(value);
  if (Array.isArray(value)) return [...value];
  return { object: objects.get(value) ?? objects.set(value, objects.size).size - 1 };
}

/** @param {ArrayBufferView} view */
function encodeBytes({ buffer, byteOffset, byteLength }) {
  const into = /** @type {NonNullable<typeof recording>} */ (recording);
  into.blobs.push(new Uint8Array(buffer, byteOffset, byteLength).slice());
  return { at: (into.bytes += byteLength) - byteLength, size: byteLength };
}

/** Call it before a renderer is made. */
export function startRecording() {
  const { calls } = (recording = { calls: /** @type {unknown[][]} */ ([]), blobs: [], bytes: 0, frames: [] });
  const { prototype } = WebGL2RenderingContext;
  for (const [name, { value: own }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof own !== 'function' || IS_QUERY.test(name)) continue;
    Reflect.set(prototype, name, /** @this {WebGL2RenderingContext} */ function (/** @type {unknown[]} */ ...given) {
      const result = IS_DRAW.test(name) ? null : own.apply(this, given);
      calls.push([name, encode(result), ...given.map(encode)]);
      return result;
    });
  }
}

/**
 * Marks a frame that can be played over and over: the third in a row, which leaves the state as it found it.
 * @param {string} group Its first frame is what the others are compared with.
 * @param {string} name
 * @param {() => void} render
 */
export function recordFrame(group, name, render) {
  if (!recording) return;
  render();
  render();
  const first = recording.calls.length;
  render();
  recording.frames.push({ group, name, first, end: recording.calls.length });
}

/** @param {string} url It gets a line of JSON and then the data, gzipped. */
export async function saveRecording(url) {
  const { calls, frames, blobs = [] } = recording ?? {};
  const stream = new Blob([`${JSON.stringify({ calls, frames })}\n`, ...blobs]).stream().pipeThrough(new CompressionStream('gzip'));
  await fetch(url, { method: 'PUT', body: await new Response(stream).arrayBuffer() });
}
