// The site's files, kept by their hashes. So a download that was cut short goes on where it
// stopped, an update fetches only what changed, and no version is ever mixed with another.

/** @typedef {Record<string, {hash: string, size: number}>} Listing By path. */

export class Files {
  #root;
  #listing;
  /** @type {Promise<Cache> | undefined} */
  #opened;

  /**
   * @param {string} root The site's address.
   * @param {Listing} listing
   */
  constructor(root, listing) {
    this.#root = root;
    this.#listing = listing;
  }

  #cache() {
    this.#opened ??= caches.open(`catchten files ${this.#root}`);
    return this.#opened;
  }

  /** @param {string} path */
  #key(path) {
    return `${this.#root}by-hash/${this.#listing[path].hash}`;
  }

  /** @param {string} path */
  has(path) {
    return Object.hasOwn(this.#listing, path);
  }

  /**
   * The browser may have dropped it, and then it is fetched again.
   * @param {string} path
   * @param {(bytes: number) => void} [received]
   */
  async get(path, received = () => {}) {
    const cache = await this.#cache();
    const kept = await cache.match(this.#key(path));
    if (kept) {
      received(this.#listing[path].size);
      return kept;
    }
    const response = await this.#download(path, received);
    await cache.put(this.#key(path), response.clone());
    return response;
  }

  /**
   * @param {string} path
   * @param {(bytes: number) => void} received
   */
  async #download(path, received) {
    const { hash } = this.#listing[path];
    // The query gets past a host's cache of an earlier version. A wrong file must not be kept.
    const url = `${this.#root}${path}?${hash.slice(0, 12)}`;
    const response = await fetchFromNetwork(url, { cache: "no-store" });
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    const pieces = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      pieces.push(next.value);
      received(next.value.length);
    }
    const bytes = await new Blob(pieces).arrayBuffer();
    const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
    if (digest.map((byte) => byte.toString(16).padStart(2, "0")).join("") !== hash) {
      throw new Error(`${path} is not the file of this version`);
    }
    const type = TYPES[path.split(".").at(-1) ?? ""] ?? "application/octet-stream";
    return new Response(bytes, { headers: { "content-type": type } });
  }

  /** @param {(share: number) => void} progress */
  async getAll(progress) {
    const paths = Object.keys(this.#listing);
    const whole = paths.reduce((sum, path) => sum + this.#listing[path].size, 0);
    let done = 0;
    const work = async () => {
      for (let path = paths.shift(); path; path = paths.shift()) {
        await this.get(path, (bytes) => {
          done += bytes;
          progress(done / whole);
        });
      }
    };
    const working = [work(), work(), work(), work()];
    try {
      await Promise.all(working);
    } finally {
      // A failure ends the worker, and would waste the downloads that are under way.
      paths.length = 0;
      await Promise.allSettled(working);
    }
  }

  async areAllKept() {
    const kept = new Set((await (await this.#cache()).keys()).map(({ url }) => url));
    return Object.keys(this.#listing).every((path) => kept.has(this.#key(path)));
  }

  /** What was worked out from Python's files is kept under their hashes. */
  get #derivedKey() {
    const sources = Object.entries(this.#listing).filter(([path]) => path.startsWith("python/"));
    return `${this.#root}derived/${sources.map(([, { hash }]) => hash.slice(0, 16)).join("")}`;
  }

  async derived() {
    return (await this.#cache()).match(this.#derivedKey);
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  async keepDerived(bytes) {
    await (await this.#cache()).put(this.#derivedKey, new Response(bytes));
  }

  async dropOthers() {
    const cache = await this.#cache();
    const wanted = new Set(Object.keys(this.#listing).map((path) => this.#key(path)));
    wanted.add(this.#derivedKey);
    for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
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
