// Start Python, from the files that are kept.
//
// Importing takes most of a start, so the first start keeps a snapshot of Python's memory, and
// later ones begin from that. Pyodide calls snapshots experimental: without one, it is only slower.

/** @import { Files } from "./files.js" */
/** @typedef {{loadPyodide: Function, createPyodideModule: Function}} Pyodide */

/**
 * @param {Pick<Files, "get" | "derived" | "keepDerived">} files
 * @param {Pyodide} pyodide
 */
export async function startPython(files, pyodide) {
  const snapshot = await files.derived();
  try {
    if (snapshot) {
      const memory = await snapshot.arrayBuffer();
      const python = await load(files, pyodide, { _loadSnapshot: memory });
      Reflect.get(memory, "transfer")?.call(memory, 0); // frees it, though Pyodide holds on to it
      return python;
    }
  } catch (error) {
    console.warn(error);
  }
  const python = await load(files, pyodide, { _makeSnapshot: true });
  python.runPython(`
import sys
sys.path.append("/app")
from catchten.offline import worker
worker.prepare()`);
  try {
    await files.keepDerived(python.makeMemorySnapshot());
  } catch (error) {
    console.warn(error); // as when there is no room
  }
  return python;
}

/**
 * @param {Pick<Files, "get">} files
 * @param {Pyodide} pyodide
 * @param {{_loadSnapshot?: ArrayBuffer, _makeSnapshot?: boolean}} options
 */
async function load(files, { loadPyodide, createPyodideModule }, options) {
  const unpacking = unpack(files);
  /** @type {[string, Uint8Array][]} */
  let bundle;
  // Pyodide fetches its own two files, and a service worker's requests go to the network.
  globalThis.fetch = (url) =>
    `${url}`.endsWith(".wasm") ? files.get("python/pyodide.asm.wasm") : gunzipped(files, "stdlib");

  /**
   * A snapshot has the addresses of pydantic's compiled code, so that is loaded before anything
   * else, where it gets the same ones every time.
   * @param {any} emscripten
   */
  function install(emscripten) {
    for (const [path, bytes] of bundle) {
      emscripten.FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
      emscripten.FS.writeFile(path, bytes, { canOwn: true });
    }
    const [[library]] = bundle.filter(([path]) => path.includes("_pydantic_core."));
    emscripten.loadDynamicLibrary(library, { nodelete: true }, {});
    const size = options._loadSnapshot?.byteLength ?? 0;
    if (size > emscripten.HEAP8.length) emscripten.growMemory(size);
  }

  return loadPyodide({
    ...options,
    indexURL: "python/",
    lockFileContents: await (await files.get("python/pyodide-lock.json")).text(),
    createPyodideModule: async (/** @type {any} */ settings) => {
      bundle = await unpacking;
      settings.onRuntimeInitialized = () => install(settings);
      return createPyodideModule(settings);
    },
  });
}

/**
 * @param {Pick<Files, "get">} files
 * @param {string} name
 */
async function gunzipped(files, name) {
  const packed = /** @type {ReadableStream} */ ((await files.get(`python/${name}.bin`)).body);
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")));
}

/**
 * The bundle is a line of JSON with each file's size, and then the files.
 * @param {Pick<Files, "get">} files
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function unpack(files) {
  const bytes = new Uint8Array(await (await gunzipped(files, "app")).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.entries(sizes).map(([path, size]) => {
    at += size;
    return [`/app/${path}`, bytes.subarray(at - size, at)];
  });
}
