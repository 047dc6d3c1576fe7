// The service worker, which is the site's server. One Python serves every tab and outlasts every
// change of page. The browser stops it when it is idle, so all that matters is on the disk.

import { openDisk } from "./disk.js";
import { Files } from "./files.js";
import { startPython } from "./python.js";

/** @type {any} TypeScript cannot have a page's types and a worker's at once. */
const worker = globalThis;
/** @type {Record<string, string>} Pages that were rendered by the builder, and need no Python. */
const RENDERED = { "": "index", rules: "rules/index", "c/": "c/index" };

/**
 * The builder's `sw.js` calls this.
 * @param {{listing: import("./files.js").Listing, languages: string[], server: string, pyodide: any}} site
 */
export function serve({ listing, languages, server, pyodide }) {
  const root = worker.registration.scope;
  const files = new Files(root, listing);
  const disk = openDisk(`catchten ${root}`);
  const news = new BroadcastChannel(`catchten ${root}`);
  /** @type {Promise<any> | undefined} */
  let python;
  /** @type {Promise<any> | undefined} */
  let starting;
  let running = false;
  let lastChosen = "";
  /** @type {Map<string, Promise<void>>} By channel. */
  const opening = new Map();

  /** The `Worker` of worker.py. */
  function service() {
    starting ??= (async () => {
      python ??= startPython(files, pyodide).catch((error) => {
        python = undefined;
        throw error;
      });
      const started = await (await python)
        .pyimport("catchten.offline.worker")
        .start(disk, root, server);
      running = true;
      return started;
    })();
    return starting.catch((error) => {
      starting = undefined; // the store may be back at the next try
      throw error;
    });
  }

  /** @param {string | null} chosen */
  async function language(chosen) {
    const kept = await caches.open(`catchten language ${root}`);
    if (chosen && languages.includes(chosen)) {
      lastChosen = chosen;
      await kept.put(root, new Response(chosen)).catch(() => {}); // there may be no room
    }
    const stored = await (await kept.match(root))?.text();
    const wishes = [lastChosen, stored, ...navigator.languages, "en"];
    return wishes.map((one) => one?.slice(0, 2)).find((one) => one && languages.includes(one));
  }

  /** @param {Request} request */
  async function answer(request) {
    // No page here posts a form, so it is another site's.
    if (request.mode === "navigate" && request.method !== "GET") return Response.error();
    const url = new URL(request.url);
    const path = url.pathname.slice(new URL(root).pathname.length);
    const page = path.replace(/(^|\/)index(\.\w\w)?\.html$/, "$1").replace(/(?<!^c)\/$/, "");
    if (page !== path) return Response.redirect(`${root}${page}${url.search}`);
    if (files.has(path)) return files.get(path);
    const spoken = await language(url.searchParams.get("lang"));
    /** @param {string} name */
    const rendered = (name) => files.get(`${name}${spoken === "en" ? "" : `.${spoken}`}.html`);
    const quick = request.mode === "navigate" && (!running || path === "c/");
    if (quick && Object.hasOwn(RENDERED, path))
      return atAddress(await rendered(RENDERED[path]), root);

    const body = new Uint8Array(await request.arrayBuffer());
    const id = request.headers.get("idempotency-key") ?? "";
    try {
      const result = await (await service()).answer(
        request.method,
        `/${path}${url.search}`,
        body,
        spoken,
        id,
      );
      const [status, json, bytes] = result.toJs();
      result.destroy();
      const headers = JSON.parse(json);
      if (headers.location) return Response.redirect(new URL(headers.location, url), status);
      return new Response(status === 204 ? null : bytes, { status, headers });
    } catch (error) {
      console.error(error);
      if (request.mode === "navigate") return atAddress(await rendered("failed"), root);
      return new Response(null, { status: 500 });
    }
  }

  /** @param {{data: any, source: any}} message */
  async function receive({ data, source }) {
    const { kind, channel } = data;
    /** @type {(kind: string, text?: string) => void} */
    const post = (kind, text) => source.postMessage({ channel, kind, text });
    if (kind === "claim") return worker.clients.claim();
    if (kind === "language") return language(data.language);
    if (kind === "check") {
      // A browser may drop files, and WebKit's private windows soon drop them all.
      if (!(await files.areAllKept())) await files.getAll(() => {}).catch(() => {});
      return (await files.areAllKept()) || source.postMessage({ kind: "dropped" });
    }
    if (kind === "update") {
      const pages = await worker.clients.matchAll({ includeUncontrolled: true });
      const playing = pages.some((/** @type {{url: string}} */ { url }) =>
        url.startsWith(`${root}t/`),
      );
      return playing || worker.skipWaiting();
    }
    if (kind === "close") {
      await opening.get(channel); // a page may give up on a slow start
      return opening.delete(channel) && (await service()).close(channel);
    }
    if (kind === "open") {
      const send = (/** @type {string} */ text) => post("message", text);
      const open = async () =>
        (await service()).open(channel, data.table, await language(null), { send });
      opening.set(channel, open());
      await opening.get(channel);
      return post("open");
    }
    if (!(running && (await (await service()).receive(channel, data.text)))) post("lost");
  }

  worker.addEventListener("install", (/** @type {any} */ event) => {
    let told = -1;
    const tell = (/** @type {number} */ share) => {
      const percent = Math.floor(100 * share);
      if (percent > told) news.postMessage({ percent });
      told = percent;
    };
    const failed = (/** @type {Error} */ error) => {
      news.postMessage({ failure: error.name });
      throw error;
    };
    event.waitUntil(files.getAll(tell).catch(failed));
  });
  worker.addEventListener("activate", (/** @type {any} */ event) => {
    // A still newer version may be on its way, with files of its own.
    const { installing, waiting } = worker.registration;
    const dropped = installing || waiting ? Promise.resolve() : files.dropOthers();
    event.waitUntil(dropped.then(() => worker.clients.claim()));
  });
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    if (event.request.url.startsWith(root)) event.respondWith(answer(event.request));
  });
  worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(receive(event)));
}

/**
 * A rendered page's links are relative to where its file lies, which is not where it is shown.
 * @param {Response} response
 * @param {string} root
 */
async function atAddress(response, root) {
  const text = (await response.text()).replace(
    /<base href="[^"]*">/,
    () => `<base href="${root}">`,
  );
  return new Response(text, { headers: response.headers });
}
