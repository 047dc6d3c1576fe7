// Start Python, from the files that are kept.

/** @import { Files } from "./files.js" */

/**
 * @param {Files} files
 * @param {{loadPyodide: Function, createPyodideModule: unknown}} pyodide
 */
export async function startPython(files, { loadPyodide, createPyodideModule }) {
  const unpacked = unpack(files);
  // Pyodide fetches its own two files, and a service worker's requests go to the network.
  globalThis.fetch = (url) => files.get(`python/${`${url}`.split("/").at(-1)}`);
  const python = await loadPyodide({
    indexURL: "python/",
    lockFileContents: await (await files.get("python/pyodide-lock.json")).text(),
    createPyodideModule,
  });
  for (const [path, bytes] of await unpacked) {
    python.FS.mkdirTree(`/app/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`/app/${path}`, bytes, { canOwn: true });
  }
  python.runPython("import sys; sys.path.append('/app')");
  return python;
}

/**
 * The bundle is gzipped: a line of JSON with each file's size, and then the files.
 * @param {Files} files
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function unpack(files) {
  const packed = /** @type {ReadableStream} */ ((await files.get("python/app.bin")).body);
  const whole = await new Response(
    packed.pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  const bytes = new Uint8Array(whole);
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.entries(sizes).map(([path, size]) => {
    at += size;
    return [path, bytes.subarray(at - size, at)];
  });
}
