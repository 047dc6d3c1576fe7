// What every page has: dialogs that open and close, the settings, dates, and a way to a game.

import { api } from "./api.js";
import { restyle } from "./cards.js";
import { byId, chips, dialog, el, fill, go } from "./dom.js";
import { offerToReopen } from "./link.js";
import { courts, prefer, prefs } from "./prefs.js";
import { language, say } from "./words.js";

/** @param {import("./types.js").Found | null} table */
export function goToTable(table) {
  if (table) go(`t/${table.id}`);
  return Boolean(table);
}

export async function playNow() {
  goToTable(await api("POST /api/tables", { body: { setup: prefs.setup, start: true } }));
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-open]")?.getAttribute("data-open");
  if (opens || target.closest("[data-close]")) target.closest("dialog")?.close();
  if (opens) dialog(opens).showModal();
  if (target.closest("[data-play]")) playNow();
  // The other language's page is the same page, at the same place.
  const link = target.closest("a[hreflang]");
  if (link instanceof HTMLAnchorElement) {
    const url = new URL(location.href);
    url.searchParams.set("lang", link.hreflang);
    link.href = url.href;
  }
});

// A browser cannot point at a faulty field that is folded away.
addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  true,
);

// A page that Back brings out of the browser's memory is out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

function showDates() {
  for (const time of document.querySelectorAll("time")) {
    const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
    const locale = navigator.languages.find((one) => one.startsWith(language)) ?? language;
    time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
  }
}
addEventListener("filled", showDates);
showDates();

/** @param {"confirm" | "auto" | "sound" | "four" | "tracker"} key */
function toggle(key) {
  const box = el("input", { type: "checkbox", checked: prefs[key], "data-key": key });
  box.addEventListener("change", () => prefer({ [key]: box.checked }));
  return el("label", { class: "field" }, say(`prefs.${key}`), box);
}

function drawSettings() {
  fill(
    byId("prefs-body"),
    chips(
      say("prefs.speed"),
      ["slow", "normal", "fast"].map((speed) => [speed, say(`prefs.speeds.${speed}`)]),
      prefs.speed,
      (speed) => prefer({ speed }),
    ),
    chips(
      say("prefs.indices"),
      ["JQK", "FDR"].map((letters) => [letters, [...letters].join(" ")]),
      courts(),
      (letters) => prefer({ courts: letters }),
    ),
    toggle("four"),
    toggle("tracker"),
    toggle("confirm"),
    toggle("auto"),
    toggle("sound"),
  );
  restyle();
}

addEventListener("prefs", drawSettings);
drawSettings();

// The server's static site is fetched in the background, for the day that the network goes.
if (document.body.hasAttribute("data-offline")) {
  navigator.serviceWorker
    ?.register("offline/sw.js", { type: "module" })
    .then(async (made) => {
      await navigator.serviceWorker.register("fallback.js");
      await made.update();
    })
    .catch(() => {});
}

if (document.body.hasAttribute("data-reopen")) offerToReopen();
addEventListener("reconnected", async () => {
  if ((await api("GET /api/network", { quiet: true }))?.reopen) offerToReopen();
});
