// The service worker, which is the site's server. One Python serves every tab and outlasts every
// change of page. The browser stops it when it is idle, so all that matters is on the disk.

import { openDisk } from "./disk.js";
import { Files } from "./files.js";
import { startPython } from "./python.js";

/** @type {any} TypeScript cannot have a page's types and a worker's at once. */
const worker = globalThis;
/** @type {Record<string, string>} Pages that were rendered by the builder, and need no Python. */
const RENDERED = { "": "index", rules: "rules/index", "c/": "c/index", "open/": "open/index" };

/**
 * The builder's `sw.js` calls this.
 * @param {{listing: import("./files.js").Listing, languages: string[], server: string, Xz: any}} site
 */
export function serve({ listing, languages, server, Xz }) {
  const root = worker.registration.scope;
  const files = new Files(root, listing, Xz);
  const disk = openDisk(`catchten ${root}`);
  const news = new BroadcastChannel(`catchten ${root}`);
  /** @type {Promise<any> | undefined} */
  let python;
  /** @type {Promise<any> | undefined} */
  let starting;
  let running = false;
  let lastChosen = "";
  const { saveData, type } = Reflect.get(navigator, "connection") ?? {};
  /** On a connection that the player may pay for, a page says when to fetch a new version. */
  let allowFetching = () => {};
  const allowed = new Promise((resolve) => {
    allowFetching = () => resolve(null);
    if (!saveData && type !== "cellular") allowFetching();
  });
  /** @type {Map<string, Promise<void>>} By channel. */
  const opening = new Map();

  /** The `Worker` of worker.py. */
  function service() {
    starting ??= (async () => {
      python ??= startPython(files).catch((error) => {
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

  let homeIsDue = false;

  /** Keep the player's own home page, to show at the next start before Python is running. */
  async function keepHome() {
    if (homeIsDue || !running) return;
    homeIsDue = true;
    await new Promise((done) => setTimeout(done, 1000));
    homeIsDue = false;
    const spoken = await language(null);
    const text = (await (await answer(new Request(root))).text())
      .replace("<body", '<body data-rendered="home"')
      .replace(/<script [^>]*id="profile">.*?<\/script>/, ""); // the page has a fresher copy
    for (const one of languages) if (one !== spoken) await files.dropDerived(`home.${one}`);
    const home = new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } });
    if (text) await files.keepDerived(`home.${spoken}`, home).catch(() => {}); // there may be no room
  }

  /** @param {Request} request */
  async function answer(request) {
    // No page here posts a form, so it is another site's.
    if (request.mode === "navigate" && request.method !== "GET") return Response.error();
    const url = new URL(request.url);
    const path = url.pathname.slice(new URL(root).pathname.length);
    const page = path.replace(/(^|\/)index(\.\w\w)?\.html$/, "$1").replace(/(?<!^c|^open)\/$/, "");
    if (page !== path) return Response.redirect(`${root}${page}${url.search}`);
    if (files.has(path)) return files.get(path);
    const spoken = await language(url.searchParams.get("lang"));
    /** @param {string} name */
    const rendered = (name) => files.get(`${name}${spoken === "en" ? "" : `.${spoken}`}.html`);
    const quick = request.mode === "navigate" && (!running || path.endsWith("/"));
    const home = quick && path === "" && (await files.derived(`home.${spoken}`));
    if (home) return home;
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
    if (kind === "fetch") return allowFetching();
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
      if (opening.delete(channel)) (await service()).close(channel);
      return keepHome();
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
    let told = 0;
    /** @type {(left: number, whole: number) => void} */
    const tell = (left, whole) => {
      if (left && performance.now() < told + 500) return;
      told = performance.now();
      news.postMessage({ left, whole });
    };
    const failed = (/** @type {Error} */ error) => {
      news.postMessage({ failure: error.name });
      throw error;
    };
    event.waitUntil(allowed.then(() => files.getAll(tell)).catch(failed));
  });
  worker.addEventListener("activate", (/** @type {any} */ event) => {
    // A still newer version may be on its way, with files of its own.
    const { installing, waiting } = worker.registration;
    const dropped = installing || waiting ? Promise.resolve() : files.dropOthers();
    event.waitUntil(dropped.then(() => worker.clients.claim()));
  });
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { url, method } = event.request;
    if (!url.startsWith(root)) return;
    const answering = answer(event.request);
    event.respondWith(answering);
    if (method === "POST" || url.includes("?lang=")) event.waitUntil(answering.then(keepHome));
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
