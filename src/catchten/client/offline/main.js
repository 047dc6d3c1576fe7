// Where every page of the static site begins. The builder's `site.js` calls this.

import { guard } from "../core/guard.js";
import { mount } from "../core/render.js";
import { newId } from "../core/retry.js";
import { page, request, waitFirst } from "../core/transport.js";
import { say } from "../core/words.js";
import { isAtTable, playEarly } from "./early.js";
import { canRun } from "./install.js";
import { earlyGames, isRunning, served } from "./service.js";

/** What kind of page the builder rendered, if Python has not just done so. */
const role = document.body.dataset.rendered;

/**
 * @param {Omit<import("./early.js").Built, "showTable">} facts
 * @param {Record<string, () => Promise<unknown>>} scripts Each loads a page's script, by its name.
 */
export async function begin(facts, scripts) {
  const built = { ...facts, showTable: scripts["table/main"] };
  const hadEarly = Object.keys(earlyGames()).length > 0;
  waitFirst(served);
  followHistory();
  adviseIphone();
  await scripts[document.body.dataset.script ?? ""]();
  const [, table] = location.hash.match(/^#t=([0-9a-f]{20})$/) ?? [];
  if (table && earlyGames()[table]) return playEarly(built, earlyGames()[table]);
  if (canRun) offerEarly(built);
  // A reply to a challenge differs from the challenge's own address only after the #.
  addEventListener("hashchange", () => location.pathname.endsWith("/c/") && location.reload());
  await served(Boolean(table) || role === "received" || role === "starting");
  if (isAtTable) return;
  if (table) leaveFor(`t/${table}`);
  else if (role === "received") receive();
  else if (role === "starting") leaveFor(location.hash.slice(1));
  else if (document.querySelector("[data-live]") && (role || hadEarly)) bringUpToDate();
}

/** An early table and the page that it began on are one document, so Back and Forward load nothing. */
function followHistory() {
  const isTableAddress = () => /^#t=/.test(location.hash) || /\/t\/\w+$/.test(location.pathname);
  const loadedAsTable = isTableAddress();
  addEventListener("popstate", () => {
    if (isTableAddress() !== (loadedAsTable || isAtTable)) location.reload();
  });
}

/** @param {import("./early.js").Built} built */
function offerEarly(built) {
  const kept = Object.values(earlyGames()).at(-1);
  if (kept) {
    const button = Object.assign(document.createElement("button"), { id: "early" });
    button.append(say("home.carry_on"));
    button.onclick = () =>
      earlyGames()[kept.id] ? playEarly(built, earlyGames()[kept.id]) : leaveFor(`t/${kept.id}`);
    document.getElementById("yours")?.append(button);
  }
  /** @param {Event} event */
  const press = (event) => {
    if (isRunning || !(event.target instanceof Element)) return;
    const asked = event.target.closest("[data-play], [data-lesson=first]");
    if (asked && !isAtTable) {
      event.stopPropagation();
      playEarly(built, { lesson: asked.hasAttribute("data-lesson") });
    } else if (navigator.serviceWorker.controller && event.target.closest("a:not([target])"))
      served(true);
  };
  addEventListener("click", press, true);
}

/** @param {string} path From the root of the site, which it may not leave. */
function leaveFor(path) {
  const url = new URL(path, document.baseURI);
  location.replace(url.href.startsWith(document.baseURI) ? url : document.baseURI);
}

async function receive() {
  const options = { body: { text: location.hash.slice(1) }, id: newId(), timeout: 0 };
  const { data } = await request("POST", "api/challenges/received", options);
  if (data.id) leaveFor(`c/${data.id}`);
  else mount("starting", () => data.message ?? say("offline.failed"));
}

/** A home page that was rendered earlier may not know of the player's latest games. */
async function bringUpToDate() {
  const live = new DOMParser().parseFromString(await page("./"), "text/html");
  const dated = (/** @type {Element} */ part) => part.innerHTML.replace(/(<time.*?>).*?</g, "$1<");
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = live.getElementById(part.id);
    if (!fresh || dated(fresh) === dated(part)) continue;
    part.replaceChildren(...fresh.childNodes);
    guard();
  }
  dispatchEvent(new Event("filled"));
  adviseIphone();
}

/** Only Safari on an iPhone or iPad has this property. Its Home Screen starts with empty storage. */
function adviseIphone() {
  if (Reflect.get(navigator, "standalone") !== false) return;
  document.getElementById("offline-note")?.replaceChildren(say("offline.iphone"));
}
