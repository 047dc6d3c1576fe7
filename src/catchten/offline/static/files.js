// The site's files, kept by their hashes. So a download that was cut short goes on where it
// stopped, an update fetches only what changed, and no version is ever mixed with another.
//
// A large file comes compressed with xz, in pieces. A browser that stops the worker loses one piece.

/** @typedef {{hash: string, size: number}} File */
/** @typedef {Record<string, File & {pieces?: (File & {path: string})[]}>} Listing By path, in the order of need. */

export class Files {
  #root;
  #listing;
  #Xz;
  /** @type {Promise<Cache> | undefined} */
  #opened;

  /**
   * @param {string} root The site's address.
   * @param {Listing} listing
   * @param {new (packed: ReadableStream) => ReadableStream} Xz
   */
  constructor(root, listing, Xz) {
    this.#root = root;
    this.#listing = listing;
    this.#Xz = Xz;
  }

  #cache() {
    this.#opened ??= caches.open(`catchten files ${this.#root}`);
    return this.#opened;
  }

  /** @param {File} file */
  #key({ hash }) {
    return `${this.#root}by-hash/${hash}`;
  }

  /** @param {string} path */
  has(path) {
    return Object.hasOwn(this.#listing, path);
  }

  /**
   * The browser may have dropped it, and then it is fetched again.
   * @param {string} path
   */
  async get(path) {
    const [file, cache] = [this.#listing[path], await this.#cache()];
    if (!file.pieces) return this.#fetch(path, file);
    const kept = await cache.match(this.#key(file));
    if (kept) return kept;
    const pieces = [];
    for (const one of file.pieces) pieces.push(await (await this.#fetch(one.path, one)).blob());
    const unpacked = await new Response(new this.#Xz(new Blob(pieces).stream())).blob();
    await cache.put(this.#key(file), new Response(unpacked, typeOf(path)));
    for (const one of file.pieces) await cache.delete(this.#key(one));
    return new Response(unpacked, typeOf(path)); // a private window may have dropped it already
  }

  /**
   * Get a file or a piece from the cache, or else from the host.
   * @param {string} path
   * @param {File} file
   * @param {(bytes: number) => void} received
   */
  async #fetch(path, file, received = () => {}) {
    const cache = await this.#cache();
    const kept = await cache.match(this.#key(file));
    if (kept) return kept;
    // The query gets past a host's cache of an earlier version. A wrong file must not be kept.
    const url = `${this.#root}${path}?${file.hash.slice(0, 12)}`;
    const response = await fetchFromNetwork(url, { cache: "no-store" });
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    const parts = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      parts.push(next.value);
      received(next.value.length);
    }
    const bytes = await new Blob(parts).arrayBuffer();
    const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
    if (digest.map((byte) => byte.toString(16).padStart(2, "0")).join("") !== file.hash) {
      throw new Error(`${path} is not the file of this version`);
    }
    await cache.put(this.#key(file), new Response(bytes, typeOf(path)));
    return new Response(bytes, typeOf(path));
  }

  async #kept() {
    const keys = new Set((await (await this.#cache()).keys()).map(({ url }) => url));
    return (/** @type {File} */ file) => keys.has(this.#key(file));
  }

  /** @param {(left: number, whole: number) => void} progress In bytes. */
  async getAll(progress) {
    const isKept = await this.#kept();
    const files = Object.entries(this.#listing).map(([path, file]) => ({ path, ...file }));
    const missing = files.filter((file) => !isKept(file));
    const downloads = missing
      .flatMap((file) => file.pieces ?? [file])
      .filter((one) => !isKept(one));
    const bytes = (/** @type {File[]} */ some) => some.reduce((sum, { size }) => sum + size, 0);
    const whole = bytes(files.flatMap((file) => file.pieces ?? [file]));
    let left = bytes(downloads);
    const work = async () => {
      for (let one = downloads.shift(); one; one = downloads.shift()) {
        await this.#fetch(one.path, one, (received) => {
          left -= received;
          progress(left, whole);
        });
      }
    };
    const working = [work(), work(), work()];
    try {
      await Promise.all(working);
    } finally {
      // A failure ends the worker, and would waste the downloads that are under way.
      downloads.length = 0;
      await Promise.allSettled(working);
    }
    for (const { path, pieces } of missing) if (pieces) await this.get(path);
  }

  async areAllKept() {
    return Object.values(this.#listing).every(await this.#kept());
  }

  /** What was worked out from Python's files is kept under their hashes. */
  get #derived() {
    const sources = Object.entries(this.#listing).filter(([path]) => path.startsWith("python/"));
    return `${this.#root}derived/${sources.map(([, { hash }]) => hash.slice(0, 16)).join("")}/`;
  }

  /** @param {string} name */
  async derived(name) {
    return (await this.#cache()).match(this.#derived + name);
  }

  /**
   * @param {string} name
   * @param {Response} content
   */
  async keepDerived(name, content) {
    await (await this.#cache()).put(this.#derived + name, content);
  }

  /** @param {string} name */
  async dropDerived(name) {
    await (await this.#cache()).delete(this.#derived + name);
  }

  async dropOthers() {
    const cache = await this.#cache();
    const wanted = new Set(Object.values(this.#listing).map((file) => this.#key(file)));
    for (const { url } of await cache.keys()) {
      if (!wanted.has(url) && !url.startsWith(this.#derived)) await cache.delete(url);
    }
  }
}

const fetchFromNetwork = fetch.bind(globalThis);

/** @type {Record<string, string>} Not the host's, which may not know them. */
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

/** @param {string} path */
const typeOf = (path) => ({
  headers: { "content-type": TYPES[path.split(".").at(-1) ?? ""] ?? "application/octet-stream" },
});
