// Moves bytes between the disk and a page over loopback HTTP. The DevTools protocol would base64 them.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/**
 * @typedef {object} FileServer
 * @property {(path: string) => string} readUrl Where the page can GET a file; relative links work as on disk.
 * @property {(path: string) => string} writeUrl Where the page can PUT a file.
 * @property {() => void} close
 */

/** @type {Record<string, string>} */
const CONTENT_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };

// Keeps a model's links from reaching any other host.
const SAME_ORIGIN_ONLY = "default-src 'self' blob: data: 'unsafe-inline' 'wasm-unsafe-eval'";

/** @returns {Promise<FileServer>} */
export async function startFileServer() {
  // Unguessable, because other users of the machine can reach the port too.
  const readPrefix = `/${randomUUID()}`;
  /** @type {Map<string, string>} */
  const writablePaths = new Map();

  /**
   * @param {import('node:http').IncomingMessage} request
   * @param {import('node:http').ServerResponse} response
   */
  async function answer(request, response) {
    const url = request.url ?? '';
    const writablePath = writablePaths.get(url);
    if (request.method === 'PUT' && writablePath) {
      await writeFile(writablePath, request);
      response.end();
    } else if (request.method === 'GET' && url.startsWith(`${readPrefix}/`)) {
      // Godot's exporter escapes the slashes of its URIs.
      const path = fileURLToPath(`file://${url.slice(readPrefix.length).replaceAll('%2F', '/')}`);
      const bytes = await readFile(path);
      response.setHeader('Content-Type', CONTENT_TYPES[extname(path)] ?? 'application/octet-stream');
      response.setHeader('Content-Security-Policy', SAME_ORIGIN_ONLY);
      response.end(bytes);
    } else {
      response.writeHead(403).end();
    }
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => {
      console.error(error.message);
      response.writeHead(500).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const origin = `http://127.0.0.1:${port}`;

  return {
    readUrl: (path) => origin + readPrefix + pathToFileURL(path).pathname,
    writeUrl(path) {
      const url = `/${randomUUID()}`;
      writablePaths.set(url, path);
      return origin + url;
    },
    close: () => void server.close(),
  };
}
