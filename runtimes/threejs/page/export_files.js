// Fetches the files of one export.

/** @typedef {Record<string, string | URL>} Addresses By name, of files that a bundler has moved. */

/** @param {string} url */
export const shown = (url) => (url.startsWith('data:') ? 'a file that the bundler has inlined' : url);

/** @param {string} url */
export async function fetchFile(url) {
  const response = await fetch(url);
  const remedy = "with a bundler, import the export's own .js file, which carries the others into a build";
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}; ${remedy}`);
  // Servers of single-page apps answer so for whatever they lack.
  if (response.headers.get('content-type')?.startsWith('text/html')) throw new Error(`${url} is missing, and the server sent a page in its place; ${remedy}`);
  return response;
}

export class ExportFiles {
  #base;
  #addresses;

  /**
   * @param {string} base The manifest's URL.
   * @param {Addresses} addresses
   */
  constructor(base, addresses) {
    this.#base = base;
    this.#addresses = addresses;
  }

  /** @param {string} name */
  urlOf(name) {
    return Object.hasOwn(this.#addresses, name) ? String(this.#addresses[name]) : new URL(encodeURIComponent(name), this.#base).href;
  }

  /**
   * @template T
   * @param {string} name
   * @param {string} kind What it should be.
   * @param {(bytes: ArrayBuffer) => T | Promise<T>} parse
   */
  async read(name, kind, parse) {
    const bytes = await (await fetchFile(this.urlOf(name))).arrayBuffer();
    try {
      return await parse(bytes);
    } catch (cause) {
      throw new Error(`${shown(this.urlOf(name))} is not a whole ${kind}; export it again`, { cause });
    }
  }

  /**
   * Premultiplying would lose the colour of empty texels.
   * @param {string} name
   */
  readImage(name) {
    return this.read(name, 'image', (bytes) => createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }));
  }
}
