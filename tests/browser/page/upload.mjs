/**
 * Writes a file through the file server.
 * @param {string} url From the server's `writeUrl`.
 * @param {Blob} contents A Blob, because Chromium copies other bodies to DevTools as text.
 */
export async function upload(url, contents) {
  const response = await fetch(url, { method: 'PUT', body: contents });
  if (!response.ok) throw new Error('the output could not be written');
}
