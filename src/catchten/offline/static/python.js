// Start Python, from the files that are kept.
//
// Importing takes most of a start, so the first start keeps a snapshot of Python's memory, and
// later ones begin from that. Pyodide calls snapshots experimental: without one, it is only slower.

/** @import { Files } from "./files.js" */
/** @typedef {{loadPyodide: Function, createPyodideModule: Function}} Pyodide */

const PIECE = 1 << 20;

/**
 * @param {Pick<Files, "get" | "derived" | "keepDerived">} files
 */
export async function startPython(files) {
  // A service worker cannot import a module once it has started.
  const script = await (await files.get("python/pyodide.js")).text();
  /** @type {Pyodide} */
  const pyodide = new Function(`${script}; return pyodide`)();
  const [head, memory] = await Promise.all([files.derived("head"), files.derived("memory")]);
  try {
    if (head && memory)
      return await load(files, pyodide, { head: await head.arrayBuffer(), memory });
  } catch (error) {
    console.warn(error);
  }
  const python = await load(files, pyodide, null);
  python.runPython(`
import sys
sys.path.append("/app")
from catchten.offline import worker
worker.prepare()`);
  await keepSnapshot(files, python).catch(console.warn); // as when there is no room
  return python;
}

/**
 * Pyodide's snapshot is a head and then a copy of the memory. That copy would double what the game
 * takes, so Pyodide is shown no memory, and the memory goes to the disk and back in pieces.
 * @param {Pick<Files, "keepDerived">} files
 * @param {any} python
 */
async function keepSnapshot(files, python) {
  const emscripten = python._module;
  const heap = emscripten.HEAP8;
  let head;
  emscripten.HEAP8 = new Int8Array();
  try {
    head = python.makeMemorySnapshot();
  } finally {
    emscripten.HEAP8 = heap;
  }
  let at = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      stream.enqueue(new Uint8Array(heap.buffer.slice(at, at + PIECE)));
      at += PIECE;
      if (at >= heap.length) stream.close();
    },
  });
  await files.keepDerived("memory", new Response(pieces, { headers: { size: heap.length } }));
  await files.keepDerived("head", new Response(head));
}

/**
 * @param {any} emscripten
 * @param {Response} memory
 */
async function restore(emscripten, memory) {
  const size = Number(memory.headers.get("size"));
  if (size > emscripten.HEAP8.length) emscripten.growMemory(size);
  const reader = /** @type {ReadableStream} */ (memory.body).getReader();
  let at = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    emscripten.HEAPU8.set(next.value, at);
    at += next.value.length;
  }
  if (at !== size) throw new Error("the snapshot is cut short");
}

/**
 * @param {Pick<Files, "get">} files
 * @param {Pyodide} pyodide
 * @param {{head: ArrayBuffer, memory: Response} | null} snapshot
 */
async function load(files, { loadPyodide, createPyodideModule }, snapshot) {
  const unpacking = unpack(files);
  /** @type {[string, Uint8Array][]} */
  let bundle;
  // Pyodide fetches its own two files, and a service worker's requests go to the network.
  globalThis.fetch = (url) =>
    files.get(`${url}`.endsWith(".wasm") ? "python/pyodide.asm.wasm" : "python/stdlib.zip");

  /**
   * A snapshot has the addresses of pydantic's compiled code, so that is loaded before anything
   * else, where it gets the same ones every time.
   * @param {any} emscripten
   */
  function install(emscripten) {
    for (const [path, bytes] of bundle) {
      emscripten.FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
      emscripten.FS.writeFile(path, bytes);
    }
    const [[library, { buffer }]] = bundle.filter(([path]) => path.includes("_pydantic_core."));
    emscripten.loadDynamicLibrary(library, { nodelete: true }, {});
    if (snapshot) emscripten.FS.unlink(library); // it has been imported already
    Reflect.get(buffer, "transfer")?.call(buffer, 0); // frees it now, and not at some collection
  }

  return loadPyodide({
    ...(snapshot ? { _loadSnapshot: snapshot.head } : { _makeSnapshot: true }),
    indexURL: "python/",
    lockFileContents: await (await files.get("python/pyodide-lock.json")).text(),
    createPyodideModule: async (/** @type {any} */ settings) => {
      bundle = await unpacking;
      settings.onRuntimeInitialized = () => install(settings);
      const emscripten = await createPyodideModule(settings);
      if (snapshot) await restore(emscripten, snapshot.memory);
      return emscripten;
    },
  });
}

/**
 * The bundle is a line of JSON with each file's size, and then the files.
 * @param {Pick<Files, "get">} files
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function unpack(files) {
  const bytes = new Uint8Array(await (await files.get("python/app.bin")).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.entries(sizes).map(([path, size]) => {
    at += size;
    return [`/app/${path}`, bytes.subarray(at - size, at)];
  });
}
