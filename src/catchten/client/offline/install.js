// On the static site: fetch the service worker and its files, and take up a new version.

import { button } from "../core/controls.js";
import { el, mount, redraw } from "../core/render.js";
import { backoff } from "../core/retry.js";
import { read, write } from "../core/storage.js";
import { constants, language, say } from "../core/words.js";

const root = document.baseURI;
const workers = navigator.serviceWorker;
const rendered = document.body.hasAttribute("data-rendered");
// The smallest module that uses SIMD.
const SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

const { saveData, type } = Reflect.get(navigator, "connection") ?? {};
/** Whether the player has yet to agree to a download, on a connection that they may pay for. */
let asking = Boolean(saveData) || type === "cellular";
let agree = () => {};
const agreed = new Promise((resolve) => {
  agree = () => resolve(null);
  if (!asking) agree();
});

/** @type {{text: string, percent?: number, ask?: boolean, urgent?: boolean}} */
let news = { text: "" };
/** @type {(() => string) | null} What the player is waiting for, once the files are here. */
let waiting = null;
let ticker = 0;

mount("installing", () => {
  const { percent, ask, urgent } = news;
  const isHere = Boolean(workers?.controller);
  const text = waiting && isHere ? waiting() : news.text;
  const bar = { max: 100, value: percent, "aria-label": say("offline.works") };
  // A player at a table is told only of what they wait for, or what will stop their game.
  const wanted = waiting || urgent || !document.getElementById("log");
  return (
    text &&
    wanted &&
    el(
      "p",
      { id: "install", class: "install", role: "status", "aria-live": percent && "off" },
      text,
      ask && asking && button(say("offline.fetch"), fetchNow, { id: "fetch" }),
      percent !== undefined && !isHere && el("progress", bar),
    )
  );
});

/**
 * @param {string} text
 * @param {Omit<typeof news, "text">} more
 */
function tell(text, more = {}) {
  news = { text, ...more };
  redraw();
}

/** @param {typeof waiting} text */
export function tellWait(text) {
  if (!text && !waiting) return;
  waiting = text;
  clearInterval(ticker);
  if (text) ticker = setInterval(redraw, 1000);
  redraw();
}

/** Fetch without asking any more, because the player has agreed or is waiting for the files. */
export function fetchNow() {
  if (asking && news.ask) tell("");
  asking = false;
  agree();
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

/**
 * Let a new worker fetch its files, and wait for the end. The messages also keep it awake.
 * @param {ServiceWorker} worker
 */
async function settled(worker) {
  const urge = () => asking || worker.postMessage({ kind: "fetch" });
  const timer = setInterval(urge, 3000);
  agreed.then(urge);
  await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  clearInterval(timer);
}

async function install() {
  let [failure, failures, furthest] = ["", 0, 0];
  /** @type {{at: number, left: number}[]} */
  const past = [];
  new BroadcastChannel(`catchten ${root}`).onmessage = ({ data: { left, whole, ...data } }) => {
    failure = data.failure ?? "";
    if (workers.controller || failure || whole - left < furthest) return;
    [failures, furthest] = [0, whole - left];
    past.push({ at: performance.now(), left });
    // By the last ten seconds, since what was kept from an earlier visit comes at once.
    const then = past.find(({ at }) => at > performance.now() - 10_000) ?? past[0];
    const seconds = (left * (performance.now() - then.at)) / (then.left - left) / 1000;
    const known = performance.now() - then.at > 1000 && Number.isFinite(seconds);
    const text = say(known ? "offline.fetching_for" : "offline.fetching", {
      seconds: 5 * Math.ceil(seconds / 5 + 1),
    });
    tell(text, { percent: Math.floor((100 * furthest) / whole) });
  };
  if (asking) tell(say("offline.ask"), { ask: true });
  await agreed;
  tell(say("offline.fetching"), { percent: 0 });
  while (!workers.controller) {
    try {
      const made = await workers.register(new URL("sw.js", root), { type: "module" });
      if (made.installing) await settled(made.installing);
      if (made.waiting || made.active)
        return (await workers.ready).active?.postMessage({ kind: "claim" });
    } catch (error) {
      // A browser that forbids storage refuses with these. Any other is the network's.
      const name = error instanceof Error ? error.name : "";
      if (["SecurityError", "NotSupportedError"].includes(name))
        return tell(say("offline.forbidden"), { urgent: true });
      failure = failures > 1 && navigator.onLine ? "script" : "";
    }
    const cause = { QuotaExceededError: "offline.full", script: "offline.stuck" }[failure];
    // With no failure named, the browser has only stopped a worker that it thought too slow.
    if (failure || failures) tell(say(cause ?? "offline.interrupted"), { urgent: Boolean(cause) });
    await new Promise((resolve) => setTimeout(resolve, backoff(++failures)));
  }
}

/** Whether a reload would take nothing from under the player. */
const isIdle = () => !document.querySelector("dialog[open], #log");

/** @param {() => unknown} act */
function whenIdle(act) {
  if (isIdle()) act();
  else setTimeout(whenIdle, 1000, act);
}

/** Only from the home page, and the worker also waits while any tab is at a table. */
async function update() {
  const made = await workers.ready;
  await made.update().catch(() => {});
  if (made.installing && asking) tell(say("offline.ask_update"), { ask: true });
  if (made.installing) await settled(made.installing);
  // Once the page is quiet: in Chromium a request during the change holds it up for minutes.
  if (made.waiting) setTimeout(whenIdle, 1500, () => made.waiting?.postMessage({ kind: "update" }));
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
export const canRun = !cause;
let wasControlled = Boolean(workers?.controller);

/** @type {Promise<void>} Resolves once requests will be answered; if they never will, never. */
export const ready = new Promise((resolve) => {
  if (cause) return tell(say(cause));
  workers.addEventListener("controllerchange", () => {
    if (wasControlled) return whenIdle(() => location.reload()); // its scripts are those of the old version
    wasControlled = true;
    workers.controller?.postMessage({ kind: "language", language });
    tell(say("offline.ready"));
    setTimeout(() => tell(""), 6000);
    resolve();
  });
  if (!wasControlled) return void install();
  resolve();
  if (location.pathname === new URL(root).pathname) {
    setTimeout(update, 3000); // after any first card
    if (!asking) setTimeout(checkFiles, 3000);
  }
  if (new URLSearchParams(location.search).has("away")) tell(say("offline.away"));
});
