// On the static site: fetch the service worker and its files, and take up a new version.

import { el, mount, redraw } from "../core/render.js";
import { backoff } from "../core/retry.js";
import { read, write } from "../core/storage.js";
import { constants, language, say } from "../core/words.js";

const root = document.baseURI;
const workers = navigator.serviceWorker;
const rendered = document.body.hasAttribute("data-rendered");
// The smallest module that uses SIMD.
const SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

/** @type {{text: string, percent?: number}} */
let news = { text: "" };

mount("installing", () => {
  const { text, percent } = news;
  const bar = { max: 100, value: percent, "aria-label": text };
  return (
    text &&
    el(
      "p",
      { id: "install", class: "install", role: "status" },
      text,
      percent !== undefined && el("progress", bar),
    )
  );
});

/**
 * @param {string} text
 * @param {number} [percent]
 */
function tell(text, percent) {
  news = { text, percent };
  redraw();
}

/** Before there is a worker, each language is a file of its own. */
function chooseLanguage() {
  const chosen = new URLSearchParams(location.search).get("lang");
  if (chosen) write("catchten.language", chosen);
  const wishes = [read("catchten.language"), ...navigator.languages, "en"];
  const codes = wishes.map((one) => one?.slice(0, 2));
  const wanted = codes.find((one) => constants.languages.includes(one));
  if (!rendered || workers?.controller || wanted === language) return;
  const file = wanted === "en" ? "index.html" : `index.${wanted}.html`;
  location.replace(new URL(file + location.hash, location.href));
}

function obstacle() {
  if (!isSecureContext) return "offline.needs_https";
  const simd = globalThis.WebAssembly?.validate(
    Uint8Array.from(atob(SIMD), (c) => c.charCodeAt(0)),
  );
  return workers && simd && "DecompressionStream" in globalThis ? null : "offline.unsupported";
}

/** @param {ServiceWorker} worker */
const settled = (worker) =>
  new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));

async function install() {
  let failure = "";
  new BroadcastChannel(`catchten ${root}`).onmessage = ({ data }) => {
    failure = data.failure ?? "";
    if (!workers.controller && !failure) tell(say("offline.fetching"), data.percent);
  };
  for (let failures = 1; !workers.controller; failures++) {
    if (failures === 1) tell(say("offline.fetching"), 0);
    try {
      const made = await workers.register(new URL("sw.js", root), { type: "module" });
      if (made.installing) await settled(made.installing);
      if (made.waiting || made.active)
        return (await workers.ready).active?.postMessage({ kind: "claim" });
    } catch (error) {
      // A browser that forbids storage refuses with these. Any other is the network's.
      const name = error instanceof Error ? error.name : "";
      if (["SecurityError", "NotSupportedError"].includes(name))
        return tell(say("offline.forbidden"));
      failure = failures > 2 && navigator.onLine ? "script" : "";
    }
    const cause = { QuotaExceededError: "offline.full", script: "offline.stuck" }[failure];
    tell(say(cause ?? "offline.interrupted"));
    await new Promise((resolve) => setTimeout(resolve, backoff(failures)));
  }
}

/** Only from the home page, and the worker also waits while any tab is at a table. */
async function update() {
  const made = await workers.ready;
  await made.update().catch(() => {});
  if (made.installing) await settled(made.installing);
  // Once the page is quiet: in Chromium a request during the change holds it up for minutes.
  setTimeout(() => made.waiting?.postMessage({ kind: "update" }), 1500);
}

function checkFiles() {
  workers.addEventListener("message", ({ data }) => {
    if (data.kind !== "dropped") return;
    mount("offline-note", () => null);
    tell(say("offline.dropped"));
  });
  workers.startMessages();
  workers.controller?.postMessage({ kind: "check" });
}

chooseLanguage();
const cause = obstacle();
let wasControlled = Boolean(workers?.controller);

/** @type {Promise<void>} Resolves once requests will be answered; if they never will, never. */
export const ready = new Promise((resolve) => {
  if (cause) return tell(say(cause));
  workers.addEventListener("controllerchange", () => {
    if (wasControlled) return location.reload(); // its scripts are those of the old version
    wasControlled = true;
    workers.controller?.postMessage({ kind: "language", language });
    tell(say("offline.ready"));
    setTimeout(() => tell(""), 6000);
    resolve();
  });
  if (!wasControlled) return void install();
  resolve();
  if (location.pathname === new URL(root).pathname) {
    update();
    checkFiles();
  }
  if (new URLSearchParams(location.search).has("away")) tell(say("offline.away"));
});
